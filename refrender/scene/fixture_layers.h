// A fixture's materials, as layers.
#ifndef SCENE_FIXTURE_LAYERS_H
#define SCENE_FIXTURE_LAYERS_H

#include "scene/plan.h"
#include "scene/texture_sources.h"

// Appends a layer for each material, in order.
bool add_fixture_layers(const fixture *source, const planned_frame *frame,
                        const texture_source *textures, scene *world, failure *why);

#endif
