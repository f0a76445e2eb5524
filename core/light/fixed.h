// Positions in fixed point. Every rounding here treats a value and its mirror image alike.
#ifndef SKINK_LIGHT_FIXED_H
#define SKINK_LIGHT_FIXED_H

#include <stdint.h>

// A position is first rounded to this part of a cell. That is coarser than a float's error inside
// a block, so a vertex that is meant to lie on a boundary does.
enum {
    FINE_SHIFT = 10,
    FINE_UNITS = 1 << FINE_SHIFT,
};

_Static_assert(-1 >> 1 == -1, "shifts round down");

// Halves go to the even side. Adding the constant pushes the fraction out of a double, without a
// call into libm.
static inline int32_t nearest(double value) {
    const double whole_numbers_only = 0x1.8p52;
    double shifted = value + whole_numbers_only;
    return (int32_t)(shifted - whole_numbers_only);
}

static inline int32_t fine_floor(int32_t fine) {
    return fine >> FINE_SHIFT;
}

static inline int32_t fine_ceiling(int32_t fine) {
    return fine_floor(fine + FINE_UNITS - 1);
}

#endif
