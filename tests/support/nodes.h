// Shorthand for the fields of a skink_node, as in `{"m:log", TILES({"a.png"}), DRAWN_AS(MESH)}`.
#ifndef TESTS_SUPPORT_NODES_H
#define TESTS_SUPPORT_NODES_H

#include "support/memory.h"

#include <skink/node.h>

#define TILE_LIST(...)                                                                             \
    { (skink_tile[]){__VA_ARGS__}, COUNT_OF(((skink_tile[]){__VA_ARGS__})) }
#define TILES(...) .tiles[SKINK_TILES_BASE] = TILE_LIST(__VA_ARGS__)
#define OVERLAYS(...) .tiles[SKINK_TILES_OVERLAY] = TILE_LIST(__VA_ARGS__)
#define SPECIAL_TILES(...) .tiles[SKINK_TILES_SPECIAL] = TILE_LIST(__VA_ARGS__)
#define GROUPS(...)                                                                                \
    .groups = (skink_group[]){__VA_ARGS__}, .group_count = COUNT_OF(((skink_group[]){__VA_ARGS__}))
#define DRAWN_AS(type) .drawtype = SKINK_DRAW_##type

#endif
