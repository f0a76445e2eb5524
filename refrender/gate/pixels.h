// The pixels of a frame, as every measure and every `where` reads them.
#ifndef GATE_PIXELS_H
#define GATE_PIXELS_H

#include "gate/drawing.h"

typedef struct pixel_source {
    const skink_image *image;
    const double *linear; // by sRGB level
    const float *plane;   // NULL where it is the image that is read
    size_t plane_size;
} pixel_source;

typedef struct pixel_value {
    vector colour; // in sRGB levels from 0 to 255, or a plane's own values
    vector linear;
    bool is_clipped; // a channel is at 98% or more
} pixel_value;

// What a measure reads in its own frame, or in the one that it is against.
pixel_source pixels_of_frame(const drawing *drawn, size_t frame, plane_kind plane);

// One of a single channel is grey. No plane is ever clipped.
static inline pixel_value read_plane_pixel(const pixel_source *source, uint32_t x, uint32_t y) {
    const float *values =
        &source->plane[((size_t)y * source->image->width + x) * source->plane_size];
    vector value = source->plane_size > 1 ? vector_from_floats(values) : splat(*values);
    return (pixel_value){value, value};
}

static inline pixel_value read_pixel(const pixel_source *source, uint32_t x, uint32_t y) {
    if (source->plane) {
        return read_plane_pixel(source, x, y);
    }
    const int least_clipped = 250;
    const uint8_t *rgba = pixel_of(source->image, x, y);
    const double *linear = source->linear;
    return (pixel_value){colour_of(rgba),
                         {linear[rgba[0]], linear[rgba[1]], linear[rgba[2]]},
                         rgba[0] >= least_clipped || rgba[1] >= least_clipped ||
                             rgba[2] >= least_clipped};
}

#endif
