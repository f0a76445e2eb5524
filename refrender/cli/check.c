#include "cli/approve_line.h"
#include "cli/commands.h"
#include "cli/fixture_batch.h"
#include "cli/frames_flag.h"
#include "cli/media_flags.h"
#include "cli/render_flags.h"
#include "cli/results.h"
#include "cli/stray_frames.h"
#include "cli/tolerance_flags.h"
#include "cli/unused_inputs.h"
#include "cli/watch.h"
#include "cli/workers.h"
#include "gate/golden.h"
#include "gate/golden_search.h"
#include "gate/review.h"
#include "gate/verdict_text.h"

static const flag own_flags[] = {
    {"out", "DIR", "where frames and result.json go; by default, out"},
    {"golden", "DIR", "the goldens; by default, golden beside the fixtures"},
    FRAMES_FLAG,
    {"numbers-only", NULL, "run the checks, and compare with no golden"},
    {"shard", "I/N", "check only the Ith of every N fixtures, from 1"},
    {"list", NULL, "list the fixtures and any golden of no fixture, and draw nothing"},
    {"json", NULL, "print the result as JSON"},
    {NULL},
};

static bool look_around(const arguments *args, const fixture_list *list, run_faults *faults,
                        failure *why) {
    return check_frames_folder(args, list, output_folder(args), why) &&
           (flag_value(args, "numbers-only") ||
            find_orphans(&list->folders, &list->paths, flag_value(args, "golden"), &faults->orphans,
                         why));
}

static void offer_approval(const batch_item *item) {
    verdict *found = item->found;
    input_use use = {item->run->drawing.media_used, item->run->drawing.shaders_used};
    found->approval_waits = !are_flags_used(item->args, &use);
    bool uses_all = !found->approval_waits && !flag_value(item->args, ALLOW_UNUSED);
    found->approve_command =
        arena_adopt(&found->memory, approve_command_for(item->args, found, uses_all));
    if (!verdict_passes(found)) {
        found->fingerprint =
            arena_adopt(&found->memory, format_text("%s", fingerprint_run(item->run).text));
    }
}

static bool compare(const batch_item *item, failure *why) {
    const arguments *args = item->args;
    verdict *found = item->found;
    if (flag_value(args, "numbers-only")) {
        if (found->checks.count == 0) {
            add_problem(found, "it has no checks, so --numbers-only checks nothing");
        }
        return true;
    }
    const char *golden = arena_adopt(
        &found->memory, golden_folder(found->fixture->path, flag_value(args, "golden")));
    bool ok = read_tolerance_flags(args, &found->memory, &found->tolerance, why) &&
              compare_with_golden(item->run, golden, output_folder(args), found, why);
    if (ok && !found->is_flawed) {
        offer_approval(item);
    }
    return ok;
}

// The frames are written even if the golden is damaged.
static bool compare_and_write(const batch_item *item, failure *why) {
    const char *folder = claim_output(item->args, item->found, why);
    bool is_compared = folder && compare(item, why);
    return folder && write_run(item->run, item->found, folder, PNG_QUICK, why) && is_compared;
}

static bool list_only(const arguments *args, failure *why) {
    fixture_list list;
    run_faults faults = {0};
    bool ok = read_fixture_list(args, &list, why) && look_around(args, &list, &faults, why) &&
              check_no_stray_frames(args, &list, why);
    for (size_t i = 0; ok && i < list.count; i++) {
        print_line("%s", list.paths.items[i]);
    }
    print_orphans(&faults.orphans);
    ok = ok &&
         (faults.orphans.names.count == 0 || FAIL_WITH(why, EXIT_CHECK_FAILED, ORPHANS_MESSAGE));
    name_table_free(&faults.orphans);
    fixture_list_free(&list);
    return ok;
}

static bool flags_agree(const arguments *args, failure *why) {
    arena memory = {0};
    const flip_tolerance *tolerance = NULL;
    bool is_sound = read_tolerance_flags(args, &memory, &tolerance, why);
    arena_free(&memory);
    const char *idle = flag_value(args, "golden") ? "golden" : tolerance ? "tolerant" : NULL;
    const char *unlisted = flag_value(args, "shard")  ? "shard"
                           : flag_value(args, "json") ? "json"
                                                      : NULL;
    return is_sound && check_flags_suit_frames(args, "--frames", why) &&
           (!unlisted || !flag_value(args, "list") ||
            FAIL(why, "--%s would go unused: --list prints every fixture's path", unlisted)) &&
           (!idle || !flag_value(args, "numbers-only") ||
            FAIL(why, "--%s would go unused: --numbers-only reads no golden", idle));
}

static bool check(const arguments *args, failure *why) {
    static const batch_work work = {look_around, compare_and_write, .write = write_results};
    return flags_agree(args, why) &&
           (flag_value(args, "list") ? list_only(args, why) : run_fixture_batch(args, &work, why));
}

static bool clear_unless_listing(const arguments *args, failure *why) {
    return flag_value(args, "list") || (clear_results(args, why) && clear_numbers(args, why));
}

const command check_command = {
    .name = "check",
    .operands = "[FIXTURE...]",
    .summary = "Draw fixtures, run their checks and compare them with their goldens.",
    .max_operands = ANY_NUMBER,
    .flag_lists = {own_flags, tolerance_flags, media_flags, setting_flags, trace_flags,
                   device_flags, shader_flags, plane_flags, worker_flags, unused_input_flags,
                   watch_flags},
    .run = check,
    .clear = clear_unless_listing,
};
