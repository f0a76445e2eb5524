// A block's shape at a coarse tier. It stays on the grid of nodes, so that any two tiers meet
// exactly, but each cell holds only slabs of its whole width, posts and a few boxes.
#ifndef SKINK_MESH_LOD_SHAPE_H
#define SKINK_MESH_LOD_SHAPE_H

#include "mesh/lod/bits.h"
#include "skink/lod.h"

// A tree or a house. A box that stood for several would show too much roof and too little shade.
enum {
    WIDEST_BOX_NODES = 8
};

// No node is in two parts.
typedef enum part {
    PART_GROUND,    // solid, in slabs
    PART_STRUCTURE, // solid, and too thin for a slab: walls, trunks and overhangs
    PART_SHEER,
    PART_CROWN, // leaves, which by Goanna's rules are sheer
    PART_LIQUID,
    PART_COUNT
} part;

typedef struct block_shape {
    node_set parts[PART_COUNT];
} block_shape;

// `exact` has every solid as ground. `sources` gets the nodes that each part stands for, of which
// a cell has at least one wherever it has that part.
void skink_simplify(const block_shape *exact, int cell_size, skink_lod_rules rules,
                    block_shape *coarse, block_shape *sources);

// Ragged leaves shade each other more than the boxes that stand for them. This is what the boxes'
// tint must lose to make up for that, in 255ths.
uint8_t skink_crown_shade(const block_shape *exact, const block_shape *coarse);

#endif
