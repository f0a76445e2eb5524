// The blocks that a scene is meshed from, held in memory.
#ifndef SCENE_VOXEL_REGION_H
#define SCENE_VOXEL_REGION_H

#include "scene/block_source.h"
#include "scene/culling.h"
#include "scene/node_kinds.h"
#include "scene/tier_rule.h"
#include "support/progress.h"

// Which part of a map is drawn: whole blocks, which the map around them shades and hides.
typedef struct region_shape {
    grid_box box; // in nodes
    // Instead draws exactly the box, standing alone in sunlit air.
    bool is_cut_out;
    // Above 0, keeps only the blocks that come within this many nodes of the centre.
    double range;
    vector centre;
    tier_rule tiers;
    skink_lod_rules rules; // add_world_to_scene() sets them, by the look
} region_shape;

typedef struct held_block {
    skink_voxel *voxels;    // a content is a kind. NULL unless the near mesher reads the block
    skink_lod_chain *chain; // NULL if the block is not drawn, or every block is near
    uint8_t tier;
} held_block;

typedef struct voxel_region {
    region_shape shape;
    block_list blocks;     // those to draw and their neighbours, in order
    held_block *held;      // for each of those
    skink_voxel *open_air; // a block of it, if the region is cut out
} voxel_region;

// Far blocks that are culled are never read. The region must be freed even if this fails.
bool voxel_region_load(const block_source *source, const region_shape *shape, const culling *cull,
                       node_kinds *kinds, progress_report *progress, voxel_region *region,
                       failure *why);
void voxel_region_free(voxel_region *region);

bool voxel_region_draws(const voxel_region *region, grid_point block);

// The nodes of the blocks that it may draw. It lists at least one block.
grid_box voxel_region_bounds(const voxel_region *region);

// NULL for a block that the region does not list.
const held_block *voxel_region_find(const voxel_region *region, grid_point block);

skink_neighbourhood voxel_region_around(const voxel_region *region, grid_point block);

#endif
