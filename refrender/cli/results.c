#include "cli/results.h"

#include "formats/page.h"
#include "gate/junit.h"
#include "gate/result.h"
#include "support/files.h"
#include "support/inputs.h"

#include <stdlib.h>
#include <string.h>

#define RESULT_FILE "result.json"
#define JUNIT_FILE "junit.xml"
#define DRAWN_FILE "drawn.json"

enum {
    DRAWN_VERSION = 1
};

static const output_kind drawn_output = DOCUMENT_OUTPUT("a record of what was drawn", DRAWN_FORMAT);

// As the scripts mark it.
static const output_kind summary_output = {"Skink's summary", "## Skink: "};

const char *output_folder(const arguments *args) {
    const char *out = flag_value(args, "out");
    return out ? out : "out";
}

static const char *result_path(const arguments *args, const char *name, arena *text) {
    return arena_adopt(text, join_path(output_folder(args), name));
}

static bool remove_result(const arguments *args, const char *name, const output_kind *kind,
                          failure *why) {
    char *path = join_path(output_folder(args), name);
    bool ok = remove_output(path, kind, why);
    free(path);
    return ok;
}

static bool remove_report(const arguments *args, failure *why) {
    char *of_zoom = join_path(output_folder(args), "report.files"); // which the script renews
    note_output(of_zoom);
    free(of_zoom);
    return remove_result(args, "report.html", &page_output, why) &&
           remove_result(args, "summary.md", &summary_output, why);
}

static bool remove_drawn(const arguments *args, failure *why) {
    return remove_result(args, DRAWN_FILE, &drawn_output, why) &&
           remove_result(args, "drawn.html", &page_output, why);
}

bool clear_results(const arguments *args, failure *why) {
    arena text = {0};
    const char *result = result_path(args, RESULT_FILE, &text);
    const char *junit = result_path(args, JUNIT_FILE, &text);
    bool ok = remove_output(result, &result_output, why) &&
              remove_output(junit, &junit_output, why) && remove_report(args, why) &&
              remove_drawn(args, why) && check_output(result, &result_output, why) &&
              check_output(junit, &junit_output, why);
    arena_free(&text);
    return ok;
}

bool clear_drawn(const arguments *args, failure *why) {
    arena text = {0};
    bool is_report_of_check = is_file(result_path(args, RESULT_FILE, &text));
    bool ok = remove_drawn(args, why) && (is_report_of_check || remove_report(args, why)) &&
              check_output(result_path(args, DRAWN_FILE, &text), &drawn_output, why);
    arena_free(&text);
    return ok;
}

bool clear_drawn_if_kept(const arguments *args, failure *why) {
    return !flag_value(args, "out") || clear_drawn(args, why);
}

bool write_drawn(const arguments *args, const char *command_name, const cJSON *parts,
                 failure *why) {
    static const char *const keys[] = {"device", "sides", "problems", "fixtures"};
    cJSON *document = start_document(DRAWN_FORMAT, DRAWN_VERSION);
    cJSON_AddStringToObject(document, "command", command_name);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        cJSON_AddItemReferenceToObject(document, keys[i], cJSON_GetObjectItem(parts, keys[i]));
    }
    char *path = join_path(output_folder(args), DRAWN_FILE);
    output_set files = {0};
    bool ok = end_outputs(&files, json_stage_file(&files, path, &drawn_output, document, why), why);
    free(path);
    cJSON_Delete(document);
    return ok;
}

bool write_results(const arguments *args, const cJSON *result, const verdict *verdicts,
                   size_t count, const run_faults *faults, failure *why) {
    arena text = {0};
    output_set files = {0};
    bool ok =
        stage_junit(&files, result_path(args, JUNIT_FILE, &text), verdicts, count, faults, why) &&
        json_stage_file(&files, result_path(args, RESULT_FILE, &text), &result_output, result, why);
    arena_free(&text);
    return end_outputs(&files, ok, why);
}

const cJSON *read_result_entries(const arguments *args, cJSON **result, failure *why) {
    char *path = join_path(output_folder(args), RESULT_FILE);
    *result = read_result(path, why);
    free(path);
    return cJSON_GetObjectItemCaseSensitive(*result, "fixtures");
}

const cJSON *find_result_entry(const cJSON *entries, const char *name) {
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, entries) {
        const char *own = json_text_at(entry, "name");
        if (own && strcmp(own, name) == 0) {
            break;
        }
    }
    return entry;
}

bool clear_results_of(const arguments *args, const fixture *fixtures, size_t count, failure *why) {
    char *path = join_path(output_folder(args), RESULT_FILE);
    size_t size = 0;
    char *text = is_file(path) ? peek_file(path, &size, &(failure){0}) : NULL;
    cJSON *result = text ? cJSON_ParseWithLength(text, size) : NULL;
    bool speaks = false;
    for (size_t i = 0; !speaks && i < count; i++) {
        speaks = find_result_entry(cJSON_GetObjectItem(result, "fixtures"), fixtures[i].name);
    }
    bool ok = !speaks || clear_results(args, why);
    cJSON_Delete(result);
    free(text);
    free(path);
    return ok;
}
