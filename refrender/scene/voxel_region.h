// The blocks that a scene is meshed from, held in memory.
#ifndef SCENE_VOXEL_REGION_H
#define SCENE_VOXEL_REGION_H

#include "scene/block_source.h"
#include "scene/culling.h"
#include "scene/node_kinds.h"
#include "scene/tier_rule.h"
#include "support/progress.h"

#include <skink/map.h>

// Which part of a map is drawn: whole blocks, which the map around them shades and hides.
typedef struct region_shape {
    grid_box box; // in nodes
    // Instead draws exactly the box, standing alone in sunlit air.
    bool is_cut_out;
    // Above 0, keeps only the blocks that come within this many nodes of the centre.
    double range;
    bool reaches_spheres; // or rather the sphere round each, as a client has it
    vector centre;
    tier_rule tiers;
    skink_lod_rules rules; // mesh_world() sets them, by the look
} region_shape;

typedef struct voxel_region {
    region_shape shape;
    block_list blocks; // those to draw and their neighbours, in order
    skink_map *map;    // a content is a kind. Far blocks have lost their voxels
} voxel_region;

// `meshing` describes the map, but for what the shape and the kinds say. Far blocks that are culled
// are never read. The region must be freed even if this fails.
bool voxel_region_load(const block_source *source, const region_shape *shape, const culling *cull,
                       skink_map_desc meshing, node_kinds *kinds, progress_report *progress,
                       voxel_region *region, failure *why);
void voxel_region_free(voxel_region *region);

bool voxel_region_draws(const voxel_region *region, grid_point block);

// The nodes of the blocks that it may draw. It lists at least one block.
grid_box voxel_region_bounds(const voxel_region *region);

grid_box nodes_of_region(const skink_lod_region *region);

// NULL where the region has no voxels.
const skink_voxel *voxel_region_node(const voxel_region *region, grid_point node);

skink_neighbourhood voxel_region_around(const voxel_region *region, grid_point block);

#endif
