// How a chain is stored.
#ifndef SKINK_MESH_LOD_CHAIN_H
#define SKINK_MESH_LOD_CHAIN_H

#include "base/hash_index.h"
#include "mesh/lod/shape.h"
#include "skink/lod.h"

enum {
    FINEST_TIER = 1,
    // Ground has a node for each side, and each other part one for its top and one for the rest.
    STAND_INS = SKINK_FACE_COUNT + 2 * (PART_COUNT - 1),
};

// Without padding, so that cells compare as bytes.
typedef struct coarse_cell {
    skink_voxel stand_ins[STAND_INS]; // param1 is 0
    uint8_t coverage;
    uint8_t has_light;
    uint8_t night;
    uint8_t day;
} coarse_cell;

// A node that is kept as itself: a plant or another small shape, or a light source.
typedef struct kept_node {
    skink_voxel look; // param1 is 0
    uint8_t at[AXIS_COUNT];
    uint8_t count; // of the shapes that it stands for. 0 for a light source
} kept_node;

// One tier of a block. Its arrays follow it in the same block of memory; a set that is empty or
// whole is shared.
typedef struct chain_level {
    const node_set *parts[PART_COUNT];
    const coarse_cell *cells; // each differs from the others
    const uint16_t *cell_at;  // indexes `cells`; NULL where there is only one
    const kept_node *kept;
    int kept_count;
    skink_lod_rules rules;
    uint8_t crown_shade; // 255ths that its crowns' tint loses
    int shift;           // from nodes to cells
} chain_level;

struct skink_lod_chain {
    chain_level *levels[SKINK_COARSEST_TIER]; // NULL for a tier that was left out
    size_t bytes;
    uint32_t other_holders; // in a map, besides the first
    // On each side of the block, the nodes that the near mesher draws no face towards: bit u of
    // [face][v], along the two other axes in order.
    uint16_t hiding[SKINK_FACE_COUNT][SIDE];
};

enum {
    DRAFT_SLOTS = 2 * SKINK_BLOCK_VOXELS // a power of two
};

// A level before it is stored.
typedef struct level_draft {
    skink_lod_rules rules;
    block_shape shape;
    uint8_t crown_shade;
    int shift;
    size_t cell_count;
    coarse_cell cells[SKINK_BLOCK_VOXELS];
    uint16_t cell_at[SKINK_BLOCK_VOXELS];
    skink_hash_slot slots[DRAFT_SLOTS];
    int kept_count;
    kept_node kept[2 * SKINK_BLOCK_VOXELS]; // a node may be both kinds
} level_draft;

skink_status skink_chain_store_level(const skink_host *host, const level_draft *draft,
                                     skink_lod_chain *chain, skink_error *error);

void skink_chain_store_hiding(const node_set *hiding, skink_lod_chain *chain);

// The hiding nodes on one side of the block.
node_set skink_chain_hiding(const skink_lod_chain *chain, skink_face face);

// NULL if the chain lacks it.
static inline const chain_level *level_of(const skink_lod_chain *chain, uint32_t tier) {
    return tier >= FINEST_TIER && tier <= SKINK_COARSEST_TIER ? chain->levels[tier - FINEST_TIER]
                                                              : NULL;
}

static inline const coarse_cell *cell_of(const chain_level *level, const int node[AXIS_COUNT]) {
    int shift = level->shift;
    int side = SIDE >> shift;
    int index =
        (node[AXIS_X] >> shift) + side * ((node[AXIS_Y] >> shift) + side * (node[AXIS_Z] >> shift));
    return &level->cells[level->cell_at ? level->cell_at[index] : 0];
}

static inline int stand_in_slot(part which, skink_face face) {
    return which == PART_GROUND
               ? (int)face
               : SKINK_FACE_COUNT + 2 * ((int)which - 1) + (face != SKINK_FACE_TOP);
}

#endif
