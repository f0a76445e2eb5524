// A block's shape at a coarse tier. It stays on the grid of nodes, so that any two tiers meet
// exactly, but each cell holds only slabs of its whole width and one box of each kind.
#ifndef SKINK_MESH_LOD_SHAPE_H
#define SKINK_MESH_LOD_SHAPE_H

#include "mesh/lod/bits.h"

// No node is in two parts.
typedef enum part {
    PART_GROUND,    // solid, in slabs
    PART_STRUCTURE, // solid, and too thin for a slab: walls, trunks and overhangs
    PART_SHEER,
    PART_LIQUID,
    PART_COUNT
} part;

typedef struct block_shape {
    node_set parts[PART_COUNT];
} block_shape;

// `exact` has every solid as ground. `sources` gets the nodes that each part stands for, of which
// a cell has at least one wherever it has that part.
void skink_simplify(const block_shape *exact, int cell_size, block_shape *coarse,
                    block_shape *sources);

#endif
