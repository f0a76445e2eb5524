// What the JSON and the text of a classification share.
#ifndef TOOLS_AUDIT_CLASSIFICATION_PARTS_H
#define TOOLS_AUDIT_CLASSIFICATION_PARTS_H

#include "tools/audit/classification.h"

#include <skink/route.h>

static inline const char *tile_set_name(skink_tile_set set) {
    static const char *const names[SKINK_TILES_COUNT] = {"tiles", "overlay_tiles", "special_tiles"};
    return names[set];
}

static inline const char *class_name(skink_class material_class) {
    return skink_class_traits_of(material_class)->name;
}

static inline const skink_node_material *material_of(const classified_game *game,
                                                     const skink_node *node) {
    return skink_material_table_node(game->table, (size_t)(node - game->dump.nodes.items));
}

static inline const char *block_of(const classified_game *game, const skink_node *node) {
    return skink_material_table_block(game->table, material_of(game, node)->block_id);
}

// No image is read, so a tile is taken to have alpha wherever its node would honour it.
static inline const char *route_name(const skink_node *node, skink_tile_set set, size_t slot) {
    return skink_route_name(skink_route_of(node, set, slot, true));
}

static inline size_t count_decided_by(const classified_game *game, skink_signal signal) {
    size_t count = 0;
    for (size_t i = 0; i < game->dump.nodes.count; i++) {
        count += skink_material_table_node(game->table, i)->signal == signal;
    }
    return count;
}

#endif
