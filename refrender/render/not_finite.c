#include "render/not_finite.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

enum {
    PIXEL_FLOATS = 4
};

// One plain loop, which the compiler vectorises.
static bool all_finite(const float *values, size_t count) {
    int all = 1;
    for (size_t i = 0; i < count; i++) {
        all &= fabsf(values[i]) <= FLT_MAX;
    }
    return all;
}

void count_not_finite(const float *radiance, uint32_t width, uint32_t y, not_finite_pixels *found) {
    if (all_finite(radiance, (size_t)width * PIXEL_FLOATS)) {
        return;
    }
    for (uint32_t x = 0; x < width; x++) {
        if (!all_finite(&radiance[x * PIXEL_FLOATS], PIXEL_FLOATS - 1) && found->count++ == 0) {
            found->x = x;
            found->y = y;
        }
    }
}
