// Where an object stands, for shaders that work in its own space.
#ifndef SUPPORT_OBJECT_POSE_H
#define SUPPORT_OBJECT_POSE_H

#include "support/vector.h"

#include <stdint.h>

enum {
    INSTANCE_SLOTS = 16, // as in Godot
    INSTANCE_NUMBERS = 4,
};

// An object's own values for a Godot shader's instance uniforms.
typedef struct instance_values {
    uint32_t slots; // a bit for each that it sets
    float numbers[INSTANCE_SLOTS][INSTANCE_NUMBERS];
} instance_values;

// In Luanti's axes.
typedef struct object_pose {
    vector at;
    vector axes[3];
    const instance_values *values; // may be NULL
} object_pose;

static inline object_pose unturned_pose(vector at) {
    return (object_pose){at, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
}

#endif
