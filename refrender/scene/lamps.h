// Which of a scene's lamps are lit directly. The rest show through the baked block light.
#ifndef SCENE_LAMPS_H
#define SCENE_LAMPS_H

#include "scene/scene.h"

typedef struct lit_lamp {
    vector position; // in mesh space
    vector light;    // linear, before its falloff
    double reach;    // nodes
} lit_lamp;

typedef struct lamp_pool {
    lit_lamp lamps[MAX_LAMPS]; // nearest the eye first
    size_t count;
    size_t shadowed_count;
    // Baked block light fades in between these distances from the eye.
    double bake_start;
    double bake_end;
} lamp_pool;

void choose_lamps(const scene *world, const shot *frames, lamp_pool *pool);

// As many as the scene has, for the path tracer. Release them with free().
lit_lamp *light_every_lamp(const scene *world, const shot *frames);

#endif
