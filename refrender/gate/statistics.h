// Running figures over pixels, in sRGB levels from 0 to 255.
#ifndef GATE_STATISTICS_H
#define GATE_STATISTICS_H

#include "support/vector.h"

#include <skink/image.h>

// Zeroed, it is empty. The means of no pixels are NaN.
typedef struct pixel_statistics {
    double count;
    vector sum;
    double luma_square_sum;
} pixel_statistics;

static inline const uint8_t *pixel_of(const skink_image *image, uint32_t x, uint32_t y) {
    return &image->rgba[((size_t)y * image->width + x) * SKINK_PIXEL_BYTES];
}

static inline vector colour_of(const uint8_t *rgba) {
    return (vector){rgba[0], rgba[1], rgba[2]};
}

void count_pixel(pixel_statistics *statistics, vector colour);

// Of the texels that a cut-out would keep.
pixel_statistics albedo_statistics(const skink_image *albedo);

vector mean_colour(const pixel_statistics *statistics);

// Of the whole population.
double luma_deviation(const pixel_statistics *statistics);

#endif
