#include "cli/approve_line.h"
#include "cli/commands.h"
#include "cli/fixture_batch.h"
#include "cli/frames_flag.h"
#include "cli/media_flags.h"
#include "cli/render_flags.h"
#include "cli/results.h"
#include "cli/unused_inputs.h"
#include "cli/workers.h"
#include "gate/approval.h"
#include "gate/golden_search.h"
#include "gate/review.h"
#include "gate/verdict_text.h"

#include <stdlib.h>

static const flag own_flags[] = {
    {"golden", "DIR", "the goldens; by default, golden beside the fixtures"},
    FRAMES_FLAG,
    {"failed", NULL, "approve the frames that failed the last check, if they are still drawn"},
    {"out", "DIR", "where that check's result.json is; by default, out"},
    {"json", NULL, "print the result as JSON"},
    {NULL},
};

static bool check_goldens(const arguments *args, const fixture_list *list, run_faults *faults,
                          failure *why) {
    (void)faults;
    for (size_t i = 0; i < list->count; i++) {
        if (would_spoil_built_in_golden(args, list->paths.items[i])) {
            return FAIL(why,
                        "%s: Skink's own goldens take no other shaders, media, settings, frames or "
                        "fixtures: approve needs --golden DIR, with a folder of yours",
                        list->fixtures[i].name);
        }
    }
    return check_frames_folder(args, list, NULL, why) &&
           check_own_goldens(&list->paths, flag_value(args, "golden"), why);
}

// With --failed, the context is the last check's entries.
static bool is_what_was_checked(const batch_item *item, failure *why) {
    const fixture *source = item->found->fixture;
    const cJSON *entry = find_result_entry(item->context, source->name);
    if (!item->context || check_reviewed(item->run, entry, output_folder(item->args), why)) {
        return true;
    }
    failure cause = *why;
    return FAIL(why,
                "%s is not approved, because its inputs have changed since the check: %s. Check "
                "again, or give --failed the flags that the check had, as in: %s",
                source->name, cause.message, json_text_at(entry, "approve"));
}

static bool keep_as_golden(const batch_item *item, failure *why) {
    verdict *found = item->found;
    if (!is_what_was_checked(item, why)) {
        return false;
    }
    if (!verdict_passes(found)) {
        add_problem(found, "not approved, because %s",
                    found->is_flawed ? "its frames are not sound" : "a check fails");
        return true;
    }
    const char *golden = arena_adopt(
        &found->memory, golden_folder(found->fixture->path, flag_value(item->args, "golden")));
    if (!approve_golden(item->run, golden, why)) {
        return false;
    }
    say("approved %s", golden);
    return true;
}

static bool approve_fixtures(const arguments *args, const cJSON *checked, failure *why) {
    return run_fixture_batch(
        args, &(batch_work){check_goldens, keep_as_golden, checked, .is_final = true}, why);
}

typedef struct failed_fixtures {
    LIST(char *) paths;
    const char *unfit; // the name of one that approving cannot mend
} failed_fixtures;

static bool list_failed(const arguments *args, const cJSON *entries, failed_fixtures *failed,
                        failure *why) {
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, entries) {
        const char *stated = json_text_at(entry, "approve");
        if (cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(entry, "pass"))) {
            continue;
        }
        if (!stated) {
            failed->unfit = json_text_at(entry, "name");
        } else if (names_same_goldens(args, stated)) {
            LIST_APPEND(&failed->paths, (char *)json_text_at(entry, "path"));
        } else {
            return FAIL(why, "--failed needs the flags that the check had, as in: %s", stated);
        }
    }
    return true;
}

// The check's inputs were for all of its fixtures, and those that failed may use only some.
static bool approve_listed(const arguments *args, const failed_fixtures *failed,
                           const cJSON *entries, failure *why) {
    arguments named = with_flag(args, unused_input_flags, "");
    named.operands = failed->paths.items;
    named.operand_count = failed->paths.count;
    bool ok = approve_fixtures(&named, entries, why);
    free(named.flags.items);
    return ok;
}

static bool check_approvable(const arguments *args, const cJSON *result, failure *why) {
    const cJSON *problem = cJSON_GetArrayItem(cJSON_GetObjectItem(result, "problems"), 0);
    const char *frames = json_text_at(result, FRAMES_FOLDER_KEY);
    if (cJSON_HasObjectItem(result, FOLDERS_KEY)) {
        return FAIL(why, "%s/result.json is a diff's, and no check's", output_folder(args));
    }
    if (cJSON_IsString(problem)) {
        return FAIL(why, "nothing is approved, because the check ended with: %s",
                    problem->valuestring);
    }
    return !frames == !flag_value(args, "frames") ||
           FAIL(why, "--failed needs the flags that the check had, and it had %s%s",
                frames ? "--frames " : "no --frames", frames ? frames : "");
}

static bool approve_failed(const arguments *args, failure *why) {
    cJSON *result = NULL;
    const cJSON *entries = read_result_entries(args, &result, why);
    failed_fixtures failed = {0};
    bool ok = entries && check_approvable(args, result, why) &&
              list_failed(args, entries, &failed, why) &&
              (failed.paths.count == 0 || approve_listed(args, &failed, entries, why));
    if (ok && failed.unfit) {
        ok = FAIL_WITH(why, EXIT_CHECK_FAILED,
                       "%s failed in a way that approving cannot mend; the check said how",
                       failed.unfit);
    } else if (ok && cJSON_GetArraySize(cJSON_GetObjectItem(result, "orphans")) > 0) {
        ok = FAIL_WITH(why, EXIT_CHECK_FAILED, ORPHANS_MESSAGE);
    } else if (ok && failed.paths.count == 0) {
        say("%s/result.json holds nothing to approve", output_folder(args));
    }
    free(failed.paths.items);
    cJSON_Delete(result);
    return ok;
}

static bool approve(const arguments *args, failure *why) {
    if (!check_flags_suit_frames(args, "--frames", why)) {
        return false;
    }
    if (has_drawing_overrides(args) && !flag_value(args, "golden")) {
        return FAIL(
            why, "with other media or settings than a fixture's own, approve needs --golden DIR");
    }
    if ((args->operand_count > 0) == (flag_value(args, "failed") != NULL)) {
        return FAIL(why, "expected either FIXTURE... or --failed; see 'skink approve --help'");
    }
    return flag_value(args, "failed") ? approve_failed(args, why)
                                      : approve_fixtures(args, NULL, why);
}

const command approve_command = {
    .name = "approve",
    .operands = "FIXTURE...",
    .summary = "Make what fixtures draw now their goldens.",
    .max_operands = ANY_NUMBER,
    .flag_lists = {own_flags, media_flags, setting_flags, trace_flags, device_flags, shader_flags,
                   worker_flags, unused_input_flags},
    .run = approve,
};
