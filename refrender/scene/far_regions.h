// The far tiers of a region of voxels, as jobs for the LOD mesher.
#ifndef SCENE_FAR_REGIONS_H
#define SCENE_FAR_REGIONS_H

#include "scene/voxel_region.h"

typedef LIST(skink_lod_region) far_region_list;

// Those that hold a block to draw, by tier and then by place.
far_region_list list_far_regions(const voxel_region *region);

// A block that is not drawn is unknown to it.
skink_lod_map far_map_of(const voxel_region *region);

#endif
