#include "cli/commands.h"
#include "cli/frames_flag.h"
#include "cli/media_flags.h"
#include "cli/render_flags.h"
#include "cli/stray_frames.h"
#include "cli/unused_inputs.h"
#include "formats/json.h"
#include "gate/result.h"
#include "gate/run.h"
#include "gate/verdict_text.h"

#include <stdlib.h>

static const flag own_flags[] = {
    {"json", NULL, "print the result as JSON, with every number"},
    {NULL},
};

static void print_as_json(const fixture_run *run, const verdict *found) {
    cJSON *result = result_json(NULL, found, 1, &(run_faults){0});
    cJSON_AddItemReferenceToObject(result, "numbers", run->numbers);
    json_print(result);
    cJSON_Delete(result);
}

static bool measure_plan(const arguments *args, const fixture_plan *plan, failure *why) {
    const char *folder = args->operands[1];
    fixture_run run;
    verdict found;
    bool ok = run_on_frames(folder, plan, &run, &found, why) &&
              check_own_media_used(args, &run.drawing, why) &&
              check_media_flags_used(args, &run.drawing.media_used, why);
    if (ok && found.checks.count == 0) {
        add_problem(&found, "it has no checks of a frame, so nothing was checked");
    }
    if (ok && flag_value(args, "json")) {
        print_as_json(&run, &found);
    } else if (ok) {
        print_verdict(&found, true);
    }
    ok = ok && (verdict_passes(&found) ||
                FAIL_WITH(why, EXIT_CHECK_FAILED, "the frames in %s failed", folder));
    verdict_free(&found);
    run_free(&run);
    return ok;
}

static bool measure(const arguments *args, failure *why) {
    arguments fixture_alone = with_flag(args, frames_flags, args->operands[1]);
    fixture_alone.operand_count = 1;
    fixture_list list = {0};
    bool ok = check_flags_suit_frames(&fixture_alone, "measure", why) &&
              read_fixture_list(&fixture_alone, &list, why) &&
              (list.count == 1 || FAIL(why, "%s: expected one fixture", args->operands[0])) &&
              check_no_stray_frames(&fixture_alone, &list, why) &&
              measure_plan(args, list.plans, why);
    fixture_list_free(&list);
    free(fixture_alone.flags.items);
    return ok;
}

const command measure_command = {
    .name = "measure",
    .operands = "FIXTURE FRAMES_DIR",
    .summary = "Run a fixture's measures and checks on another renderer's frames.",
    .min_operands = 2,
    .max_operands = 2,
    .flag_lists = {own_flags, media_flags, setting_flags, unused_input_flags},
    .run = measure,
};
