// shaders/interface.h, as C reads it.
#ifndef SCENE_SHADER_TYPES_H
#define SCENE_SHADER_TYPES_H

#include "support/vector.h"

typedef struct vec3 {
    float x, y, z;
} vec3;

// Column by column.
typedef struct mat4 {
    float columns[4][4];
} mat4;

typedef struct Settings Settings;
typedef struct Camera Camera;
typedef struct Condition Condition;
typedef struct Lamp Lamp;
typedef struct Caster Caster;
typedef struct Immersion Immersion;
typedef struct Tree Tree;
typedef struct Shot Shot;
typedef struct Grid Grid;
typedef struct Wave Wave;
typedef struct Pass Pass;

#include "shaders/interface.h"
#include "shaders/runtime/runtime.h"

static inline vec3 to_vec3(vector v) {
    return (vec3){(float)v.x, (float)v.y, (float)v.z};
}

#endif
