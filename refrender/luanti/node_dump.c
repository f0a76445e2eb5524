#include "luanti/node_dump.h"

#include "formats/json.h"
#include "luanti/node_definition.h"
#include "support/sorted.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    DUMP_VERSION = 1,
    WARNINGS_SHOWN = 3,
    QUOTED_NAME_BYTES = 200,
    LONGEST_ALIAS_CHAIN = 64, // a longer one is taken for a loop
};

static const char *keep(node_dump *dump, const char *text) {
    return arena_adopt(&dump->memory, or_exit(strdup(text)));
}

static bool is_empty_list(const cJSON *json) {
    return cJSON_IsArray(json) && !json->child;
}

static const char *name_of(const cJSON *definition) {
    return definition->string || !cJSON_IsObject(definition) ? definition->string
                                                             : json_text_at(definition, "name");
}

static bool read_node(const cJSON *definition, node_dump *dump, failure *why) {
    const char *name = name_of(definition);
    if (!name) {
        return FAIL(why, "node %zu of the list: name: expected a string", dump->nodes.count + 1);
    }
    if (!cJSON_IsObject(definition) && !is_empty_list(definition)) {
        return FAIL(why, "node '%s': expected an object", name);
    }
    if (!json_check_keys(definition, why)) {
        return FAIL_WITHIN(why, "node '%s'", name);
    }
    json_reader reader = {&dump->memory, why, .is_lenient = dump->is_from_server};
    skink_node node = read_node_definition(keep(dump, name), &(json_field){definition, &reader});
    for (size_t i = 0; i < reader.warnings.count; i++) {
        char *text =
            format_text("node '%.*s': %s", QUOTED_NAME_BYTES, name, reader.warnings.items[i]);
        LIST_APPEND(&dump->warnings, arena_adopt(&dump->memory, text));
    }
    free(reader.warnings.items);
    if (reader.failed) {
        return FAIL_WITHIN(why, "node '%.*s'", QUOTED_NAME_BYTES, name);
    }
    LIST_APPEND(&dump->nodes, node);
    return true;
}

static bool read_nodes(const cJSON *nodes, node_dump *dump, refused_nodes *refused, failure *why) {
    if (!cJSON_IsObject(nodes) && !cJSON_IsArray(nodes)) {
        return FAIL(why, "nodes: expected an object of definitions by node name");
    }
    uint32_t limit = skink_host_limits(NULL).node_kinds;
    if ((uint32_t)cJSON_GetArraySize(nodes) > limit) {
        return FAIL(why, "%d nodes are past the limit of %u node kinds", cJSON_GetArraySize(nodes),
                    limit);
    }
    const cJSON *definition = NULL;
    cJSON_ArrayForEach (definition, nodes) {
        if (read_node(definition, dump, why)) {
            continue;
        }
        if (!refused || !name_of(definition)) {
            return false;
        }
        LIST_APPEND(refused,
                    (refused_node){keep(dump, name_of(definition)), keep(dump, why->message)});
    }
    LIST_SORT(&dump->nodes, by_text);
    for (size_t i = 1; i < dump->nodes.count; i++) {
        if (strcmp(dump->nodes.items[i - 1].name, dump->nodes.items[i].name) == 0) {
            return FAIL(why, "node '%s': name: it is defined twice", dump->nodes.items[i].name);
        }
    }
    return true;
}

static bool read_aliases(const cJSON *aliases, node_dump *dump, failure *why) {
    if (aliases && !cJSON_IsObject(aliases) && !cJSON_IsNull(aliases) && !is_empty_list(aliases)) {
        return FAIL(why, "aliases: expected an object of node names by alias");
    }
    const cJSON *alias = NULL;
    cJSON_ArrayForEach (alias, aliases) {
        if (!cJSON_IsString(alias)) {
            return FAIL(why, "aliases: '%s': expected a node's name", alias->string);
        }
        LIST_APPEND(&dump->aliases,
                    (node_alias){keep(dump, alias->string), keep(dump, alias->valuestring)});
    }
    LIST_SORT(&dump->aliases, by_text);
    return !aliases || json_check_keys(aliases, why) || FAIL_WITHIN(why, "aliases");
}

// Before Luanti 5.9, a node box or a model honoured its tiles' alpha unless it said otherwise.
static void apply_old_defaults(const cJSON *engine, node_dump *dump) {
    const char *name = cJSON_IsString(engine) ? engine->valuestring : "";
    const char *version = strpbrk(name, "0123456789");
    if (!version || strverscmp(version, "5.9") >= 0) {
        return;
    }
    for (size_t i = 0; i < dump->nodes.count; i++) {
        skink_node *node = &dump->nodes.items[i];
        if (node->alpha_mode == SKINK_ALPHA_BY_DRAWTYPE &&
            (node->drawtype == SKINK_DRAW_NODEBOX || node->drawtype == SKINK_DRAW_MESH)) {
            node->alpha_mode = SKINK_ALPHA_CLIP;
        }
    }
}

// The core knows no aliases.
static void follow_aliases_in_connections(node_dump *dump) {
    for (size_t i = 0; i < dump->nodes.count; i++) {
        skink_node *node = &dump->nodes.items[i];
        const char **names =
            node->connects_to_count > 0
                ? arena_allocate(&dump->memory, node->connects_to_count, sizeof *names)
                : NULL;
        for (size_t j = 0; j < node->connects_to_count; j++) {
            const skink_node *target = node_dump_find(dump, node->connects_to[j]);
            names[j] = target ? target->name : node->connects_to[j];
        }
        node->connects_to = names;
    }
}

static bool read_document(const cJSON *json, node_dump *dump, refused_nodes *refused,
                          failure *why) {
    if (cJSON_IsArray(json)) {
        return read_nodes(json, dump, refused, why);
    }
    const cJSON *version = cJSON_GetObjectItemCaseSensitive(json, "dump_version");
    if (version && cJSON_GetNumberValue(version) != DUMP_VERSION) {
        return FAIL(why, "dump_version: this program reads version %d", DUMP_VERSION);
    }
    dump->is_from_server = cJSON_HasObjectItem(json, "engine") && cJSON_HasObjectItem(json, "mods");
    if (!read_nodes(cJSON_GetObjectItemCaseSensitive(json, "nodes"), dump, refused, why)) {
        return false;
    }
    apply_old_defaults(cJSON_GetObjectItemCaseSensitive(json, "engine"), dump);
    if (!read_aliases(cJSON_GetObjectItemCaseSensitive(json, "aliases"), dump, why)) {
        return false;
    }
    follow_aliases_in_connections(dump);
    dump->entities = cJSON_Duplicate(cJSON_GetObjectItemCaseSensitive(json, "entities"), true);
    dump->items = cJSON_Duplicate(cJSON_GetObjectItemCaseSensitive(json, "items"), true);
    return true;
}

bool node_dump_read_json(const cJSON *json, node_dump *dump, failure *why) {
    *dump = (node_dump){0};
    if (!read_document(json, dump, NULL, why)) {
        node_dump_free(dump);
        return false;
    }
    return true;
}

bool node_dump_read_file(const char *path, node_dump *dump, failure *why) {
    return node_dump_salvage_file(path, dump, NULL, why);
}

bool node_dump_salvage_file(const char *path, node_dump *dump, refused_nodes *refused,
                            failure *why) {
    *dump = (node_dump){0};
    cJSON *json = json_read_file(path, why);
    bool ok = json && (read_document(json, dump, refused, why) || FAIL_WITHIN(why, "%s", path));
    cJSON_Delete(json);
    if (!ok) {
        node_dump_free(dump);
    }
    for (size_t i = 0; i < dump->warnings.count && i < WARNINGS_SHOWN; i++) {
        say("warning: %s: %s", path, dump->warnings.items[i]);
    }
    if (dump->warnings.count > WARNINGS_SHOWN) {
        say("warning: %s: and %zu more", path, dump->warnings.count - WARNINGS_SHOWN);
    }
    return ok;
}

const skink_node *node_dump_find(const node_dump *dump, const char *name) {
    for (int step = 0; step < LONGEST_ALIAS_CHAIN; step++) {
        const skink_node *node = LIST_FIND(&dump->nodes, &name, by_text);
        const node_alias *alias = LIST_FIND(&dump->aliases, &name, by_text);
        if (node || !alias) {
            return node;
        }
        name = alias->target;
    }
    return NULL;
}

void node_dump_free(node_dump *dump) {
    free(dump->nodes.items);
    free(dump->aliases.items);
    free(dump->warnings.items);
    cJSON_Delete(dump->entities);
    cJSON_Delete(dump->items);
    arena_free(&dump->memory);
    *dump = (node_dump){0};
}
