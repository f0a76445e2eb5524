// All that the sampler and the tracer take from a normal.
#ifndef SKINK_LIGHT_FACING_H
#define SKINK_LIGHT_FACING_H

#include "light/walk.h"

#include <string.h>

enum {
    FACING_SLOT_BITS = 8,
};

typedef struct facing {
    uint32_t normal_bits[3]; // as it was given
    int32_t to_start[3];     // from a point to where its rays start, in FINE_UNITS
    int32_t to_light[3];     // and to where its light is taken
    uint8_t axes[3];         // first the one that the normal lies along, if there is one
    // All ones for the layer of nodes across that axis which the normal faces.
    uint64_t lower_is_front;
    uint64_t upper_is_front;
    trace_shape shape; // the normal's part
} facing;

// A normal that has no direction points up.
void skink_facing_set(facing *side, const float normal[3]);

// Few normals are in use at a time.
typedef struct facing_cache {
    facing slots[1 << FACING_SLOT_BITS];
} facing_cache;

void skink_facings_clear(facing_cache *cache);

// It lasts until the next call.
static inline const facing *facing_for(facing_cache *cache, const float normal[3]) {
    uint32_t bits[3];
    uint32_t hash = 0;
    for (int axis = 0; axis < 3; axis++) {
        memcpy(&bits[axis], &normal[axis], sizeof *bits);
        hash = (hash + (bits[axis] ^ bits[axis] >> 16)) * UINT32_C(0x9E3779B1);
    }
    facing *side = &cache->slots[hash >> (32 - FACING_SLOT_BITS)];
    const uint32_t *known = side->normal_bits;
    if ((bits[0] ^ known[0]) | (bits[1] ^ known[1]) | (bits[2] ^ known[2])) {
        skink_facing_set(side, normal);
    }
    return side;
}

#endif
