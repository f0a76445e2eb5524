// The affine maps that place the parts of a model.
#ifndef FORMATS_PLACEMENT_H
#define FORMATS_PLACEMENT_H

#include "support/vector.h"

enum {
    MATRIX_NUMBERS = 16
};

// Where it takes each axis, and the origin.
typedef struct placement {
    vector x, y, z, origin;
} placement;

static const placement unmoved = {.x.x = 1, .y.y = 1, .z.z = 1};

static inline vector turned(const placement *by, vector v) {
    return plus(plus(scaled(by->x, v.x), scaled(by->y, v.y)), scaled(by->z, v.z));
}

static inline vector placed(const placement *by, vector point) {
    return plus(turned(by, point), by->origin);
}

static inline placement within(const placement *parent, placement own) {
    return (placement){turned(parent, own.x), turned(parent, own.y), turned(parent, own.z),
                       placed(parent, own.origin)};
}

// Each axis and then the origin have four numbers, as in glTF and DirectX.
static inline placement placement_of_matrix(const double m[MATRIX_NUMBERS]) {
    return (placement){
        {m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

static inline vector rotated(vector v, vector axis_part, double real_part) {
    vector twice = scaled(cross(axis_part, v), 2);
    return plus(plus(v, scaled(twice, real_part)), cross(axis_part, twice));
}

// Scales, turns by a unit quaternion, and then moves.
static inline placement placement_of_steps(vector scale, vector axis_part, double real_part,
                                           vector origin) {
    return (placement){rotated((vector){scale.x, 0, 0}, axis_part, real_part),
                       rotated((vector){0, scale.y, 0}, axis_part, real_part),
                       rotated((vector){0, 0, scale.z}, axis_part, real_part), origin};
}

#endif
