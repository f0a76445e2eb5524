// Visiting the set bits of a mask.
#ifndef SKINK_LIGHT_BITS_H
#define SKINK_LIGHT_BITS_H

#include <stdint.h>

// `bits` must not be 0.
static inline int lowest_bit(uint32_t bits) {
#if defined(__GNUC__)
    return __builtin_ctz(bits);
#else
    int index = 0;
    while (!(bits >> index & 1)) {
        index++;
    }
    return index;
#endif
}

#endif
