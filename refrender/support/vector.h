// Three-dimensional vectors and colours, in double precision.
#ifndef SUPPORT_VECTOR_H
#define SUPPORT_VECTOR_H

#include <math.h>
#include <skink/shading.h>

#define DEGREES_PER_TURN 360.0

typedef skink_vector vector;

static inline vector vector_from_floats(const float *xyz) {
    return (vector){xyz[0], xyz[1], xyz[2]};
}

static inline vector splat(double value) {
    return (vector){value, value, value};
}

static inline vector plus(vector a, vector b) {
    return (vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vector minus(vector a, vector b) {
    return (vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vector scaled(vector v, double scale) {
    return (vector){v.x * scale, v.y * scale, v.z * scale};
}

static inline vector between(vector from, vector to, double share) {
    return plus(from, scaled(minus(to, from), share));
}

static inline vector least_parts(vector a, vector b) {
    return (vector){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}

static inline vector greatest_parts(vector a, vector b) {
    return (vector){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}

static inline double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vector cross(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double length(vector v) {
    return sqrt(dot(v, v));
}

static inline bool same_vector(vector a, vector b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// Zero stays zero.
static inline vector unit(vector v) {
    double size = length(v);
    return size > 0 ? (vector){v.x / size, v.y / size, v.z / size} : v;
}

// Between Luanti's axes and the meshes', either way.
static inline vector mirror_z(vector v) {
    return (vector){v.x, v.y, 0 - v.z};
}

static inline double luma(vector colour) {
    return dot(colour, (vector){0.2126, 0.7152, 0.0722});
}

#endif
