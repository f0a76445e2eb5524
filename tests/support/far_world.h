// A small map whose blocks each have a tier, for the LOD mesher. It lies across the origin, so that
// regions of every tier meet in it. There is one.
#ifndef TESTS_SUPPORT_FAR_WORLD_H
#define TESTS_SUPPORT_FAR_WORLD_H

#include "support/grid.h"
#include "support/made_game.h"

#include <skink/lod.h>

enum {
    FAR_AIR,
    FAR_STONE,
    FAR_TURF, // "turf.png" on top and "bank.png" on its other sides
    FAR_LEAVES,
    FAR_WATER,
    FAR_LAMP,
    FAR_SNOW,  // a thin layer
    FAR_LOG,   // turned by its param2
    FAR_TILES, // aligned to the world, over four nodes, with an overlay
    FAR_IGNORE,
    FAR_GRASS, // a plant
    FAR_KELP,  // a rooted one
    FAR_GLASS,
    FAR_KINDS
};

enum {
    FAR_BLOCKS = 4 * 2 * 4
};

extern const grid_box far_nodes; // from (-32, -16, -32) to (31, 15, 31)

typedef struct far_block {
    grid_point position;
    skink_voxel voxels[SKINK_BLOCK_VOXELS];
    skink_lod_chain *chain;
    uint8_t tier;
    uint8_t freshness;
} far_block;

typedef struct far_world {
    const skink_node *nodes;
    made_game game;
    far_block blocks[FAR_BLOCKS];
    skink_lod_map map;
    skink_lod_rules rules; // that the blocks are reduced by
} far_world;

extern far_world distant;

// All sunlit air.
void begin_far_world(void);
void end_far_world(void);

skink_voxel *far_voxel(grid_point node);
far_block *far_block_of(grid_point node);
void fill_far(grid_box box, uint16_t content);

// Rough hills with hollows, floating rocks and poles, clear of the map's edge. With `is_soft`,
// leaves and water too.
void grow_far_hills(uint32_t seed, bool is_soft);

// Both reduce every block.
void set_far_tiers(uint8_t tier);
void scatter_far_tiers(uint32_t seed);

enum {
    FAR_JOBS = 1 + SKINK_COARSEST_TIER * 8 // the near mesh, and the regions that meet at the origin
};

// In Luanti's axes.
void mesh_far_job(skink_lod_mesher *mesher, size_t job, skink_mesh *mesh);
void mesh_far_world(const skink_lod_options *options, skink_mesh meshes[FAR_JOBS]);
void free_far_meshes(skink_mesh meshes[FAR_JOBS]);

typedef struct far_triangle {
    const skink_material *material;
    const skink_surface *surface;
    const uint32_t *indices;
} far_triangle;

typedef LIST(far_triangle) far_triangles;

far_triangles list_far_triangles(const skink_mesh meshes[FAR_JOBS]);

#endif
