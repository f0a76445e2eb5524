// The encoding of a normal's x and y in an `_n` texel.
#ifndef SKINK_TEXTURE_NORMAL_MAP_H
#define SKINK_TEXTURE_NORMAL_MAP_H

#include "skink/base.h"

enum {
    NORMAL_UNIT = 255, // the length of a normal, in the units of normal_component()
    FLAT_NORMAL_BYTE = 128,
};

// Odd, from -255 to 255: no byte is exactly zero.
static inline int32_t normal_component(uint8_t byte) {
    return 2 * byte - NORMAL_UNIT;
}

// The square of z, which the texel leaves out. 0 where x and y are too long for a unit normal.
static inline int32_t normal_z_squared(int32_t x, int32_t y) {
    int32_t rest = NORMAL_UNIT * NORMAL_UNIT - x * x - y * y;
    return rest > 0 ? rest : 0;
}

#endif
