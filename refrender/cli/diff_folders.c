#include "cli/diff_folders.h"

#include "cli/results.h"
#include "cli/tolerance_flags.h"
#include "formats/json.h"
#include "gate/folder_diff.h"
#include "gate/result.h"
#include "gate/verdict_text.h"
#include "support/files.h"

#include <stdlib.h>

bool names_folders(const arguments *args) {
    bool names = flag_value(args, "out") && is_folder(flag_value(args, "out"));
    for (size_t i = 0; i < args->operand_count; i++) {
        if (is_file(args->operands[i])) {
            return false;
        }
        names |= is_folder(args->operands[i]);
    }
    return names;
}

// An operand that the report's pictures would join or replace, or NULL.
static const char *folder_in_the_way(const arguments *args) {
    char *evidence = join_path(output_folder(args), DIFF_EVIDENCE);
    const char *found = NULL;
    for (size_t i = 0; !found && i < args->operand_count; i++) {
        const char *folder = args->operands[i];
        found = lies_within(evidence, folder) || lies_within(folder, evidence) ? folder : NULL;
    }
    free(evidence);
    return found;
}

bool clear_folder_diff(const arguments *args, failure *why) {
    return !names_folders(args) || folder_in_the_way(args) || clear_results(args, why);
}

// Comparing `out` itself is too natural to refuse, so the default gives way.
static bool choose_out(const arguments *args, const char **out, failure *why) {
    const char *crossed = folder_in_the_way(args);
    *out = crossed ? NULL : output_folder(args);
    if (crossed && flag_value(args, "out")) {
        return FAIL(why, "--out %s would write among the images of %s", output_folder(args),
                    crossed);
    }
    if (crossed) {
        say("no result is written, since it would lie among the images of %s; give --out DIR",
            crossed);
    }
    return true;
}

static bool give_status(const folder_diff *diff, size_t failed, failure *why) {
    size_t count = diff->names.names.count;
    for (size_t i = 0; i < count; i++) {
        if (diff->failures[i].status != EXIT_GOOD) {
            *why = diff->failures[i];
            return false;
        }
    }
    return failed == 0 ||
           FAIL_WITH(why, EXIT_CHECK_FAILED, "%zu of %zu images differ", failed, count);
}

static bool conclude(const arguments *args, const folder_diff *diff, failure *why) {
    size_t count = diff->names.names.count;
    size_t failed = count_failed(diff->verdicts, count);
    const run_faults none = {0};
    cJSON *result = result_json(NULL, diff->verdicts, count, &none);
    cJSON_AddItemToObject(result, FOLDERS_KEY,
                          cJSON_CreateStringArray((const char *const *)diff->folders, 2));
    bool ok = !diff->out || write_results(args, result, diff->verdicts, count, &none, why);
    if (flag_value(args, "json")) {
        json_print(result);
    } else {
        for (size_t i = 0; i < count; i++) {
            print_findings(&diff->verdicts[i]);
        }
        print_tally(count, failed);
    }
    cJSON_Delete(result);
    return ok && give_status(diff, failed, why);
}

bool diff_folders(const arguments *args, failure *why) {
    folder_diff diff = {args->operands};
    bool ok = (!flag_value(args, "exact") ||
               FAIL(why, "--exact leaves out FLIP, which the report of two folders needs; "
                         "without --tolerant, any change fails")) &&
              read_tolerance_flags(args, &diff.memory, &diff.tolerance, why) &&
              choose_out(args, &diff.out, why) && compare_folders(&diff, why) &&
              conclude(args, &diff, why);
    folder_diff_free(&diff);
    return ok;
}
