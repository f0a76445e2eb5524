// From voxels, node definitions and media to what the renderer draws.
#ifndef SCENE_WORLD_SCENE_H
#define SCENE_WORLD_SCENE_H

#include "scene/meshed_world.h"

// Adds surfaces, the layers that they show and lamps to `drawn`, whose origin is already set. The
// result is the same on any number of threads. Whatever is missing or broken among the nodes,
// textures and models is drawn as a placeholder, with one warning.
bool add_world_to_scene(const world_scene_desc *desc, scene *drawn, failure *why);

// The same for a world that is already meshed. Where it `keeps_meshes` it must not be culled, and
// can then go into another scene, at any origin and time. It gives the same bits as one meshed for
// that scene.
bool place_world(const world_scene_desc *desc, meshed_world *made, bool keeps_meshes, scene *drawn,
                 failure *why);

lit_map lit_map_of(const meshed_world *made, const settings *values);

#endif
