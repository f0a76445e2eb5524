// What the path tracer needs of a scene besides the raster pass's buffers.
#ifndef RENDER_TRACED_SCENE_H
#define RENDER_TRACED_SCENE_H

#include "render/wavefront.h"

// Zeroed, it holds nothing.
typedef struct traced_scene {
    buffer grid; // it starts with the triangles' traits
    buffer bvh;  // where there is no grid
    buffer lights;
} traced_scene;

// Each binds what it makes. The lights come second.
bool upload_traversal(wavefront *front, traced_scene *held, failure *why);
bool upload_lights(wavefront *front, traced_scene *held, failure *why);

void traced_scene_free(wavefront *front, traced_scene *held);

#endif
