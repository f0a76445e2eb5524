// A fixture's map, or its box of a world, meshed into a scene.
#ifndef SCENE_FIXTURE_VOXELS_H
#define SCENE_FIXTURE_VOXELS_H

#include "scene/lit_map.h"
#include "scene/plan.h"

// Does nothing for a fixture that has neither.
bool add_fixture_voxels(const fixture *source, const planned_frame *frame, media_library *media,
                        scene *drawn, lit_map *kept, failure *why);

#endif
