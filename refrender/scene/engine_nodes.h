// What a scene holds for another engine's shaders: each vertex's node, and Luanti's own light.
#ifndef SCENE_ENGINE_NODES_H
#define SCENE_ENGINE_NODES_H

#include "scene/scene.h"
#include "scene/voxel_region.h"

// Lists the kinds of node, and notes the one that the eye is in. `eye` may be NULL.
void describe_nodes(const voxel_region *region, const node_dump *kinds,
                    const skink_content *content, const vector *eye, scene *drawn);

// The surface was meshed with `marks_nodes`. Any thread may call this.
void read_node_marks(const voxel_region *region, const node_dump *kinds, const int32_t origin[3],
                     scene_surface *surface);

#endif
