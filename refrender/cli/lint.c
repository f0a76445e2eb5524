#include "tools/lint/lint.h"
#include "cli/commands.h"
#include "cli/media_flags.h"
#include "formats/json.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LINT_VERSION = 1
};

static const flag lint_flags[] = {
    {"media", "DIR", "the game that the pack dresses", .repeatable = true},
    {"nodes", "FILE", "its node definitions, to find albedos that get cropped"},
    {"texture-map", "CSV", "for a pack whose files have other names than the game's"},
    {"normal-y", "up|down", "where the pack's green points"},
    {"json", NULL, "print the findings as JSON"},
    {NULL},
};

static void print_json(const lint_result *result) {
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
    }
    json_print(document);
    cJSON_Delete(document);
}

// A rule's advice follows the last of its findings.
static void print_text(const lint_result *result) {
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
    printf("checked: %zu images, of which %zu are _n or _s maps\n", result->images, result->maps);
    printf("errors: %zu, warnings: %zu\n", count_findings(all, SEVERITY_ERROR),
           count_findings(all, SEVERITY_WARNING));
}

static bool lint(const arguments *args, failure *why) {
    const char *nodes_path = flag_value(args, "nodes");
    if (nodes_path && !flag_value(args, "media")) {
        return FAIL(why, "--nodes needs --media, to know the sizes of the game's art");
    }
    if (flag_value(args, "texture-map") && !flag_value(args, "media")) {
        return FAIL(why, "--texture-map needs --media, the game whose textures it names");
    }
    media_sources sources = {.pack = args->operands[0]};
    arena memory = {0};
    node_dump nodes = {0};
    lint_result result = {0};
    bool ok = read_media_flags(args, &sources, &memory, why) &&
              (!nodes_path || node_dump_read_file(nodes_path, &nodes, why)) &&
              lint_pack(&sources, nodes_path ? &nodes : NULL, &result, why);
    if (ok && flag_value(args, "json")) {
        print_json(&result);
    } else if (ok) {
        print_text(&result);
    }
    ok = ok && (count_findings(&result.findings, SEVERITY_ERROR) == 0 ||
                FAIL_WITH(why, EXIT_CHECK_FAILED, "%s has errors", sources.pack));
    findings_free(&result.findings);
    node_dump_free(&nodes);
    arena_free(&memory);
    return ok;
}

const command lint_command = {
    .name = "lint",
    .operands = "PACK",
    .summary = "Find what is wrong with a pack's maps.",
    .min_operands = 1,
    .max_operands = 1,
    .flag_lists = {lint_flags},
    .run = lint,
};
