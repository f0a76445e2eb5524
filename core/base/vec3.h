// Vectors in single and double precision, named as in GLSL. A mesh's bytes depend on which one a
// calculation uses.
#ifndef SKINK_BASE_VEC3_H
#define SKINK_BASE_VEC3_H

#include <math.h>

enum {
    AXIS_X,
    AXIS_Y,
    AXIS_Z,
    AXIS_COUNT
};

typedef struct vec3 {
    float x, y, z;
} vec3;

static inline vec3 vec3_plus(vec3 a, vec3 b) {
    return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec3 vec3_minus(vec3 a, vec3 b) {
    return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vec3 vec3_times(vec3 v, float factor) {
    return (vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline float vec3_dot(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline vec3 vec3_from(const float *values) {
    return (vec3){values[0], values[1], values[2]};
}

static inline vec3 vec3_unit_or(vec3 v, vec3 otherwise) {
    float length = sqrtf(vec3_dot(v, v));
    return length > 0 ? (vec3){v.x / length, v.y / length, v.z / length} : otherwise;
}

typedef union dvec3 {
    double at[AXIS_COUNT];
    struct {
        double x, y, z;
    };
} dvec3;

static inline dvec3 dvec3_from(const double *values) {
    return (dvec3){{values[0], values[1], values[2]}};
}

static inline dvec3 dvec3_times(dvec3 v, double factor) {
    return (dvec3){{v.x * factor, v.y * factor, v.z * factor}};
}

static inline dvec3 dvec3_moved(dvec3 from, dvec3 by, double steps) {
    return (dvec3){{from.x + by.x * steps, from.y + by.y * steps, from.z + by.z * steps}};
}

static inline double dvec3_dot(dvec3 a, dvec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dvec3 dvec3_cross(dvec3 a, dvec3 b) {
    return (dvec3){{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}};
}

static inline double dvec3_length(dvec3 v) {
    return sqrt(dvec3_dot(v, v));
}

static inline dvec3 dvec3_unit_or(dvec3 v, dvec3 otherwise) {
    double length = dvec3_length(v);
    return length > 0 ? (dvec3){{v.x / length, v.y / length, v.z / length}} : otherwise;
}

#endif
