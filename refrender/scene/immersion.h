// Whether the eye is under water, and in what.
#ifndef SCENE_IMMERSION_H
#define SCENE_IMMERSION_H

#include "scene/node_kinds.h"
#include "scene/scene.h"
#include "scene/voxel_region.h"

// `eye` is in Luanti's axes. One in a node on the water route is under water, unless the liquid
// flows there and has none above it, and so may be a mere film.
immersion immersion_at(const voxel_region *region, const node_kinds *kinds,
                       const skink_content *content, vector eye);

#endif
