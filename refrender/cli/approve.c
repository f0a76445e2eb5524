#include "cli/commands.h"
#include "cli/fixture_batch.h"
#include "cli/media_flags.h"
#include "cli/render_flags.h"
#include "gate/golden.h"

static const flag own_flags[] = {
    {"golden", "DIR", "the goldens; by default, golden beside the fixtures"},
    {"json", NULL, "print the result as JSON"},
    {NULL},
};

static bool keep_as_golden(const arguments *args, const fixture_run *run, verdict *found,
                           failure *why) {
    if (!verdict_passes(found)) {
        add_problem(found, "not approved, because a check fails");
        return true;
    }
    char *golden =
        arena_adopt(&found->memory, golden_folder(found->fixture, flag_value(args, "golden")));
    if (!approve_golden(run, golden, why)) {
        return false;
    }
    say("approved %s", golden);
    return true;
}

static bool approve(const arguments *args, failure *why) {
    if (has_drawing_overrides(args) && !flag_value(args, "golden")) {
        return FAIL(
            why, "with other media or settings than a fixture's own, approve needs --golden DIR");
    }
    return run_fixture_batch(args, keep_as_golden, NULL, why);
}

const command approve_command = {
    .name = "approve",
    .operands = "FIXTURE...",
    .summary = "Make what fixtures draw now their goldens.",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .flag_lists = {own_flags, media_flags, setting_flags, device_flags},
    .run = approve,
};
