// A pass runs over a list of lanes, each a pixel and a triangle to work out at it. A shader that
// takes derivatives has whole quads of one triangle, filled up with helpers.
#ifndef RENDER_LANES_H
#define RENDER_LANES_H

#include "render/dispatch.h"

enum {
    QUAD_LANES = 4
};

typedef struct lane {
    uint16_t x;
    uint16_t y; // with LANE_IS_HELPER
    uint32_t triangle;
} lane;

static inline lane make_lane(uint32_t x, uint32_t y, uint32_t triangle, bool is_helper) {
    return (lane){(uint16_t)x, (uint16_t)(y | (is_helper ? LANE_IS_HELPER : 0)), triangle};
}

static inline bool is_helper(lane given) {
    return given.y & LANE_IS_HELPER;
}

// Fills the last workgroup with helpers, and returns the count with them.
static inline uint32_t pad_lanes(lane *lanes, uint32_t count) {
    for (; count % SKINK_WORKGROUP_LANES != 0; count++) {
        lanes[count] = lanes[count - 1];
        lanes[count].y |= LANE_IS_HELPER;
    }
    return count;
}

#endif
