#include "cli/commands.h"
#include "cli/fixture_batch.h"
#include "cli/lanes.h"
#include "cli/media_flags.h"
#include "cli/render_flags.h"

static const flag own_flags[] = {
    {"out", "DIR", "where each fixture's folder goes; by default, out"},
    {"json", NULL, "print the result as JSON"},
    {NULL},
};

static bool keep_frames(const arguments *args, const fixture_run *run, verdict *found,
                        failure *why) {
    const char *folder = claim_output(args, found, why);
    return folder && write_run(run, found, folder, PNG_QUICK, why);
}

static bool render(const arguments *args, failure *why) {
    return run_fixture_batch(args, keep_frames, NULL, why);
}

const command render_command = {
    .name = "render",
    .operands = "FIXTURE...",
    .summary = "Draw fixtures to frames and numbers, and run their checks.",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .flag_lists = {own_flags, media_flags, setting_flags, device_flags, lane_flags},
    .run = render,
};
