// The blocks of a region and around it, each as it is drawn. Positions are from the region's lowest
// corner, and the node at (x, y, z) reaches from that point to one more.
#ifndef SKINK_MESH_LOD_SURROUNDINGS_H
#define SKINK_MESH_LOD_SURROUNDINGS_H

#include "mesh/lod/chain.h"
#include "mesh/lod/tiers.h"

typedef struct drawn_block {
    const skink_lod_chain *chain;
    const chain_level *level; // NULL where the map is unknown
    uint8_t tier;
    uint8_t freshness;
    bool is_own; // this region draws it
    bool lacks_voxels;
} drawn_block;

typedef struct surroundings {
    skink_lod_region region;
    int cell_size; // nodes
    int side;      // of the region, in blocks
    int margin;    // blocks
    drawn_block *blocks;
    size_t capacity;
} surroundings;

skink_status skink_surroundings_load(const skink_host *host, const skink_lod_map *map,
                                     const skink_lod_region *region, surroundings *around,
                                     skink_error *error);

static inline const drawn_block *block_at(const surroundings *around, const int at[AXIS_COUNT]) {
    int margin = around->margin;
    int side = around->side + 2 * margin;
    return &around->blocks[at[AXIS_X] + margin +
                           side * (at[AXIS_Y] + margin + side * (at[AXIS_Z] + margin))];
}

// The block that holds a node in the region or its margin. `inside` gets its place in that block.
static inline const drawn_block *block_of(const surroundings *around, const int node[AXIS_COUNT],
                                          int inside[AXIS_COUNT]) {
    int block[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        unsigned from_corner = (unsigned)(node[axis] + around->margin * SIDE);
        block[axis] = (int)(from_corner / SIDE) - around->margin;
        inside[axis] = (int)(from_corner % SIDE);
    }
    return block_at(around, block);
}

// Runs the statement that follows for each `at` of a cube from `low` up to, but without, `high`.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is declared
#define FOR_EACH_PLACE(at, low, high)                                                              \
    for (int at[AXIS_COUNT] = {0, 0, low}; (at)[AXIS_Z] < (high); (at)[AXIS_Z]++)                  \
        for ((at)[AXIS_Y] = (low); (at)[AXIS_Y] < (high); (at)[AXIS_Y]++)                          \
            for ((at)[AXIS_X] = (low); (at)[AXIS_X] < (high); (at)[AXIS_X]++)
// NOLINTEND(bugprone-macro-parentheses)

#endif
