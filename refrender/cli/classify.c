#include "assets/game_materials.h"
#include "assets/json.h"
#include "assets/rules_file.h"
#include "cli/commands.h"

#include <ctype.h>
#include <skink/route.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDEST_NAME_COLUMN = 56
};

typedef struct game {
    const skink_rules *rules;
    node_dump dump;
    skink_material_table *table;
} game;

static const char *const tile_sets[SKINK_TILES_COUNT] = {"tiles", "overlay_tiles", "special_tiles"};

static const char *class_name(skink_class material_class) {
    return skink_class_traits_of(material_class)->name;
}

static const skink_node_material *material_of(const game *read, const skink_node *node) {
    return skink_material_table_node(read->table, (size_t)(node - read->dump.nodes.items));
}

static const char *block_of(const game *read, const skink_node *node) {
    return skink_material_table_block(read->table, material_of(read, node)->block_id);
}

// No image is read, so a tile is taken to have alpha wherever its node would honour it.
static const char *route_name(const skink_node *node, skink_tile_set set, size_t slot) {
    return skink_route_name(skink_route_of(node, set, slot, true));
}

static void count_signals(const game *read, size_t counts[SKINK_SIGNAL_COUNT]) {
    for (size_t i = 0; i < read->dump.nodes.count; i++) {
        counts[skink_material_table_node(read->table, i)->signal]++;
    }
}

// ---- JSON

static void add_faces(cJSON *json, const skink_node *node, skink_tile_set set) {
    cJSON *faces = cJSON_AddArrayToObject(json, tile_sets[set]);
    for (size_t slot = 0; slot < SKINK_FACE_COUNT; slot++) {
        const skink_tile *tile = skink_node_tile(node, set, slot);
        cJSON *face = tile ? cJSON_CreateObject() : cJSON_CreateNull();
        if (tile) {
            cJSON_AddStringToObject(face, "route", route_name(node, set, slot));
            cJSON_AddNumberToObject(face, "gem_code", skink_gem_code(tile->name));
        }
        cJSON_AddItemToArray(faces, face);
    }
}

static cJSON *add_node(cJSON *nodes, const game *read, const skink_node *node) {
    const skink_node_material *material = material_of(read, node);
    cJSON *json = cJSON_AddObjectToObject(nodes, node->name);
    cJSON_AddStringToObject(json, "class", class_name(material->material_class));
    cJSON_AddStringToObject(json, "signal", skink_signal_name(material->signal));
    cJSON_AddNumberToObject(json, "block_id", material->block_id);
    cJSON_AddStringToObject(json, "block", block_of(read, node));
    cJSON_AddBoolToObject(json, "owns_light", material->owns_light);
    for (skink_tile_set set = 0; set < SKINK_TILES_COUNT; set++) {
        if (node->tiles[set].count > 0) {
            add_faces(json, node, set);
        }
    }
    return json;
}

static void add_textures(cJSON *textures, const game *read) {
    const skink_texture_material *texture = NULL;
    for (size_t i = 0; (texture = skink_material_table_texture(read->table, i)); i++) {
        cJSON *json = cJSON_AddObjectToObject(textures, texture->name);
        cJSON_AddStringToObject(json, "class", class_name(texture->material_class));
        cJSON_AddNumberToObject(json, "least_light", texture->least_light);
        cJSON_AddNumberToObject(json, "emission", texture->emission);
        cJSON_AddNumberToObject(json, "roughness_floor", texture->roughness_floor);
        cJSON_AddNumberToObject(json, "gem_code", texture->gem_code);
    }
}

static void print_json(cJSON *json) {
    json_print(json);
    cJSON_Delete(json);
}

static cJSON *game_to_json(const game *read) {
    cJSON *json = or_exit(cJSON_CreateObject());
    size_t counts[SKINK_SIGNAL_COUNT] = {0};
    count_signals(read, counts);
    cJSON *coverage = cJSON_AddObjectToObject(json, "coverage");
    for (skink_signal signal = 0; signal < SKINK_SIGNAL_COUNT; signal++) {
        cJSON_AddNumberToObject(coverage, skink_signal_name(signal), (double)counts[signal]);
    }
    cJSON *nodes = cJSON_AddObjectToObject(json, "nodes");
    for (size_t i = 0; i < read->dump.nodes.count; i++) {
        add_node(nodes, read, &read->dump.nodes.items[i]);
    }
    add_textures(cJSON_AddObjectToObject(json, "textures"), read);
    cJSON *aliases = cJSON_AddObjectToObject(json, "aliases");
    for (size_t i = 0; i < read->dump.aliases.count; i++) {
        const char *alias = read->dump.aliases.items[i].name;
        const skink_node *node = node_dump_find(&read->dump, alias);
        if (node) {
            cJSON_AddStringToObject(aliases, alias, node->name);
        }
    }
    return json;
}

static cJSON *verdict_to_json(const game *read, const skink_node *node,
                              const skink_verdict *verdict) {
    cJSON *json = or_exit(cJSON_CreateObject());
    cJSON *described = add_node(cJSON_AddObjectToObject(json, "nodes"), read, node);
    cJSON *votes = cJSON_AddArrayToObject(described, "votes");
    for (size_t i = 0; i < verdict->vote_count; i++) {
        const skink_vote *vote = &verdict->votes[i];
        char *pattern = format_text("%.*s", (int)vote->pattern_length, vote->pattern);
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "signal", skink_signal_name(vote->signal));
        cJSON_AddStringToObject(entry, "pattern", pattern);
        cJSON_AddStringToObject(entry, "class", class_name(vote->material_class));
        cJSON_AddNumberToObject(entry, "points", vote->points);
        cJSON_AddItemToArray(votes, entry);
        free(pattern);
    }
    return json;
}

// ---- Text

// A game's text, padded to a width, without the control characters that a terminal would obey.
static void print_plain(const char *text, size_t width) {
    size_t length = strlen(text);
    for (size_t i = 0; i < length || i < width; i++) {
        putchar(i >= length ? ' ' : iscntrl((unsigned char)text[i]) ? '?' : text[i]);
    }
}

static void print_table(const game *read) {
    size_t width = strlen("Node");
    for (size_t i = 0; i < read->dump.nodes.count; i++) {
        size_t length = strlen(read->dump.nodes.items[i].name);
        width = length > width && length <= WIDEST_NAME_COLUMN ? length : width;
    }
    print_plain("Node", width);
    printf("  %-7s %-12s %-19s %s\n", "Class", "Signal", "Route of top", "Block");
    for (size_t i = 0; i < read->dump.nodes.count; i++) {
        const skink_node *node = &read->dump.nodes.items[i];
        const skink_node_material *material = material_of(read, node);
        bool has_top = skink_node_tile(node, SKINK_TILES_BASE, SKINK_FACE_TOP) != NULL;
        print_plain(node->name, width);
        printf("  %-7s %-12s %-19s ", class_name(material->material_class),
               skink_signal_name(material->signal),
               has_top ? route_name(node, SKINK_TILES_BASE, SKINK_FACE_TOP) : "-");
        print_plain(material->block_id ? block_of(read, node) : "-", 0);
        putchar('\n');
    }
}

static void print_coverage(const game *read) {
    size_t counts[SKINK_SIGNAL_COUNT] = {0};
    count_signals(read, counts);
    printf("\nCoverage of %zu nodes, by the signal that decided\n", read->dump.nodes.count);
    // The unclassed come last.
    for (skink_signal place = 1; place <= SKINK_SIGNAL_COUNT; place++) {
        skink_signal signal = place % SKINK_SIGNAL_COUNT;
        if (counts[signal] > 0) {
            printf("  %-12s %6zu %5.1f%%\n", signal ? skink_signal_name(signal) : "unclassed",
                   counts[signal], 100.0 * (double)counts[signal] / (double)read->dump.nodes.count);
        }
    }
}

static void print_tile(const game *read, const skink_node *node, skink_tile_set set, size_t slot) {
    const char *tile = skink_node_tile(node, set, slot)->name;
    printf("  %s[%zu] ", tile_sets[set], slot);
    print_plain(tile, 0);
    printf(": route %s, gem code %d", route_name(node, set, slot), skink_gem_code(tile));
    const skink_texture_material *texture = skink_material_table_find(read->table, tile);
    if (texture) {
        printf(", class %s, emission %.3g, roughness floor %.2g",
               class_name(texture->material_class), texture->emission, texture->roughness_floor);
    }
    putchar('\n');
}

static void print_verdict(const game *read, const skink_node *node, const skink_verdict *verdict) {
    print_plain(node->name, 0);
    if (verdict->signal == SKINK_SIGNAL_NONE) {
        puts(" is unclassed (none): no rule matches it");
    } else {
        printf(" is %s, by its %s\n", class_name(verdict->material_class),
               skink_signal_name(verdict->signal));
    }
    for (size_t i = 0; i < verdict->vote_count; i++) {
        const skink_vote *vote = &verdict->votes[i];
        printf("  %-12s '%.*s' ", skink_signal_name(vote->signal), (int)vote->pattern_length,
               vote->pattern);
        if (vote->points > 0) {
            printf("gives %s %u points\n", class_name(vote->material_class), vote->points);
        } else {
            printf("decides for %s\n", class_name(vote->material_class));
        }
    }
    const skink_node_material *material = material_of(read, node);
    printf("Block ID %u (", material->block_id);
    print_plain(material->block_id ? block_of(read, node) : "none", 0);
    printf("); %s light source\n", material->owns_light ? "a" : "not a");
    for (skink_tile_set set = 0; set < SKINK_TILES_COUNT; set++) {
        for (size_t slot = 0; slot < node->tiles[set].count; slot++) {
            if (skink_node_tile(node, set, slot)) {
                print_tile(read, node, set, slot);
            }
        }
    }
}

// ---- The command

static bool explain(const game *read, const arguments *args, failure *why) {
    const char *name = flag_value(args, "explain");
    const skink_node *node = node_dump_find(&read->dump, name);
    if (!node) {
        return FAIL(why, "%s: no node or alias of one is named '%s'", flag_value(args, "nodes"),
                    name);
    }
    skink_classifier *classifier = NULL;
    skink_error error;
    if (skink_classifier_create(NULL, read->rules, &classifier, &error) != SKINK_OK) {
        return FAIL(why, "%s", error.message);
    }
    skink_verdict verdict;
    skink_classify_node(classifier, node, &verdict);
    if (flag_value(args, "json")) {
        print_json(verdict_to_json(read, node, &verdict));
    } else {
        print_verdict(read, node, &verdict);
    }
    skink_classifier_free(classifier);
    return true;
}

static bool report(const game *read, const arguments *args, failure *why) {
    if (flag_value(args, "explain")) {
        return explain(read, args, why);
    }
    if (flag_value(args, "json")) {
        print_json(game_to_json(read));
    } else {
        print_table(read);
        print_coverage(read);
    }
    return true;
}

static bool classify_game(const skink_rules *rules, const arguments *args, failure *why) {
    const char *nodes_path = flag_value(args, "nodes");
    if (!nodes_path) {
        return FAIL(why, "--nodes FILE is required; see 'skink classify --help'");
    }
    const char *map_path = flag_value(args, "texture-map");
    texture_map map = {0};
    game read = {.rules = rules};
    if (node_dump_read_file(nodes_path, &read.dump, why) &&
        (!map_path || texture_map_read(map_path, &map, why))) {
        read.table = classify_dump(&read.dump, rules, &map, why);
    }
    bool ok = read.table && report(&read, args, why);
    skink_material_table_free(read.table);
    texture_map_free(&map);
    node_dump_free(&read.dump);
    return ok;
}

static bool run(const arguments *args, failure *why) {
    arena memory = {0};
    const skink_rules *rules = rules_load(flag_value(args, "rules"), &memory, why);
    bool ok = rules != NULL;
    if (ok && flag_value(args, "print-rules")) {
        print_json(rules_to_json(rules));
    } else if (ok) {
        ok = classify_game(rules, args, why);
    }
    arena_free(&memory);
    return ok;
}

static const flag flags[] = {
    {"nodes", "FILE", "the game's node dump, from skink-dump-nodes or Goanna"},
    {"rules", "RULES", "default, goanna, or a rules file"},
    {"texture-map", "CSV", "the Minecraft block that each texture resembles, for block IDs"},
    {"explain", "NODE", "say why one node has its class"},
    {"json", NULL, "print JSON"},
    {"print-rules", NULL, "print the rules as a rules file, and classify nothing"},
    {NULL},
};

const command classify_command = {
    .name = "classify",
    .operands = "",
    .summary = "Give each node and texture of a game its material.",
    .flag_lists = {flags},
    .run = run,
};
