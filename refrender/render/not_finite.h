// The pixels whose radiance is NaN or infinite, which tone mapping would turn black or white.
#ifndef RENDER_NOT_FINITE_H
#define RENDER_NOT_FINITE_H

#include <stddef.h>
#include <stdint.h>

typedef struct not_finite_pixels {
    size_t count;
    uint32_t x; // of the first
    uint32_t y;
} not_finite_pixels;

// Adds those of one row, which has four floats a pixel. The fourth is no part of the colour.
void count_not_finite(const float *radiance, uint32_t width, uint32_t y, not_finite_pixels *found);

#endif
