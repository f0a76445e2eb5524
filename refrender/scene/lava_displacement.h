// What a host's vertex shader does to near lava. Here the CPU places every vertex.
#ifndef SCENE_LAVA_DISPLACEMENT_H
#define SCENE_LAVA_DISPLACEMENT_H

#include "scene/scene.h"

#define LAVA_MOST_RISE_NODES 0.2

// Moves each vertex along its CUSTOM1, by its crust coverage and the swell at the scene's clock.
// A mesh without CUSTOM1 stays as it is.
void displace_lava(const scene *world, skink_surface *mesh);

#endif
