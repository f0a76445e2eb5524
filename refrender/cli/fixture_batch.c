#include "cli/fixture_batch.h"

#include "assets/json.h"
#include "cli/fixture_list.h"
#include "cli/lanes.h"
#include "cli/number_flags.h"
#include "cli/render_flags.h"
#include "gate/golden.h"
#include "gate/junit.h"
#include "gate/manifest.h"
#include "gate/result.h"
#include "gate/verdict_text.h"
#include "support/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct fixture_batch {
    const arguments *args;
    fixture_step step;
    fixture_list list;
    verdict *verdicts; // these two, one a fixture
    failure *failures;
    const failure *ending; // the one that stopped the run
    size_t lanes;
    size_t shard; // from 0
    size_t shard_count;
    size_t bad_count;
    failure first_bad;
    const char *result_path; // these two are NULL where no result is kept
    const char *junit_path;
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

// Only a run of one whole folder knows every fixture that a golden could belong to.
static void report_orphans(fixture_batch *batch, cJSON *result) {
    const arguments *args = batch->args;
    path_list orphans = {0};
    if (batch->list.is_one_folder) {
        char *golden = golden_folder(batch->list.fixtures, flag_value(args, "golden"));
        find_orphans(golden, batch->list.fixtures, batch->list.count, &batch->memory, &orphans);
        free(golden);
    }
    cJSON *list = cJSON_AddArrayToObject(result, "orphans");
    for (size_t i = 0; i < orphans.count; i++) {
        say("%s is a golden of no fixture", orphans.items[i]);
        cJSON_AddItemToArray(list, cJSON_CreateString(orphans.items[i]));
    }
    free(orphans.items);
}

// Among several fixtures, bad input fails its own and lets the others run.
static bool set_aside(fixture_batch *batch, size_t index, const failure *why) {
    if (batch->list.count == 1 || why->status != EXIT_BAD_INPUT) {
        return false;
    }
    batch->verdicts[index].fixture = &batch->list.fixtures[index];
    add_problem(&batch->verdicts[index], "%s", why->message);
    batch->verdicts[index].approve_command = NULL;
    if (index % batch->shard_count == batch->shard && batch->bad_count++ == 0) {
        batch->first_bad = *why;
    }
    return true;
}

static bool read_fixtures(fixture_batch *batch, failure *why) {
    bool ok = read_each_fixture(batch->args, &batch->list, why);
    batch->verdicts = arena_allocate(&batch->memory, batch->list.count, sizeof *batch->verdicts);
    for (size_t i = 0; ok && i < batch->list.count; i++) {
        ok = fixture_is_read(&batch->list, i, why) || set_aside(batch, i, why);
    }
    return ok;
}

// Lanes count the shard's own fixtures.
static size_t index_in_list(const fixture_batch *batch, size_t own_index) {
    return batch->shard + own_index * batch->shard_count;
}

static void draw_one(void *context, size_t own_index, renderer *drawer) {
    const fixture_batch *batch = context;
    size_t index = index_in_list(batch, own_index);
    verdict *found = &batch->verdicts[index];
    failure *why = &batch->failures[index];
    fixture_run run = {0};
    bool is_set_aside = found->problems.count > 0;
    if (is_set_aside || (run_fixture(drawer, &batch->list.plans[index], &run, found, why) &&
                         batch->step(batch->args, &run, found, why))) {
        why->status = EXIT_GOOD;
    }
    run_free(&run);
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

static bool run_fixtures(fixture_batch *batch, renderer *drawer, failure *why) {
    size_t count = (batch->list.count + batch->shard_count - 1 - batch->shard) / batch->shard_count;
    batch->failures = arena_allocate(&batch->memory, batch->list.count, sizeof *batch->failures);
    bool ok = run_in_lanes(drawer, batch->lanes, &(lane_work){count, batch, draw_one, report_one});
    if (!ok) {
        *why = *batch->ending;
    }
    return ok;
}

// Removes an older one, so that a run which stops early leaves no verdict behind.
static const char *clear_result(fixture_batch *batch, const char *folder, const char *name) {
    if (!folder) {
        return NULL;
    }
    const char *path = arena_adopt(&batch->memory, format_text("%s/%s", folder, name));
    remove_output(path, strstr(name, "json") ? &result_output : &junit_output, &(failure){0});
    return path;
}

static bool conclude(fixture_batch *batch, const device_info *device, failure *why) {
    verdict *own = arena_allocate(&batch->memory, batch->list.count, sizeof *own);
    size_t count = 0;
    size_t failed = 0;
    for (size_t i = batch->shard; i < batch->list.count; i += batch->shard_count) {
        own[count++] = batch->verdicts[i];
        failed += !verdict_passes(&batch->verdicts[i]);
    }
    cJSON *result = result_json(device, own, count);
    cJSON_AddNumberToObject(result, "shard", (double)batch->shard + 1);
    cJSON_AddNumberToObject(result, "shards", (double)batch->shard_count);
    if (batch->result_path) {
        report_orphans(batch, result);
    }
    output_set files = {0};
    bool ok = !batch->result_path ||
              (json_stage_file(&files, batch->result_path, &result_output, result, why) &&
               stage_junit(&files, batch->junit_path, own, count, why));
    ok = end_outputs(&files, ok, why);
    if (flag_value(batch->args, "json")) {
        json_print(result);
    } else if (batch->list.count > 1) {
        printf("%zu passed, %zu failed\n", count - failed, failed);
    }
    cJSON_Delete(result);
    if (ok && count == 0) {
        return FAIL_WITH(why, EXIT_CHECK_FAILED, "nothing was checked: the shard has no fixture");
    }
    if (batch->bad_count > 0) {
        *why = batch->first_bad;
        return false;
    }
    return ok &&
           (failed == 0 || FAIL_WITH(why, EXIT_CHECK_FAILED, "%zu of %zu fixtures failed on %s",
                                     failed, count, device->name));
}

static void batch_free(fixture_batch *batch) {
    for (size_t i = 0; i < batch->list.count; i++) {
        verdict_free(&batch->verdicts[i]);
    }
    fixture_list_free(&batch->list);
    arena_free(&batch->memory);
}

bool run_fixture_batch(const arguments *args, fixture_step step, const char *results,
                       failure *why) {
    fixture_batch batch = {args, step};
    batch.result_path = clear_result(&batch, results, "result.json");
    batch.junit_path = clear_result(&batch, results, "junit.xml");
    bool is_read = read_shard(&batch, why) && read_lane_count(args, &batch.lanes, why) &&
                   read_fixtures(&batch, why);
    renderer *drawer = is_read ? open_renderer(args, why) : NULL;
    bool ok = drawer && run_fixtures(&batch, drawer, why) &&
              conclude(&batch, renderer_device(drawer), why);
    renderer_close(drawer);
    batch_free(&batch);
    return ok;
}

const char *claim_output(const arguments *args, verdict *found, failure *why) {
    const char *folder = arena_adopt(
        &found->memory, format_text("%s/%s", output_folder(args), found->fixture->name));
    bool is_free = !holds_golden(folder) ||
                   FAIL(why, "%s holds a golden, which only 'skink approve' replaces", folder);
    return is_free ? folder : NULL;
}

const char *output_folder(const arguments *args) {
    const char *out = flag_value(args, "out");
    return out ? out : "out";
}
