// A file of the classifier's rules. One that is accepted classifies nodes, and survives being
// written and read again.
#include "fuzz/support.h"
#include "luanti/rules_file.h"

#include <skink/classify.h>
#include <string.h>

#define PATH "rules.json"

static const skink_group groups[] = {{"cracky", 3}, {"wood", 0}};
static const skink_tile tiles[] = {{"base_stone.png^moss.png"}, {"[fill:1x1:red"}};
static const skink_node nodes[] = {
    {.name = "base:stone_stair",
     .description = "\x1B(T@base)Cobbled Stones\x1B"
                    "E of wood"},
    {.name = "base:rosewood", .footstep = "wood_step", .groups = groups, .group_count = 2},
    {.name = "ice", .drawtype = SKINK_DRAW_GLASSLIKE, .tiles = {{tiles, 2}}},
    {.name = ":", .liquid_type = SKINK_LIQUID_SOURCE, .tiles = {{tiles, 1}}},
};
static const skink_block_mapping mappings[] = {{"base_stone.png", "stone"}};

static void classify(const skink_rules *rules) {
    skink_material_table_desc desc = {nodes, COUNT_OF(nodes), rules, mappings, COUNT_OF(mappings)};
    skink_material_table *table = NULL;
    REQUIRE(skink_material_table_create(NULL, &desc, &table, NULL) == SKINK_OK);
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        const skink_node_material *found = skink_material_table_node(table, i);
        REQUIRE(found->material_class < SKINK_CLASS_COUNT);
        touch_text(skink_material_table_block(table, found->block_id));
    }
    skink_material_table_free(table);
}

static const char *printed(const skink_rules *rules, arena *memory) {
    cJSON *json = rules_to_json(rules);
    const char *text = arena_adopt(memory, or_exit(cJSON_PrintUnformatted(json)));
    cJSON_Delete(json);
    return text;
}

bool try_input(const uint8_t *bytes, size_t size) {
    arena memory = {0};
    failure why = {0};
    const skink_rules *rules = rules_load(serve_as_file(PATH, bytes, size), &memory, &why);
    bool ok = rules || refused(&why, PATH);
    if (ok) {
        classify(rules);
        const char *text = printed(rules, &memory);
        rules = rules_load(serve_as_file(PATH, (const uint8_t *)text, strlen(text)), &memory, &why);
        REQUIRE(rules && strcmp(printed(rules, &memory), text) == 0);
    }
    arena_free(&memory);
    return ok;
}
