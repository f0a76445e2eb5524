#include "luanti/game_materials.h"

#include <stdlib.h>

skink_block_mapping *list_block_mappings(const texture_map *map) {
    skink_block_mapping *mappings = allocate(map->rows.count, sizeof *mappings);
    for (size_t i = 0; i < map->rows.count; i++) {
        const texture_map_row *row = &map->rows.items[i];
        mappings[i] = (skink_block_mapping){row->game_texture, row->block};
    }
    return mappings;
}

skink_material_table *classify_dump(const node_dump *dump, const skink_rules *rules,
                                    const texture_map *map, failure *why) {
    size_t count = map ? map->rows.count : 0;
    skink_block_mapping *mappings = map ? list_block_mappings(map) : NULL;
    skink_material_table_desc desc = {dump->nodes.items, dump->nodes.count, rules, mappings, count};
    skink_material_table *table = NULL;
    skink_error error;
    if (skink_material_table_create(NULL, &desc, &table, &error) != SKINK_OK) {
        describe_failure(why, EXIT_BAD_INPUT, "%s", error.message);
    }
    free(mappings);
    return table;
}
