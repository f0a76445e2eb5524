#include "tools/lint/lint_report.h"

#include "formats/json.h"
#include "support/annotation.h"
#include "support/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINT_VERSION = 1
};

void print_lint_json(const lint_result *result) {
    cJSON *document = start_document("skink-lint", LINT_VERSION);
    cJSON_AddNumberToObject(document, "errors",
                            (double)count_findings(&result->findings, SEVERITY_ERROR));
    cJSON_AddNumberToObject(document, "warnings",
                            (double)count_findings(&result->findings, SEVERITY_WARNING));
    cJSON_AddNumberToObject(document, "images", (double)result->images);
    cJSON_AddNumberToObject(document, "maps", (double)result->maps);
    cJSON *memory = cJSON_AddObjectToObject(document, "memory_bytes");
    for (size_t i = 0; i < TEXTURE_SIZE_COUNT; i++) {
        char *size = format_text("%u", texture_sizes[i]);
        cJSON_AddNumberToObject(memory, size, (double)result->bytes_at_size[i]);
        free(size);
    }
    cJSON *list = cJSON_AddArrayToObject(document, "findings");
    for (size_t i = 0; i < result->findings.list.count; i++) {
        const finding *found = &result->findings.list.items[i];
        const rule_traits *rule = traits_of_rule(found->rule);
        cJSON *entry = json_append_object(list);
        cJSON_AddStringToObject(entry, "rule", rule->name);
        cJSON_AddStringToObject(entry, "file", found->file);
        cJSON_AddStringToObject(entry, "severity", severity_name(rule->severity));
        cJSON_AddStringToObject(entry, "message", found->message);
        cJSON_AddStringToObject(entry, "advice", rule->advice);
        cJSON_AddBoolToObject(entry, "fixable", can_be_mended(found));
        if (found->line > 0) {
            cJSON_AddNumberToObject(entry, "line", (double)found->line);
        }
        if (found->has_texel) {
            cJSON_AddItemToObject(
                entry, "texel",
                cJSON_CreateIntArray((int[]){(int)found->texel.x, (int)found->texel.y}, 2));
        }
    }
    json_print(document);
    cJSON_Delete(document);
}

// A rule's advice follows the last of its findings.
void print_lint_text(const lint_result *result) {
    const findings *all = &result->findings;
    for (size_t i = 0; i < all->list.count; i++) {
        const finding *found = &all->list.items[i];
        const rule_traits *rule = traits_of_rule(found->rule);
        print_line("%s: %s: %s [%s]", found->file, severity_name(rule->severity), found->message,
                   rule->name);
        if (i + 1 == all->list.count || found[1].rule != found->rule) {
            printf("    %s\n", rule->advice);
        }
    }
    size_t fixable = count_mendable(all);
    if (fixable > 0) {
        printf("--fix --out DIR mends %zu of these in a copy\n", fixable);
    }
    printf("checked: %zu images, of which %zu are _n or _s maps\n", result->images, result->maps);
    printf("errors: %zu, warnings: %zu\n", count_findings(all, SEVERITY_ERROR),
           count_findings(all, SEVERITY_WARNING));
}

void print_lint_annotations(const lint_result *result, const char *pack) {
    static const char *const levels[SEVERITY_COUNT] = {"error", "warning", "notice"};
    for (size_t i = 0; i < result->findings.list.count; i++) {
        const finding *found = &result->findings.list.items[i];
        const rule_traits *rule = traits_of_rule(found->rule);
        char *path = join_path(pack, found->file);
        bool is_own_file = is_folder(pack) && (is_file(path) || is_broken_link(path));
        char *message = format_text("%s: %s. %s", found->file, found->message, rule->advice);
        print_annotation((annotation){levels[rule->severity], is_own_file ? path : pack,
                                      is_own_file ? found->line : 0, rule->name, message},
                         stdout);
        free(message);
        free(path);
    }
}
