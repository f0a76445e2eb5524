#include "assets/game_materials.h"
#include "assets/json.h"
#include "assets/rules_file.h"
#include "author/classification.h"
#include "cli/commands.h"

static void print_json(cJSON *json) {
    json_print(json);
    cJSON_Delete(json);
}

static bool explain(const classified_game *game, const arguments *args, failure *why) {
    const char *name = flag_value(args, "explain");
    const skink_node *node = node_dump_find(&game->dump, name);
    if (!node) {
        return FAIL(why, "%s: no node or alias of one is named '%s'", flag_value(args, "nodes"),
                    name);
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

static bool classify_game(const skink_rules *rules, const arguments *args, failure *why) {
    const char *nodes_path = flag_value(args, "nodes");
    if (!nodes_path) {
        return FAIL(why, "--nodes FILE is required; see 'skink classify --help'");
    }
    const char *map_path = flag_value(args, "texture-map");
    texture_map map = {0};
    classified_game game = {.rules = rules};
    if (node_dump_read_file(nodes_path, &game.dump, why) &&
        (!map_path || texture_map_read(map_path, &map, why))) {
        game.table = classify_dump(&game.dump, rules, &map, why);
    }
    bool ok = game.table && report(&game, args, why);
    skink_material_table_free(game.table);
    texture_map_free(&map);
    node_dump_free(&game.dump);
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
