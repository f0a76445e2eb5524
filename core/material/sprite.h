// The drawtypes that show a picture, and no solid.
#ifndef SKINK_MATERIAL_SPRITE_H
#define SKINK_MATERIAL_SPRITE_H

#include "skink/node.h"

// Its clear texels are the air around a picture, as of a bottle, and no surface that could shine.
static inline bool skink_is_sprite(const skink_node *node) {
    return node->drawtype == SKINK_DRAW_PLANTLIKE ||
           node->drawtype == SKINK_DRAW_PLANTLIKE_ROOTED ||
           node->drawtype == SKINK_DRAW_TORCHLIKE || node->drawtype == SKINK_DRAW_FIRELIKE;
}

#endif
