// The contents of a hull's cube, a slice along z at a time, and where they repeat.
#ifndef SKINK_MESH_HULL_SLICES_H
#define SKINK_MESH_HULL_SLICES_H

#include "mesh/greedy.h"

enum {
    HULL_SIDE = SKINK_HULL_BLOCKS * SKINK_BLOCK_SIDE
};

_Static_assert((int)HULL_SIDE == GREEDY_SIDE, "a row is a word");

// Unknown map reads as content 0.
typedef struct hull_slice {
    _Alignas(32) uint16_t under[HULL_SIDE]; // so that the first row has a row and a node before it
    uint16_t contents[SLICE_ROWS][HULL_SIDE];
    uint64_t unknown[SLICE_ROWS];
} hull_slice;

// Reads the slice at `z` over the one before it. Each of `repeats` gets a word a row, of the nodes
// whose content is that of the node before them along its axis.
void skink_hull_slice_read(const skink_hull_map *map, int z, hull_slice *slice,
                           uint64_t *const repeats[AXIS_COUNT]);

// NULL in unknown map. The node may lie up to a block outside the cube.
static inline const skink_voxel *hull_voxel(const skink_hull_map *map, int x, int y, int z) {
    const unsigned side = SKINK_BLOCK_SIDE;
    const unsigned at[] = {(unsigned)x + side, (unsigned)y + side, (unsigned)z + side};
    const skink_voxel *block = map->blocks[at[2] / side][at[1] / side][at[0] / side];
    return block ? &block[at[0] % side + side * (at[1] % side + side * (at[2] % side))] : NULL;
}

#endif
