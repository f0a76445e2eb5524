#include "gate/truth.h"

#include "cli/commands.h"
#include "cli/fixture_batch.h"
#include "cli/media_flags.h"
#include "cli/number_flags.h"
#include "cli/render_flags.h"
#include "cli/results.h"
#include "cli/unused_inputs.h"
#include "cli/watch.h"
#include "gate/result.h"
#include "support/interruption.h"

#include <stdlib.h>
#include <string.h>

enum {
    TRUTH_VERSION = 1,
    USUAL_SAMPLES = 64,
};

static const flag own_flags[] = {
    {"out", "DIR",
     "keep both pictures of each frame and their differences there, for skink-report"},
    {"json", NULL, "print the result as JSON"},
    {NULL},
};

typedef struct truth_job {
    const arguments *args;
    frame_renderer *renderer;
    long samples; // of --trace, or 0
    input_use use;
    cJSON *printed;
    cJSON *drawn; // for the report
} truth_job;

// Release its frames with plan_free().
static fixture_plan plan_of_side(const truth_job *job, const fixture_plan *given, size_t side) {
    size_t count = given->fixture->frames.count;
    fixture_plan plan = *given;
    plan.frames =
        memcpy(allocate(count, sizeof *plan.frames), given->frames, count * sizeof *plan.frames);
    for (size_t i = 0; i < count; i++) {
        double *samples = &plan.frames[i].settings.trace;
        *samples = job->samples > 0 ? (double)job->samples : *samples;
        *samples = side == SIDE_RASTER ? 0 : *samples > 0 ? *samples : USUAL_SAMPLES;
    }
    return plan;
}

static void report_fixture(const truth_job *job, const compared_run sides[SIDE_COUNT]) {
    add_scores(job->printed, sides);
    if (!flag_value(job->args, "json")) {
        print_scores(sides);
    }
    cJSON *entry = compared_verdicts_json(sides);
    // A check of a raster frame against a traced one would here compare a side with itself.
    cJSON_DeleteItemFromObject(entry, "checks");
    cJSON_DeleteItemFromObject(cJSON_GetObjectItem(entry, "a"), "checks");
    cJSON_ReplaceItemInObject(entry, "pass",
                              cJSON_CreateBool(sides[SIDE_RASTER].verdict.problems.count == 0));
    cJSON *frame = cJSON_GetObjectItem(entry, "frames")->child;
    for (size_t i = 0; frame; i++, frame = frame->next) {
        add_frame_score(frame, sides, i);
    }
    cJSON_AddItemToArray(cJSON_GetObjectItem(job->drawn, "fixtures"), entry);
}

static bool score_fixture(truth_job *job, const fixture_plan *given, failure *why) {
    fixture_plan plans[SIDE_COUNT] = {plan_of_side(job, given, 0), plan_of_side(job, given, 1)};
    compared_run sides[SIDE_COUNT] = {0};
    bool ok = true;
    for (size_t i = SIDE_COUNT; ok && i-- > 0;) {
        ok = run_fixture(job->renderer, &plans[i], &sides[i].run, &sides[i].verdict, why);
        add_input_use(&job->use, &sides[i].run.drawing);
        ok = ok && check_own_inputs_used(job->args, &sides[i].run.drawing, why);
    }
    const char *out = flag_value(job->args, "out");
    ok = ok && (!out || claim_output(job->args, &sides->verdict, why)) &&
         compare_runs(sides, truth_side_names, out, why);
    if (ok) {
        report_fixture(job, sides);
    }
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        run_free(&sides[i].run);
        verdict_free(&sides[i].verdict);
        plan_free(&plans[i]);
    }
    return ok;
}

static bool score_fixtures(truth_job *job, const fixture_list *list, failure *why) {
    job->printed = start_document("skink-truth", TRUTH_VERSION);
    cJSON_AddItemToObject(job->printed, "device", device_json(renderer_device(job->renderer)));
    job->drawn = or_exit(cJSON_Duplicate(job->printed, true));
    cJSON_AddArrayToObject(job->drawn, "fixtures");
    cJSON_AddArrayToObject(job->printed, "frames");
    cJSON_AddArrayToObject(job->printed, "measures");
    cJSON_AddArrayToObject(job->printed, "problems");
    bool ok = true;
    for (size_t i = 0; ok && i < list->count; i++) {
        ok = score_fixture(job, &list->plans[i], why);
    }
    ok = ok && check_flags_used(job->args, &job->use, why) &&
         (!flag_value(job->args, "out") ||
          write_drawn(job->args, truth_command.name, job->drawn, why));
    if (ok && flag_value(job->args, "json")) {
        json_print(job->printed);
    }
    cJSON_Delete(job->printed);
    cJSON_Delete(job->drawn);
    return ok;
}

// Here --trace goes over a frame's own count too, so it is no setting of the fixtures.
static bool read_fixtures(truth_job *job, fixture_list *list, failure *why) {
    arguments others = without_flag(job->args, "trace");
    bool ok = read_whole_flag(job->args, "trace", 1, MAX_TRACED_SAMPLES, &job->samples, why) &&
              read_fixture_list(&others, list, why);
    free(others.flags.items);
    return ok;
}

static bool run_truth(const arguments *args, failure *why) {
    truth_job job = {args};
    fixture_list list = {0};
    bool has_out = flag_value(args, "out") != NULL;
    bool ok = (has_out || !flag_value(args, "planes") ||
               FAIL(why, "--planes would go unused without --out")) &&
              read_fixtures(&job, &list, why) &&
              (!has_out || clear_results_of(args, list.fixtures, list.count, why));
    job.renderer = ok ? open_renderer(args, why) : NULL;
    allow_early_stop();
    ok = job.renderer && score_fixtures(&job, &list, why);
    renderer_close(job.renderer);
    input_use_free(&job.use);
    fixture_list_free(&list);
    return ok;
}

const command truth_command = {
    .name = "truth",
    .operands = "FIXTURE...",
    .summary = "Score fixtures' raster frames against path-traced ones.",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .flag_lists = {own_flags, media_flags, setting_flags, trace_flags, device_flags, shader_flags,
                   plane_flags, unused_input_flags, watch_flags},
    .run = run_truth,
    .clear = clear_drawn_if_kept,
};
