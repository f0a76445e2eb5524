// The blocks that a scene is meshed from, held in memory.
#ifndef SCENE_VOXEL_REGION_H
#define SCENE_VOXEL_REGION_H

#include "scene/block_source.h"
#include "scene/node_kinds.h"
#include "support/progress.h"

// Which part of a map is drawn: whole blocks, which the map around them shades and hides.
typedef struct region_shape {
    grid_box box; // in nodes
    // Instead draws exactly the box, standing alone in sunlit air.
    bool is_cut_out;
    // Above 0, keeps only the blocks that come within this many nodes of the centre.
    double range;
    vector centre;
} region_shape;

typedef struct voxel_region {
    region_shape shape;
    block_list blocks;     // those to draw and their neighbours, in order
    skink_voxel *voxels;   // of each block in turn; a content is a kind
    skink_voxel *open_air; // a block of it, if the region is cut out
} voxel_region;

// The region must be freed even if this fails.
bool voxel_region_load(const block_source *source, const region_shape *shape, node_kinds *kinds,
                       progress_report *progress, voxel_region *region, failure *why);
void voxel_region_free(voxel_region *region);

bool voxel_region_draws(const voxel_region *region, grid_point block);

skink_neighbourhood voxel_region_around(const voxel_region *region, grid_point block);

#endif
