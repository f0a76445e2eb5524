// Visiting the set bits of a mask.
#ifndef SKINK_BASE_BITS_H
#define SKINK_BASE_BITS_H

#include <stdint.h>

// `bits` must not be 0.
static inline int lowest_bit(uint64_t bits) {
#if defined(__GNUC__)
    return __builtin_ctzll(bits);
#else
    int index = 0;
    while (!(bits >> index & 1)) {
        index++;
    }
    return index;
#endif
}

// The lowest of `bits`, and those that follow it without a gap and are in `joining` too.
static inline uint64_t first_run(uint64_t bits, uint64_t joining) {
    uint64_t first = bits & (~bits + 1);
    uint64_t chain = (bits & joining) | first;
    return chain & ~(chain + first);
}

#endif
