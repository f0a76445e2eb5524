// From voxels, node definitions and media to what the renderer draws.
#ifndef SCENE_WORLD_SCENE_H
#define SCENE_WORLD_SCENE_H

#include "scene/crack.h"
#include "scene/lit_map.h"
#include "scene/scene.h"
#include "scene/voxel_region.h"

typedef struct world_scene_desc {
    block_source source;
    region_shape shape;
    const node_dump *nodes;
    media_library *media;
    const settings *settings;
    double clock_seconds;            // which frame each animated tile shows
    const shot *cull_for;            // NULL keeps the whole scene, which then suits any camera
    progress_report *progress;       // may be NULL
    const camera_pose *camera;       // if set, the scene notes the water that it is in
    const crack *crack;              // may be NULL
    const stored_entities *entities; // which reading adds to; may be NULL. They need a camera
    lit_map *kept;                   // if set, receives the voxels and their content
} world_scene_desc;

// Adds surfaces, the layers that they show and lamps to `drawn`, whose origin is already set. The
// result is the same on any number of threads. Whatever is missing or broken among the nodes,
// textures and models is drawn as a placeholder, with one warning.
bool add_world_to_scene(const world_scene_desc *desc, scene *drawn, failure *why);

#endif
