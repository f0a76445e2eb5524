#include "cli/fixture_batch.h"

#include "cli/number_flags.h"
#include "cli/render_flags.h"
#include "cli/results.h"
#include "cli/run_identity.h"
#include "cli/stray_frames.h"
#include "cli/unused_inputs.h"
#include "cli/workers.h"
#include "gate/numbers.h"
#include "gate/result.h"
#include "gate/verdict_text.h"
#include "render/uniforms.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct fixture_batch {
    const arguments *args;
    const batch_work *work;
    const char *frames; // the folder of another renderer's; with it, there is no renderer here
    fixture_list list;
    verdict *verdicts; // these two, one a fixture
    failure *failures;
    cJSON *inputs;         // of a shard, as they were before it drew anything
    const failure *ending; // the one that stopped the run
    size_t workers;
    size_t shard; // from 0
    size_t shard_count;
    size_t bad_count;
    failure first_bad;
    run_faults faults;
    pthread_mutex_t use_lock;
    input_use use;
    arena memory;
} fixture_batch;

static bool read_shard(fixture_batch *batch, failure *why) {
    long shard[] = {1, 1};
    bool ok = read_pair_flag(batch->args, "shard", "/", "I/N", shard, why);
    batch->shard = (size_t)shard[0] - 1;
    batch->shard_count = (size_t)shard[1];
    return (ok && shard[0] <= shard[1]) || FAIL(why, "--shard %s: expected I/N, with I from 1 to N",
                                                flag_value(batch->args, "shard"));
}

// Among several fixtures, bad input fails its own and lets the others run. So does a frame of
// another renderer's, even with no others, since that is a result for CI to publish.
static bool set_aside(fixture_batch *batch, size_t index, const failure *why) {
    if ((batch->list.count == 1 && !batch->frames) || why->status != EXIT_BAD_INPUT) {
        return false;
    }
    batch->verdicts[index].fixture = &batch->list.fixtures[index];
    add_problem(&batch->verdicts[index], "%s", why->message);
    batch->verdicts[index].approve_command = NULL;
    if (index % batch->shard_count == batch->shard && batch->bad_count++ == 0 &&
        !batch->faults.problem) {
        batch->first_bad = *why;
    }
    return true;
}

static void note_images_of(const fixture *source) {
    note_images(&source->shaders.uniforms);
    for (size_t i = 0; i < source->frames.count; i++) {
        note_images(&source->frames.items[i].uniforms);
    }
}

static bool read_fixtures(fixture_batch *batch, failure *why) {
    bool ok = read_each_fixture(batch->args, &batch->list, why);
    batch->verdicts = arena_allocate(&batch->memory, batch->list.count, sizeof *batch->verdicts);
    if (ok && batch->shard_count > 1) {
        batch->inputs = identify_inputs(batch->args, &batch->list);
    }
    for (size_t i = 0; ok && i < batch->list.count; i++) {
        if (fixture_is_read(&batch->list, i, why)) {
            note_images_of(&batch->list.fixtures[i]);
        } else {
            ok = set_aside(batch, i, why);
        }
    }
    return ok;
}

// Workers count the shard's own fixtures.
static size_t index_in_list(const fixture_batch *batch, size_t own_index) {
    return batch->shard + own_index * batch->shard_count;
}

static bool take_through(fixture_batch *batch, size_t index, frame_renderer *renderer,
                         failure *why) {
    fixture_run run = {0};
    batch_item item = {batch->args, &run, &batch->verdicts[index], batch->work->context};
    const drawing *drawn = &run.drawing;
    const fixture_plan *plan = &batch->list.plans[index];
    bool ok = (renderer ? run_fixture(renderer, plan, &run, item.found, why)
                        : run_on_frames(batch->frames, plan, &run, item.found, why)) &&
              check_own_inputs_used(batch->args, drawn, why) && batch->work->step(&item, why);
    item.found->approval_waits |= batch->faults.problem != NULL;
    pthread_mutex_lock(&batch->use_lock);
    add_input_use(&batch->use, drawn);
    pthread_mutex_unlock(&batch->use_lock);
    run_free(&run);
    return ok;
}

// Meshing a landscape, or tracing paths, takes many times as long as most drawings.
static bool is_long(const void *context, size_t own_index) {
    const fixture_batch *batch = context;
    size_t index = index_in_list(batch, own_index);
    const fixture_plan *plan = &batch->list.plans[index];
    bool is_read = fixture_is_read(&batch->list, index, &(failure){0});
    bool is = false;
    for (size_t i = 0; is_read && i < plan->fixture->frames.count; i++) {
        const planned_frame *frame = &plan->frames[i];
        is |= plan->fixture->world.path || frame->frame->terrain || frame->settings.trace > 0;
    }
    return is;
}

static void draw_one(void *context, size_t own_index, frame_renderer *renderer) {
    fixture_batch *batch = context;
    size_t index = index_in_list(batch, own_index);
    failure *why = &batch->failures[index];
    bool is_set_aside = batch->verdicts[index].problems.count > 0;
    if (is_set_aside || take_through(batch, index, renderer, why)) {
        why->status = EXIT_GOOD;
    }
}

static bool report_one(void *context, size_t own_index) {
    fixture_batch *batch = context;
    size_t index = index_in_list(batch, own_index);
    const failure *why = &batch->failures[index];
    if (why->status != EXIT_GOOD && !set_aside(batch, index, why)) {
        batch->ending = why;
        return false;
    }
    if (!flag_value(batch->args, "json")) {
        print_verdict(&batch->verdicts[index], batch->list.count == 1);
    }
    return true;
}

static bool run_fixtures(fixture_batch *batch, frame_renderer *renderer, failure *why) {
    size_t count = (batch->list.count + batch->shard_count - 1 - batch->shard) / batch->shard_count;
    batch->failures = arena_allocate(&batch->memory, batch->list.count, sizeof *batch->failures);
    bool ok = run_on_workers(renderer, batch->workers,
                             &(worker_work){count, batch, is_long, draw_one, report_one});
    if (!ok) {
        *why = *batch->ending;
    }
    return ok;
}

// Draws those that the batch has not, such as other shards' fixtures, until every input has a use.
// A fixture that cannot be drawn might have been that use, so its failure is the one to report.
static bool find_use_of_inputs(fixture_batch *batch, frame_renderer *renderer, failure *why) {
    for (size_t i = 0; !are_flags_used(batch->args, &batch->use); i++) {
        while (i < batch->list.count && batch->verdicts[i].frames.count > 0) {
            i++;
        }
        if (i == batch->list.count) {
            return check_flags_used(batch->args, &batch->use, why);
        }
        drawing drawn = {0};
        bool is_drawn =
            fixture_is_read(&batch->list, i, why) &&
            (renderer ? draw_fixture(renderer, &batch->list.plans[i], &drawn, why)
                      : read_drawing(batch->frames, &batch->list.plans[i], &drawn, why));
        add_input_use(&batch->use, &drawn);
        drawing_free(&drawn);
        if (!is_drawn) {
            return false;
        }
    }
    return true;
}

static bool give_status(const fixture_batch *batch, size_t count, size_t failed,
                        const device_info *device, failure *why) {
    size_t orphans = batch->faults.orphans.names.count;
    if (count == 0) {
        return FAIL_WITH(why, EXIT_CHECK_FAILED, "nothing was checked: the shard has no fixture");
    }
    if (batch->bad_count > 0 || batch->faults.problem) {
        *why = batch->first_bad;
        return false;
    }
    if (failed > 0) {
        return FAIL_WITH(why, EXIT_CHECK_FAILED, "%zu of %zu fixtures failed on %s%s", failed,
                         count, device ? "" : "the frames in ",
                         device ? device->name : batch->frames);
    }
    return orphans == 0 || FAIL_WITH(why, EXIT_CHECK_FAILED, ORPHANS_MESSAGE);
}

static void fail_run(fixture_batch *batch, const failure *cause) {
    batch->first_bad = *cause;
    batch->faults.problem = batch->first_bad.message;
}

// A stray image stops an approval. A check goes on, to report on the rest.
static bool look_for_strays(fixture_batch *batch, failure *why) {
    if (check_no_stray_frames(batch->args, &batch->list, why)) {
        return true;
    }
    fail_run(batch, why);
    return !batch->work->is_final;
}

// Frames that were drawn without something that the user named are not offered for approval.
static void settle_use_of_inputs(fixture_batch *batch, frame_renderer *renderer) {
    failure unused;
    bool is_all_used = find_use_of_inputs(batch, renderer, &unused);
    if (!is_all_used && batch->bad_count == 0) {
        fail_run(batch, &unused);
    }
    for (size_t i = 0; i < batch->list.count; i++) {
        verdict *found = &batch->verdicts[i];
        found->approve_command =
            is_all_used && !batch->faults.problem ? found->approve_command : NULL;
        if (found->approval_waits && !flag_value(batch->args, "json")) {
            print_approval(found);
        }
    }
}

static void add_shard(const fixture_batch *batch, cJSON *result) {
    cJSON_AddNumberToObject(result, "shard", (double)batch->shard + 1);
    cJSON_AddNumberToObject(result, "shards", (double)batch->shard_count);
    cJSON *selected = cJSON_AddArrayToObject(result, "selected");
    for (size_t i = 0; i < batch->list.count; i++) {
        cJSON_AddItemToArray(selected, cJSON_CreateString(batch->list.fixtures[i].name));
    }
    if (batch->shard_count > 1) {
        cJSON_AddStringToObject(result, "run", identify_run(batch->args, &batch->list).text);
        cJSON_AddItemReferenceToObject(result, "inputs", batch->inputs);
    }
}

static bool conclude(fixture_batch *batch, frame_renderer *renderer, failure *why) {
    settle_use_of_inputs(batch, renderer);
    verdict *own = arena_allocate(&batch->memory, batch->list.count, sizeof *own);
    size_t count = 0;
    for (size_t i = batch->shard; i < batch->list.count; i += batch->shard_count) {
        own[count++] = batch->verdicts[i];
    }
    size_t failed = count_failed(own, count);
    const device_info *device = renderer ? renderer_device(renderer) : NULL;
    cJSON *result = result_json(device, own, count, &batch->faults);
    if (batch->frames) {
        cJSON_AddStringToObject(result, FRAMES_FOLDER_KEY, batch->frames);
    }
    add_shard(batch, result);
    bool ok = !batch->work->write ||
              batch->work->write(batch->args, result, own, count, &batch->faults, why);
    if (flag_value(batch->args, "json")) {
        json_print(result);
    } else if (batch->list.count > 1) {
        print_tally(count, failed);
    }
    cJSON_Delete(result);
    print_orphans(&batch->faults.orphans);
    return ok && give_status(batch, count, failed, device, why);
}

static void batch_free(fixture_batch *batch) {
    for (size_t i = 0; i < batch->list.count; i++) {
        verdict_free(&batch->verdicts[i]);
    }
    cJSON_Delete(batch->inputs);
    fixture_list_free(&batch->list);
    name_table_free(&batch->faults.orphans);
    input_use_free(&batch->use);
    arena_free(&batch->memory);
}

bool run_fixture_batch(const arguments *args, const batch_work *work, failure *why) {
    fixture_batch batch = {args, work, flag_value(args, "frames"),
                           .use_lock = PTHREAD_MUTEX_INITIALIZER};
    bool is_ready = read_shard(&batch, why) && read_worker_count(args, &batch.workers, why) &&
                    read_fixtures(&batch, why) &&
                    (!work->prepare || work->prepare(args, &batch.list, &batch.faults, why)) &&
                    look_for_strays(&batch, why);
    frame_renderer *renderer = is_ready && !batch.frames ? open_renderer(args, why) : NULL;
    bool ok = is_ready && (renderer || batch.frames) &&
              (!work->is_final || find_use_of_inputs(&batch, renderer, why)) &&
              run_fixtures(&batch, renderer, why) && conclude(&batch, renderer, why);
    renderer_close(renderer);
    batch_free(&batch);
    return ok;
}

bool clear_numbers(const arguments *args, failure *why) {
    fixture_batch batch = {args};
    failure ignored; // the run meets it again
    bool ok = true;
    if (read_shard(&batch, &ignored)) {
        find_fixture_paths(args, &batch.list, &ignored);
    }
    for (size_t i = batch.shard; ok && i < batch.list.paths.count; i += batch.shard_count) {
        char *name = fixture_name_of(batch.list.paths.items[i]);
        char *path = format_text("%s/%s/" NUMBERS_FILE, output_folder(args), name);
        ok = remove_output(path, &numbers_output, why);
        free(path);
        free(name);
    }
    fixture_list_free(&batch.list);
    return ok;
}

const char *claim_output(const arguments *args, verdict *found, failure *why) {
    const char *folder = arena_adopt(
        &found->memory, format_text("%s/%s", output_folder(args), found->fixture->name));
    bool is_free = !holds_golden(folder) ||
                   FAIL(why, "%s holds a golden, which only 'skink approve' replaces", folder);
    return is_free ? folder : NULL;
}
