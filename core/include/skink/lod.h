// Far terrain: mapblocks reduced to chains of coarse cells, a tier chosen for each, and regions of
// one tier meshed in the near mesh's layout. Tier 0 is the near mesh, and tier t has cells of
// 2^(t - 1) nodes. Positions are in Luanti's axes.
//
// Ownership: a chain or a mesh is the caller's, to free with the host of the reducer or mesher that
//   made it, which it may outlive.
// Threads: a reducer or a mesher serves one at a time. Any number may read a chain.
// Errors: a tier or rules out of range, incomplete content or a chain without its block's tier is
//   ARGUMENT, and too many nodes or vertices, or a region too far out, LIMIT.
#ifndef SKINK_LOD_H
#define SKINK_LOD_H

#include "skink/near.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SKINK_NEAR_TIER = 0,
    SKINK_COARSEST_TIER = 5,
    SKINK_STORED_FRESHNESS = 96, // for a block that is remembered rather than live
};

// ---- Tiers

typedef struct skink_lod_view {
    double eye[3];
    double focal_pixels;   // half the frame's height over the tangent of half its angle
    uint32_t lod_distance; // mapblocks: the farthest that the near mesh reaches. 0 selects 20
} skink_lod_view;

// The distance in nodes past which a block takes `tier`, or one coarser.
SKINK_API double skink_lod_tier_start(const skink_lod_view *view, uint32_t tier);

// By the distance from the eye to the block's box. A block returns from `previous` to a finer tier
// only within 0.85 of the distance at which it left; a new block passes SKINK_NEAR_TIER.
SKINK_API uint32_t skink_lod_tier(const skink_lod_view *view, const int32_t block[3],
                                  uint32_t previous);

// ---- Chains

// Working memory for one thread. It needs no media, so blocks can be reduced while that loads.
typedef struct skink_lod_reducer skink_lod_reducer;

// A voxel's content indexes `nodes`, as in skink_content_desc. Keeps a copy of `host`, and no
// pointer to the nodes.
SKINK_API skink_status skink_lod_reducer_create(const skink_host *host, const skink_node *nodes,
                                                size_t node_count, skink_lod_reducer **reducer,
                                                skink_error *error);

// `reducer` may be NULL.
SKINK_API void skink_lod_reducer_free(skink_lod_reducer *reducer);

// One mapblock at its far tiers. It depends on no other block and keeps no pointer to the voxels.
// It never changes, so any number of threads may read it: reduce a block again after an edit.
typedef struct skink_lod_chain skink_lod_chain;

typedef enum skink_lod_rules {
    SKINK_LOD_RULES_DEFAULT = 0,
    SKINK_LOD_RULES_GOANNA, // lighter: no plants, no lamps, and one hollow box for a cell's leaves
} skink_lod_rules;

typedef struct skink_lod_chain_options {
    uint32_t finest; // of the tiers that the chain holds. Zeroed, that is all five
    uint32_t coarsest;
    skink_lod_rules rules; // which the mesher follows in turn
} skink_lod_chain_options;

SKINK_API skink_status skink_lod_reduce(skink_lod_reducer *reducer,
                                        const skink_voxel voxels[SKINK_BLOCK_VOXELS],
                                        const skink_lod_chain_options *options,
                                        skink_lod_chain **chain, skink_error *error);

// `host` is the one that its reducer was made with. `chain` may be NULL.
SKINK_API void skink_lod_chain_free(const skink_host *host, skink_lod_chain *chain);

// The memory that a chain takes.
SKINK_API size_t skink_lod_chain_bytes(const skink_lod_chain *chain);

typedef enum skink_lod_fill {
    SKINK_FILL_NONE = 0,
    SKINK_FILL_SOLID,
    SKINK_FILL_SHEER, // leaves, glass and bulky node boxes, which hide nothing solid
    SKINK_FILL_LIQUID,
} skink_lod_fill;

// What a tier has in the place of one node.
typedef struct skink_lod_sample {
    skink_lod_fill fill;
    skink_voxel sides[SKINK_FACE_COUNT]; // the node that stands for each side of that fill
    // The rest is of the node's whole cell.
    uint8_t coverage; // the share of it that solid and sheer nodes filled, from 0 to 255
    bool has_light;
    uint8_t night; // brightness, as in CUSTOM0
    uint8_t day;
} skink_lod_sample;

// `voxel` is the node's index in its block. False if the chain lacks the tier or the index is past
// the block.
SKINK_API bool skink_lod_chain_sample(const skink_lod_chain *chain, uint32_t tier, size_t voxel,
                                      skink_lod_sample *sample);

// ---- Regions

// A cube of 2^tier mapblocks a side. Its mesh holds the blocks in it that are at that tier.
typedef struct skink_lod_region {
    int32_t position[3]; // in regions
    uint32_t tier;
} skink_lod_region;

// A tier past the coarsest counts as the coarsest.
SKINK_API skink_lod_region skink_lod_region_of(const int32_t block[3], uint32_t tier);

// The lowest and highest of a tier's regions whose meshes depend on a block. When the block's
// chain or tier changes, those between them are to be meshed again, at each tier.
SKINK_API void skink_lod_regions_around(const int32_t block[3], uint32_t tier,
                                        skink_lod_region *lowest, skink_lod_region *highest);

typedef struct skink_lod_block {
    // NULL where the map is unknown. It holds `tier`; for a block that the near mesher draws, 1.
    const skink_lod_chain *chain;
    uint8_t tier;
    uint8_t freshness; // 0 selects 255, which is live
    bool lacks_voxels; // so near meshes have no faces towards it, and its region draws those
} skink_lod_block;

// The host's blocks. `find` is called on the thread that meshes, and what it returns must stay as
// it is until that call ends.
typedef struct skink_lod_map {
    skink_lod_block (*find)(void *user, const int32_t block[3]);
    void *user;
} skink_lod_map;

typedef struct skink_lod_options {
    uint32_t occlusion_rays; // as in skink_tracer_options
    bool unmerged;           // no quad is larger than a cell
    bool flat_colors;        // for a host without the layers: every material is a flat colour
    bool hollow_crowns;      // no faces between leaves, for a host that closes holes
} skink_lod_options;

// Working memory for one thread. Any number of meshers may share one content and one map.
typedef struct skink_lod_mesher skink_lod_mesher;

// `content` must be complete, and must outlive the mesher. Keeps a copy of `host`.
SKINK_API skink_status skink_lod_mesher_create(const skink_host *host, const skink_content *content,
                                               const skink_lod_options *options,
                                               skink_lod_mesher **mesher, skink_error *error);

// `mesher` may be NULL.
SKINK_API void skink_lod_mesher_free(skink_lod_mesher *mesher);

// The result depends on the map alone, so regions may be meshed in any
// order and at once, and each surface stands alone. With the near mesh of the blocks at tier 0,
// regions join edge to edge, with no gap and no T-junction. The mesh lists its light sources: past
// tier 1, only those that are open to the sky. `space` may be NULL.
SKINK_API skink_status skink_lod_mesh(skink_lod_mesher *mesher, const skink_lod_map *map,
                                      const skink_lod_region *region, const skink_mesh_space *space,
                                      skink_mesh *mesh, skink_error *error);

#ifdef __cplusplus
}
#endif
#endif
