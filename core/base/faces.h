// The six faces of a box.
#ifndef SKINK_BASE_FACES_H
#define SKINK_BASE_FACES_H

#include "base/vec3.h"
#include "skink/node.h"

// A face from outside, with its image upright: on the top, the image's top is towards +Z.
typedef struct face_axes {
    vec3 normal;
    vec3 right;
    vec3 down;
} face_axes;

static inline const face_axes *axes_of(skink_face face) {
    static const face_axes axes[SKINK_FACE_COUNT] = {
        [SKINK_FACE_TOP] = {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}},
        [SKINK_FACE_BOTTOM] = {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},
        [SKINK_FACE_RIGHT] = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
        [SKINK_FACE_LEFT] = {{-1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
        [SKINK_FACE_BACK] = {{0, 0, 1}, {-1, 0, 0}, {0, -1, 0}},
        [SKINK_FACE_FRONT] = {{0, 0, -1}, {1, 0, 0}, {0, -1, 0}},
    };
    return &axes[face];
}

static inline skink_face opposite_face(skink_face face) {
    return (skink_face)(face ^ 1);
}

#endif
