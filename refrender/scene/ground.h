// The colour of the light that the ground throws back, which is the natural look's fill.
#ifndef SCENE_GROUND_H
#define SCENE_GROUND_H

#include "scene/scene.h"

// The mean albedo of the level, sunlit faces in the frame, the nearest counting most. It is linear.
vector ground_albedo(const scene *world, const camera *lens);

#endif
