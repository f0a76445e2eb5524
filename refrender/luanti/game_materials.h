// The classifier's table for a node dump and a texture map.
#ifndef LUANTI_GAME_MATERIALS_H
#define LUANTI_GAME_MATERIALS_H

#include "luanti/node_dump.h"
#include "luanti/texture_map.h"

#include <skink/classify.h>

// One for each of the map's rows. Release them with free().
skink_block_mapping *list_block_mappings(const texture_map *map);

// The table's nodes are in the order of the dump's. `rules` and `map` may be NULL. Release the
// result with skink_material_table_free().
skink_material_table *classify_dump(const node_dump *dump, const skink_rules *rules,
                                    const texture_map *map, failure *why);

#endif
