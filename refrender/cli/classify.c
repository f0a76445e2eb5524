#include "cli/commands.h"
#include "cli/game_flags.h"
#include "formats/json.h"
#include "luanti/game_materials.h"
#include "luanti/pack_usage.h"
#include "luanti/rules_file.h"
#include "tools/audit/classification.h"

static void print_json(cJSON *json) {
    json_print(json);
    cJSON_Delete(json);
}

static near_miss nearest_node(const node_dump *dump, const char *name) {
    near_miss best = {0};
    for (size_t i = 0; i < dump->nodes.count; i++) {
        consider_name(&best, name, dump->nodes.items[i].name);
    }
    for (size_t i = 0; i < dump->aliases.count; i++) {
        if (node_dump_find(dump, dump->aliases.items[i].name)) {
            consider_name(&best, name, dump->aliases.items[i].name);
        }
    }
    return best;
}

static bool explain(const classified_game *game, const arguments *args, failure *why) {
    const char *name = flag_value(args, "explain");
    const skink_node *node = node_dump_find(&game->dump, name);
    if (!node) {
        near_miss near = nearest_node(&game->dump, name);
        return FAIL(why, "%s: no node or alias of one is named '%s'%s", flag_value(args, "nodes"),
                    name, near.hint);
    }
    skink_classifier *classifier = NULL;
    skink_error error;
    if (skink_classifier_create(NULL, game->rules, &classifier, &error) != SKINK_OK) {
        return FAIL(why, "%s", error.message);
    }
    skink_verdict verdict;
    skink_classify_node(classifier, node, &verdict);
    if (flag_value(args, "json")) {
        print_json(explanation_json(game, node, &verdict));
    } else {
        print_explanation(game, node, &verdict);
    }
    skink_classifier_free(classifier);
    return true;
}

static bool report(const classified_game *game, const arguments *args, failure *why) {
    if (flag_value(args, "explain")) {
        return explain(game, args, why);
    }
    if (flag_value(args, "json")) {
        print_json(classification_json(game));
    } else {
        print_classification(game);
    }
    return true;
}

static bool check_map_gives_blocks(const classified_game *game, const texture_map *map,
                                   const char *path, failure *why) {
    for (size_t i = 0; i < game->dump.nodes.count; i++) {
        if (skink_material_table_node(game->table, i)->block_id != 0) {
            return true;
        }
    }
    name_table images = list_tile_images(&game->dump);
    near_miss near = {0};
    for (size_t row = 0; row < map->rows.count && !*near.hint; row++) {
        for (size_t i = 0; i < images.names.count; i++) {
            consider_renaming(&near, map->rows.items[row].game_texture, images.names.items[i]);
        }
    }
    name_table_free(&images);
    return FAIL(why, "%s gives no node a block: no row names a texture that covers most of one%s",
                path, near.hint);
}

static bool classify_game(const skink_rules *rules, const arguments *args, failure *why) {
    const char *nodes_path = flag_value(args, "nodes");
    const char *map_path = flag_value(args, "texture-map");
    texture_map map = {0};
    classified_game game = {.rules = rules};
    if (node_dump_read_file(nodes_path, &game.dump, why) &&
        (game.dump.nodes.count > 0 || FAIL(why, "%s holds no nodes", nodes_path)) &&
        (!map_path || texture_map_read(map_path, &map, why))) {
        game.table = classify_dump(&game.dump, rules, &map, why);
    }
    bool ok = game.table && (!map_path || check_map_gives_blocks(&game, &map, map_path, why)) &&
              report(&game, args, why);
    skink_material_table_free(game.table);
    texture_map_free(&map);
    node_dump_free(&game.dump);
    return ok;
}

static bool print_rules(const skink_rules *rules, const arguments *args, failure *why) {
    static const char *const unused[] = {"nodes", "texture-map", "explain"};
    for (size_t i = 0; i < COUNT_OF(unused); i++) {
        if (flag_value(args, unused[i])) {
            return FAIL(why, "--print-rules classifies nothing, so it takes no --%s", unused[i]);
        }
    }
    print_json(rules_to_json(rules));
    return true;
}

static bool run_with_rules(const arguments *args, failure *why) {
    arena memory = {0};
    const skink_rules *rules = rules_load(flag_value(args, "rules"), &memory, why);
    bool ok = rules && (flag_value(args, "print-rules") ? print_rules(rules, args, why)
                                                        : classify_game(rules, args, why));
    arena_free(&memory);
    return ok;
}

static bool run(const arguments *args, failure *why) {
    if (flag_value(args, "print-rules") && args->operand_count > 0) {
        return FAIL(why, "--print-rules classifies nothing, so it takes no game");
    }
    return (flag_value(args, "print-rules") || check_game_given(args, why)) &&
           run_with_game(args, 0, run_with_rules, why);
}

static const flag flags[] = {
    {"rules", "RULES", "default, goanna, or a rules file"},
    {"texture-map", "CSV", "the Minecraft block that each texture resembles, for block IDs"},
    {"explain", "NODE", "say why one node has its class"},
    {"json", NULL, "print JSON"},
    {"print-rules", NULL, "print the rules as a rules file, and classify nothing"},
    {NULL},
};

const command classify_command = {
    .name = "classify",
    .operands = "[GAME]",
    .summary = "Give each node and texture of a game its material.",
    .max_operands = 1,
    .flag_lists = {game_flags, flags},
    .run = run,
};
