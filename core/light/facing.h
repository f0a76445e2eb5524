// All that the sampler and the tracer take from a normal.
#ifndef SKINK_LIGHT_FACING_H
#define SKINK_LIGHT_FACING_H

#include "light/walk.h"

#include <string.h>

enum {
    NO_AXIS = -1
};

typedef struct facing {
    uint32_t normal_bits[3]; // as it was given
    int32_t to_start[3];     // from a point to where its rays start, in FINE_UNITS
    int32_t to_light[3];     // and to where its light is taken
    int32_t axis;            // that the normal lies along, or NO_AXIS
    trace_shape shape;       // the normal's part
} facing;

// A normal that has no direction points up.
void skink_facing_set(facing *side, const float normal[3]);

// The vertices of one face come together, so the last normal is usually the next.
static inline const facing *facing_for(facing *last, const float normal[3]) {
    uint32_t differences = 0;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t bits;
        memcpy(&bits, &normal[axis], sizeof bits);
        differences |= bits ^ last->normal_bits[axis];
    }
    if (differences) {
        skink_facing_set(last, normal);
    }
    return last;
}

#endif
