// A world's voxels, their content and their meshes, before any of it is placed in a scene.
#ifndef SCENE_MESHED_WORLD_H
#define SCENE_MESHED_WORLD_H

#include "scene/crack.h"
#include "scene/map_jobs.h"
#include "scene/stored_entities.h"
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
} world_scene_desc;

// Zeroed, it is empty, and unknown everywhere.
typedef struct meshed_world {
    node_kinds kinds;
    voxel_region region; // its map is only for reading: no more jobs may be run
    skink_content *content;
    entity_list entities;
    piece_list pieces;
} meshed_world;

// Of `drawn` it reads the origin, the lamps and whether it is for an engine, and adds only
// placeholders. The world must be freed even if this fails.
bool mesh_world(const world_scene_desc *desc, scene *drawn, meshed_world *made, failure *why);
void meshed_world_free(meshed_world *made);

#endif
