#include "tools/audit/audit.h"

#include "cli/commands.h"
#include "cli/game_flags.h"
#include "cli/media_flags.h"
#include "cli/render_flags.h"
#include "cli/results.h"
#include "cli/unused_inputs.h"
#include "cli/watch.h"
#include "formats/json.h"
#include "formats/page.h"
#include "scene/settings_json.h"
#include "support/files.h"
#include "support/near_miss.h"
#include "tools/audit/node_record.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define AUDIT_FILE "audit.json"
#define EARLIER_AUDIT_FILE "audit.earlier.json"
#define AUDIT_FORMAT "skink-audit"

enum {
    AUDIT_VERSION = 1
};

static const output_kind audit_output = DOCUMENT_OUTPUT("an audit", AUDIT_FORMAT);

static const flag audit_flags[] = {
    {"out", "DIR", "where audit.json and the swatches go", .required = true},
    {"only", "PATTERN", "the nodes whose names match, such as 'default:*'", .repeatable = true},
    {0},
};

typedef struct chosen_nodes {
    node_dump game;
    refused_nodes refused;
    name_table names;
} chosen_nodes;

static bool is_chosen(const arguments *args, const char *name) {
    const char *pattern = NULL;
    for (size_t i = 0; (pattern = flag_value_at(args, "only", i)); i++) {
        if (fnmatch(pattern, name, 0) == 0) {
            return true;
        }
    }
    return !flag_value(args, "only");
}

// The near miss is of the pattern's fixed start, or of a name given without its mod.
static void consider_node(const char *pattern, const char *name, near_miss *meant) {
    size_t fixed = strcspn(pattern, "*?[");
    char *guess =
        format_text("%.*s%s", (int)(pattern[fixed] ? fixed : strlen(name)), name, pattern + fixed);
    const char *colon = strchr(name, ':');
    if (colon && fnmatch(pattern, colon + 1, 0) == 0) {
        suggest_name(meant, name);
    } else if (fnmatch(guess, name, 0) == 0) {
        consider_name(meant, pattern, guess);
    }
    free(guess);
}

static bool check_pattern(const char *pattern, const chosen_nodes *nodes, failure *why) {
    near_miss meant = {0};
    size_t defined = nodes->game.nodes.count;
    for (size_t i = 0; i < defined + nodes->refused.count; i++) {
        const char *name =
            i < defined ? nodes->game.nodes.items[i].name : nodes->refused.items[i - defined].name;
        if (fnmatch(pattern, name, 0) == 0) {
            return true;
        }
        consider_node(pattern, name, &meant);
    }
    return FAIL(why, "no node's whole name matches '%s'; * stands for any text%s", pattern,
                meant.hint);
}

static bool choose_nodes(const arguments *args, chosen_nodes *nodes, cJSON *records, failure *why) {
    const char *path = flag_value(args, "nodes");
    if (!node_dump_salvage_file(path, &nodes->game, &nodes->refused, why)) {
        return false;
    }
    for (size_t i = 0; i < nodes->game.nodes.count; i++) {
        if (is_chosen(args, nodes->game.nodes.items[i].name)) {
            name_table_add(&nodes->names, nodes->game.nodes.items[i].name);
        }
    }
    for (size_t i = 0; i < nodes->refused.count; i++) {
        const refused_node *refused = &nodes->refused.items[i];
        if (is_chosen(args, refused->name)) {
            say("warning: %s: %s", path, refused->cause);
            cJSON_AddItemToObject(records, refused->name, record_refused_node(refused));
        }
    }
    const char *pattern = NULL;
    for (size_t i = 0; (pattern = flag_value_at(args, "only", i)); i++) {
        if (!check_pattern(pattern, nodes, why)) {
            return FAIL_WITHIN(why, "%s", path);
        }
    }
    return nodes->names.names.count > 0 || records->child ||
           FAIL(why, "%s: it defines no node", path);
}

static void print_totals(const char *path, const cJSON *records) {
    size_t authored = 0;
    size_t troubled = 0;
    const cJSON *record = NULL;
    cJSON_ArrayForEach (record, records) {
        authored += cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(record, "authored")) != 0;
        troubled += cJSON_GetObjectItemCaseSensitive(record, "problems")->child != NULL;
    }
    print_line("%s: %d nodes, %zu with authored maps, %zu with problems", path,
               cJSON_GetArraySize(records), authored, troubled);
}

// The swatches and the records replace an earlier audit's together.
static bool write_audit(const arguments *args, audit_request request, cJSON *document,
                        cJSON *records, failure *why) {
    char *path = join_path(request.out, AUDIT_FILE);
    char *earlier = join_path(request.out, EARLIER_AUDIT_FILE);
    output_set files = {0};
    request.files = &files;
    bool ok = check_output(path, &audit_output, why) && audit_nodes(&request, records, why) &&
              check_game_media_used(args, request.media, request.game, why) &&
              check_shader_flags_used(args, request.renderer, why) &&
              json_stage_file(&files, path, &audit_output, document, why);
    ok = end_outputs(&files, ok, why) && remove_output(earlier, &audit_output, why);
    if (ok) {
        print_totals(path, records);
    }
    free(earlier);
    free(path);
    return ok;
}

static cJSON *start_audit(const arguments *args, const settings *values) {
    cJSON *document = start_document(AUDIT_FORMAT, AUDIT_VERSION);
    cJSON *patterns = cJSON_AddArrayToObject(document, "only");
    for (size_t i = 0; flag_value_at(args, "only", i); i++) {
        cJSON_AddItemToArray(patterns, cJSON_CreateString(flag_value_at(args, "only", i)));
    }
    add_settings_json(document, values);
    return document;
}

static bool audit_with(const arguments *args, const settings *values, failure *why) {
    cJSON *document = start_audit(args, values);
    cJSON *records = or_exit(cJSON_AddObjectToObject(document, "nodes"));
    chosen_nodes nodes = {0};
    arena memory = {0};
    media_sources sources = {.texture_size = (uint32_t)values->texture_size};
    audit_request request = {&nodes.game, &nodes.names, .settings = values,
                             .out = flag_value(args, "out")};
    if (choose_nodes(args, &nodes, records, why) &&
        read_media_flags(args, &sources, &memory, why)) {
        request.media = media_open(&sources, why);
    }
    request.renderer = request.media ? open_renderer(args, why) : NULL;
    bool ok = request.renderer && write_audit(args, request, document, records, why);
    renderer_close(request.renderer);
    media_close(request.media);
    arena_free(&memory);
    name_table_free(&nodes.names);
    free(nodes.refused.items);
    node_dump_free(&nodes.game);
    cJSON_Delete(document);
    return ok;
}

static bool audit_game(const arguments *args, failure *why) {
    settings values;
    return settings_from_flags(args, LOOK_NATURAL, &values, why) && audit_with(args, &values, why);
}

static bool run_audit(const arguments *args, failure *why) {
    return check_game_given(args, why) && run_with_game(args, 0, audit_game, why);
}

// An earlier audit would pass for this one if this stops early. It is set aside, since its game may
// have changed; its page is made again in a moment.
static bool clear_audit(const arguments *args, failure *why) {
    const char *out = flag_value(args, "out");
    arena text = {0};
    bool ok = !out ||
              (remove_output(arena_adopt(&text, join_path(out, "audit.html")), &page_output, why) &&
               set_output_aside(arena_adopt(&text, join_path(out, AUDIT_FILE)),
                                arena_adopt(&text, join_path(out, EARLIER_AUDIT_FILE)),
                                &audit_output, why));
    arena_free(&text);
    return ok;
}

const command audit_command = {
    .name = "audit",
    .operands = "[GAME]",
    .summary = "Record and draw every node of a game.",
    .max_operands = 1,
    .flag_lists = {audit_flags, game_flags, media_flags, setting_flags, trace_flags, device_flags,
                   shader_flags, unused_input_flags, watch_flags},
    .run = run_audit,
    .clear = clear_audit,
};
