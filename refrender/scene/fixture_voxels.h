// A fixture's map, or its box of a world, meshed into a scene.
#ifndef SCENE_FIXTURE_VOXELS_H
#define SCENE_FIXTURE_VOXELS_H

#include "scene/plan.h"
#include "scene/world_scene.h"

// What one scene leaves for the next. Zeroed, it is nothing.
typedef struct fixture_voxels {
    meshed_world world;
    bool is_shown_again; // set it if the next scene's frame shares them
} fixture_voxels;

// Does nothing for a fixture that has neither. A world that is already meshed is used as it is.
bool add_fixture_voxels(const fixture *source, const planned_frame *frame, media_library *media,
                        fixture_voxels *voxels, scene *drawn, failure *why);

#endif
