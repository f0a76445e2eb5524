#include "cli/commands.h"
#include "cli/fixture_batch.h"
#include "cli/media_flags.h"
#include "cli/render_flags.h"
#include "cli/results.h"
#include "cli/unused_inputs.h"
#include "cli/watch.h"
#include "cli/workers.h"
#include "support/interruption.h"

static const flag own_flags[] = {
    {"out", "DIR", "where each fixture's folder goes; by default, out"},
    {"json", NULL, "print the result as JSON"},
    {NULL},
};

static bool clear_outdated_results(const arguments *args, const fixture_list *list,
                                   run_faults *faults, failure *why) {
    (void)faults;
    return clear_results_of(args, list->fixtures, list->count, why);
}

static bool keep_frames(const batch_item *item, failure *why) {
    const char *folder = claim_output(item->args, item->found, why);
    return folder && write_run(item->run, item->found, folder, PNG_QUICK, why);
}

static bool record_drawn(const arguments *args, const cJSON *result, const verdict *verdicts,
                         size_t count, const run_faults *faults, failure *why) {
    (void)verdicts, (void)count, (void)faults;
    return write_drawn(args, render_command.name, result, why);
}

static bool render(const arguments *args, failure *why) {
    static const batch_work work = {clear_outdated_results, keep_frames, .write = record_drawn};
    allow_early_stop();
    return run_fixture_batch(args, &work, why);
}

static bool clear_earlier_run(const arguments *args, failure *why) {
    return args->operand_count == 0 || (clear_drawn(args, why) && clear_numbers(args, why));
}

const command render_command = {
    .name = "render",
    .operands = "FIXTURE...",
    .summary = "Draw fixtures to frames and numbers, and run their checks.",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .flag_lists = {own_flags, media_flags, setting_flags, trace_flags, device_flags, shader_flags,
                   plane_flags, worker_flags, unused_input_flags, watch_flags},
    .run = render,
    .clear = clear_earlier_run,
};
