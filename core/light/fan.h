// The tracer's rays. The cube's planes of symmetry cut the sphere into 48 congruent triangles, and
// each of them, or each of its 4 or 9 parts, is a patch with one ray through its centroid. A normal
// takes the half of the rays that face it. So the set has every symmetry of the lattice, needs no
// tangent frame, and has nothing to tune.
#ifndef SKINK_LIGHT_FAN_H
#define SKINK_LIGHT_FAN_H

#include "skink/base.h"

enum {
    FAN_SYMMETRIES = 48,
    FAN_MAX_DIVISIONS = 3,
    FAN_MAX_PATCHES = FAN_MAX_DIVISIONS * FAN_MAX_DIVISIONS,
    FAN_MAX_RAYS = FAN_MAX_PATCHES * FAN_SYMMETRIES / 2, // that face one normal
    FAN_UNIT = 1 << 14,                                  // the length of a direction
    FAN_FALLOFF_STEPS = 256,                             // to the radius
    FAN_FALLOFF_SHIFT = 7,
    FAN_LONGEST_FALLOFF = 250 << FAN_FALLOFF_SHIFT, // leaves room in a byte for a normal's rounding
};

// Axes here are ranks: a patch's directions all have x > y > z > 0.
typedef struct fan_patch {
    int32_t direction[3];
    // The ray finds a cell's face, and stands for its whole patch against that face's plane: this
    // is the integral of direction * (1 - distance / radius), by the plane's axis and its distance.
    // Its dot product with a normal is the light blocked, and at distance 0 the ray's whole share.
    uint16_t falloff[3][FAN_FALLOFF_STEPS + 1][3];
} fan_patch;

typedef struct ray_fan {
    fan_patch patches[FAN_MAX_PATCHES];
    int patch_count;
} ray_fan;

// Cuts each side of the triangles into 1 to FAN_MAX_DIVISIONS.
void skink_fan_build(ray_fan *fan, int divisions);

#endif
