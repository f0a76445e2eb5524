// The voxels that a scene was meshed from, for lighting what stands among them.
#ifndef SCENE_LIT_MAP_H
#define SCENE_LIT_MAP_H

#include "support/grid.h"

#include <skink/near.h>

// Zeroed, it is unknown everywhere.
typedef struct lit_map {
    const struct voxel_region *region;
    skink_content *content;
    skink_light_table traits;
    uint32_t occlusion_rays;
} lit_map;

skink_neighbourhood blocks_around_point(const lit_map *map, const double point[3]);

// Gives each vertex the light that the near mesher gives a node's vertex in its place.
bool light_as_nodes(const lit_map *map, skink_vertex *vertices, size_t count, failure *why);

// As skink_near_mesh_crack(), with the map's content and light.
bool mesh_one_node(const lit_map *map, const skink_neighbourhood *around, grid_point node,
                   const int32_t origin[3], skink_mesh *mesh, failure *why);

// The pack gain of the map's first tile that starts with this image, or 1.
double gain_of_tile(const lit_map *map, const char *image);

#endif
