// From radiance to the bytes of a frame: exposure, ACES, sRGB, contrast and saturation.
#ifndef RENDER_TONEMAP_H
#define RENDER_TONEMAP_H

#include "scene/settings.h"

#include <stdint.h>

enum {
    SRGB_CURVE_STEPS = 1024
};

typedef struct tonemap {
    float exposure;
    float aces_share;
    float per_white;
    float contrast;
    float saturation;
    // Indexed by the square root of a linear value, which makes the curve nearly straight.
    float srgb_curve[SRGB_CURVE_STEPS + 2];
} tonemap;

void tonemap_init(const settings *values, tonemap *map);

// Four floats a pixel in, four bytes out. The result is opaque.
void tonemap_pixels(const tonemap *map, const float *radiance, size_t count, uint8_t *rgba);

#endif
