// What each cell of a block comes to: its light, and the nodes that stand for it.
#ifndef SKINK_MESH_LOD_CELLS_H
#define SKINK_MESH_LOD_CELLS_H

#include "mesh/lod/chain.h"
#include "mesh/lod/traits.h"

// A block's voxels, read once for all of its tiers.
typedef struct block_survey {
    skink_lod_rules rules;
    node_set sets[TRAIT_COUNT];
    node_set daylit;
    node_set sunlit;                       // under the open sky
    node_set skylit;                       // by day, brighter than any lamp makes it
    skink_voxel looks[SKINK_BLOCK_VOXELS]; // with only what shows: param1 is 0
    uint8_t night[SKINK_BLOCK_VOXELS];     // brightness; 0 for a node that holds no light
    uint8_t day[SKINK_BLOCK_VOXELS];
} block_survey;

static inline int index_at(int x, int y, int z) {
    return x + SIDE * (y + SIDE * z);
}

// Fills in the draft's cells, for the shape that it has. `sources` is from skink_simplify().
void skink_draft_cells(const block_survey *block, const block_shape *sources, level_draft *draft);

#endif
