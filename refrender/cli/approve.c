#include "assets/json.h"
#include "cli/approve_line.h"
#include "cli/commands.h"
#include "cli/fixture_batch.h"
#include "cli/lanes.h"
#include "cli/media_flags.h"
#include "cli/render_flags.h"
#include "gate/approval.h"
#include "gate/golden.h"

#include <stdlib.h>
#include <string.h>

static const flag own_flags[] = {
    {"golden", "DIR", "the goldens; by default, golden beside the fixtures"},
    {"failed", NULL, "approve the fixtures that failed the last check"},
    {"out", "DIR", "where that check's result.json is; by default, out"},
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

// Other flags than the check's would approve frames that nobody has seen, or other goldens.
static bool is_same_command(const arguments *args, const cJSON *entry, const char *path,
                            const char *stated, failure *why) {
    const char *name = json_text_at(entry, "name");
    char *own = approve_command_for(args, &(fixture){.path = path, .name = name ? name : path});
    bool same = strcmp(own, stated) == 0;
    free(own);
    return same || FAIL(why, "--failed needs the flags that the check had, as in: %s", stated);
}

static bool approve_failed(const arguments *args, failure *why) {
    char *result_path = format_text("%s/result.json", output_folder(args));
    cJSON *result = json_read_file(result_path, why);
    const cJSON *entries = cJSON_GetObjectItemCaseSensitive(result, "fixtures");
    bool ok = result && (cJSON_IsArray(entries) || FAIL(why, "%s: not a result", result_path));
    LIST(char *) paths = {0};
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, entries) {
        char *path = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(entry, "path"));
        const char *stated = json_text_at(entry, "approve");
        if (ok && path && stated &&
            cJSON_IsFalse(cJSON_GetObjectItemCaseSensitive(entry, "pass"))) {
            ok = is_same_command(args, entry, path, stated, why);
            LIST_APPEND(&paths, path);
        }
    }
    arguments named = *args;
    named.operands = paths.items;
    named.operand_count = paths.count;
    if (ok && paths.count == 0) {
        say("%s holds nothing to approve", result_path);
    } else {
        ok = ok && run_fixture_batch(&named, keep_as_golden, NULL, why);
    }
    free(paths.items);
    cJSON_Delete(result);
    free(result_path);
    return ok;
}

static bool approve(const arguments *args, failure *why) {
    if (has_drawing_overrides(args) && !flag_value(args, "golden")) {
        return FAIL(
            why, "with other media or settings than a fixture's own, approve needs --golden DIR");
    }
    if ((args->operand_count > 0) == (flag_value(args, "failed") != NULL)) {
        return FAIL(why, "expected either FIXTURE... or --failed; see 'skink approve --help'");
    }
    return flag_value(args, "failed") ? approve_failed(args, why)
                                      : run_fixture_batch(args, keep_as_golden, NULL, why);
}

const command approve_command = {
    .name = "approve",
    .operands = "FIXTURE...",
    .summary = "Make what fixtures draw now their goldens.",
    .max_operands = ANY_NUMBER,
    .flag_lists = {own_flags, media_flags, setting_flags, device_flags, lane_flags},
    .run = approve,
};
