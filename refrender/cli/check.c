#include "cli/approve_line.h"
#include "cli/commands.h"
#include "cli/fixture_batch.h"
#include "cli/lanes.h"
#include "cli/media_flags.h"
#include "cli/render_flags.h"
#include "cli/tolerance_flags.h"
#include "gate/golden.h"

static const flag own_flags[] = {
    {"out", "DIR", "where frames and result.json go; by default, out"},
    {"golden", "DIR", "the goldens; by default, golden beside the fixtures"},
    {"numbers-only", NULL, "run the checks, and compare with no golden"},
    {"shard", "I/N", "check only the Ith of every N fixtures, from 1"},
    {"json", NULL, "print the result as JSON"},
    {NULL},
};

static bool compare(const arguments *args, const fixture_run *run, verdict *found, failure *why) {
    if (flag_value(args, "numbers-only")) {
        if (found->checks.count == 0) {
            add_problem(found, "it has no checks, so --numbers-only checks nothing");
        }
        return true;
    }
    found->approve_command = arena_adopt(&found->memory, approve_command_for(args, found->fixture));
    char *golden =
        arena_adopt(&found->memory, golden_folder(found->fixture, flag_value(args, "golden")));
    return read_tolerance_flags(args, &found->memory, &found->tolerance, why) &&
           compare_with_golden(run, golden, output_folder(args), found, why);
}

// The frames are written even if the golden is damaged.
static bool compare_and_write(const arguments *args, const fixture_run *run, verdict *found,
                              failure *why) {
    const char *folder = claim_output(args, found, why);
    bool is_compared = folder && compare(args, run, found, why);
    return folder && write_run(run, found, folder, PNG_QUICK, why) && is_compared;
}

static bool check(const arguments *args, failure *why) {
    arena memory = {0};
    const flip_tolerance *tolerance = NULL;
    bool is_sound = read_tolerance_flags(args, &memory, &tolerance, why); // before any drawing
    arena_free(&memory);
    return is_sound && run_fixture_batch(args, compare_and_write, output_folder(args), why);
}

const command check_command = {
    .name = "check",
    .operands = "[FIXTURE...]",
    .summary = "Draw fixtures, run their checks and compare them with their goldens.",
    .max_operands = ANY_NUMBER,
    .flag_lists = {own_flags, tolerance_flags, media_flags, setting_flags, device_flags,
                   lane_flags},
    .run = check,
};
