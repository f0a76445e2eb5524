// Walking rays from cell to cell. It is all in integers, so mirrored walks agree exactly.
#ifndef SKINK_LIGHT_WALK_H
#define SKINK_LIGHT_WALK_H

#include "light/fan.h"

enum {
    CELL_SHIFT = 4,
    CELL_UNITS = 1 << CELL_SHIFT,
    NORMAL_SHIFT = 6,
    NORMAL_UNITS = 1 << NORMAL_SHIFT,
    SHAPE_PART_BITS = 16,
};

// All that decides which cells the rays cross, relative to the one that they start in: the parts
// for the three axes and the radius, ORed together. One word is quick to build, hash and compare.
typedef uint64_t trace_shape;

// From the cell's lowest corner, in CELL_UNITS.
static inline trace_shape shape_start(int axis, int32_t start) {
    return (trace_shape)start << axis * SHAPE_PART_BITS;
}

// In NORMAL_UNITS.
static inline trace_shape shape_normal(int axis, int32_t normal) {
    return (trace_shape)(normal + NORMAL_UNITS) << (axis * SHAPE_PART_BITS + CELL_SHIFT);
}

// In CELL_UNITS.
static inline trace_shape shape_radius(int32_t radius) {
    return (trace_shape)radius << 3 * SHAPE_PART_BITS;
}

static inline uint32_t shape_hash(trace_shape shape, int bits) {
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);
    return (uint32_t)(shape * golden_ratio >> (64 - bits));
}

// The arrays but `cell` go by the ranks of the patch.
typedef struct ray_walk {
    const fan_patch *patch;
    const uint8_t *axes;
    int32_t signs[3];
    int32_t normal[3];
    int32_t planes[3]; // from the start to the next boundary, in CELL_UNITS
    int32_t radius;
    uint32_t falloff_scale; // from CELL_UNITS to falloff steps, in 16.16
    int32_t share;          // of the hemisphere
    int32_t cell[3];
    int32_t shade; // how much of the share is blocked if this cell is the first solid one
} ray_walk;

// Fills `walks` with the rays that face the normal, and returns how many there are. Each stands in
// its first cell, with no shade if that cell is not to be tested.
int skink_walks_begin(const ray_fan *fan, trace_shape shape, ray_walk walks[FAN_MAX_RAYS]);

// What turns a sum of these rays' shades into a byte, in 16.16.
uint32_t skink_shade_scale(const ray_walk *walks, int count);

// How many cells from its start a ray can get along one axis.
static inline int32_t most_crossings(const fan_patch *patch, int rank, int32_t radius) {
    return radius * patch->direction[rank] / (FAN_UNIT * CELL_UNITS) + 1;
}

static inline int32_t shade_of(const int32_t normal[3], const uint16_t falloff[3]) {
    enum {
        SHIFT = NORMAL_SHIFT + FAN_FALLOFF_SHIFT
    };
    int32_t dot = normal[0] * falloff[0] + normal[1] * falloff[1] + normal[2] * falloff[2];
    return dot > 0 ? (dot + (1 << (SHIFT - 1))) >> SHIFT : 0;
}

// Enters the next cell, or returns false if that is past the radius.
static inline bool walk_on(ray_walk *walk) {
    const int32_t *direction = walk->patch->direction;
    const int32_t *planes = walk->planes;
    int rank = planes[1] * direction[0] < planes[0] * direction[1] ? 1 : 0;
    rank = planes[2] * direction[rank] < planes[rank] * direction[2] ? 2 : rank;
    if (planes[rank] * FAN_UNIT > walk->radius * direction[rank]) {
        return false;
    }
    uint32_t step = ((uint32_t)planes[rank] * walk->falloff_scale + (1U << 15)) >> 16;
    int32_t shade = shade_of(walk->normal, walk->patch->falloff[rank][step]);
    walk->shade = shade < walk->share ? shade : walk->share;
    walk->cell[walk->axes[rank]] += walk->signs[rank];
    walk->planes[rank] += CELL_UNITS;
    return true;
}

static inline uint8_t openness(uint32_t shade, uint32_t scale) {
    return (uint8_t)(UINT8_MAX - ((shade * scale + (1U << 15)) >> 16));
}

#endif
