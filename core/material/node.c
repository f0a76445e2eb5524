#include "skink/node.h"

#include "skink/wave.h"

#include <string.h>

static const char *const drawtype_names[SKINK_DRAW_COUNT] = {
    [SKINK_DRAW_NORMAL] = "normal",
    [SKINK_DRAW_AIRLIKE] = "airlike",
    [SKINK_DRAW_LIQUID] = "liquid",
    [SKINK_DRAW_FLOWINGLIQUID] = "flowingliquid",
    [SKINK_DRAW_GLASSLIKE] = "glasslike",
    [SKINK_DRAW_ALLFACES] = "allfaces",
    [SKINK_DRAW_ALLFACES_OPTIONAL] = "allfaces_optional",
    [SKINK_DRAW_TORCHLIKE] = "torchlike",
    [SKINK_DRAW_SIGNLIKE] = "signlike",
    [SKINK_DRAW_PLANTLIKE] = "plantlike",
    [SKINK_DRAW_FENCELIKE] = "fencelike",
    [SKINK_DRAW_RAILLIKE] = "raillike",
    [SKINK_DRAW_NODEBOX] = "nodebox",
    [SKINK_DRAW_GLASSLIKE_FRAMED] = "glasslike_framed",
    [SKINK_DRAW_FIRELIKE] = "firelike",
    [SKINK_DRAW_GLASSLIKE_FRAMED_OPTIONAL] = "glasslike_framed_optional",
    [SKINK_DRAW_MESH] = "mesh",
    [SKINK_DRAW_PLANTLIKE_ROOTED] = "plantlike_rooted",
};

const char *skink_drawtype_name(skink_drawtype drawtype) {
    return (unsigned)drawtype < SKINK_DRAW_COUNT ? drawtype_names[drawtype] : NULL;
}

const skink_tile *skink_node_tile(const skink_node *node, skink_tile_set set, size_t slot) {
    if ((unsigned)set >= SKINK_TILES_COUNT || slot >= SKINK_FACE_COUNT) {
        return NULL;
    }
    const skink_tile_list *list = &node->tiles[set];
    if (list->count == 0 || (slot >= list->count && set == SKINK_TILES_SPECIAL)) {
        return NULL;
    }
    const skink_tile *tile = &list->items[slot < list->count ? slot : list->count - 1];
    return tile->name && *tile->name ? tile : NULL;
}

skink_alpha_mode skink_node_alpha_mode(const skink_node *node) {
    // Luanti draws these with the cut-out shader of plants or of leaves.
    bool is_shaped = node->drawtype == SKINK_DRAW_NODEBOX || node->drawtype == SKINK_DRAW_MESH;
    bool is_leafy =
        node->drawtype == SKINK_DRAW_PLANTLIKE || node->drawtype == SKINK_DRAW_ALLFACES_OPTIONAL;
    if ((is_shaped && (node->waving == SKINK_WAVE_PLANT || node->waving == SKINK_WAVE_LEAVES)) ||
        (is_leafy && node->waving > 0)) {
        return SKINK_ALPHA_CLIP;
    }
    if (node->alpha_mode != SKINK_ALPHA_BY_DRAWTYPE) {
        return node->alpha_mode;
    }
    switch (node->drawtype) {
    case SKINK_DRAW_NORMAL:
    case SKINK_DRAW_LIQUID:
    case SKINK_DRAW_FLOWINGLIQUID:
    case SKINK_DRAW_NODEBOX:
    case SKINK_DRAW_MESH:
        return SKINK_ALPHA_OPAQUE;
    default:
        return SKINK_ALPHA_CLIP;
    }
}

int32_t skink_node_group(const skink_node *node, const char *group) {
    for (size_t i = 0; i < node->group_count; i++) {
        if (node->groups[i].name && strcmp(node->groups[i].name, group) == 0) {
            return node->groups[i].rating;
        }
    }
    return 0;
}
