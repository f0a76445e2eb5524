// A drawn frame: its 8-bit image, and any of the float planes that the image was made from.
#ifndef RENDER_PLANES_H
#define RENDER_PLANES_H

#include "support/output.h"
#include "support/plane_kinds.h"

#include <skink/image.h>

#define OPAQUE_PIXEL 0xFF000000U // its alpha, where its bytes are read as a word

// The pixels that were NaN or infinite before they were rounded to bytes.
typedef struct not_finite_pixels {
    size_t count;
    uint32_t x; // of the first
    uint32_t y;
} not_finite_pixels;

// Of a path-traced frame's radiance. Zeroed for any other.
typedef struct trace_figures {
    uint32_t samples; // of each pixel
    double mean_luma;
    double pixel_error; // the root mean square of the standard errors of the pixels' luma; NaN from
                        // one sample
    // The same, with each as a share of its pixel's luma, or of the mean where that is greater. So
    // a few glints of the sun do not swamp it.
    double relative_error;
} trace_figures;

typedef struct drawn_frame {
    skink_image image;
    float *planes[PLANE_COUNT]; // NULL for those not asked for
    not_finite_pixels not_finite;
    trace_figures trace;
    uint32_t supersample; // that it was drawn with
    double exposure;      // that it was toned with
} drawn_frame;

// Each plane starts with what a pixel of the sky has.
drawn_frame make_frame(uint32_t width, uint32_t height, plane_set planes);

// Any but the radiance.
bool has_surface_planes(const drawn_frame *drawn);

// Frees the others.
void keep_planes(drawn_frame *drawn, plane_set planes);
void frame_free(drawn_frame *drawn);

// Copies a row of pixels as tone.comp and post.comp write them, and counts those that they marked.
void store_row(drawn_frame *drawn, uint32_t y, const uint32_t *pixels, bool keeps_alpha);

// The PNG's path, with .exr for its extension. Release it with free().
char *planes_path_for(const char *png_path);

// An OpenEXR file of every plane.
bool stage_planes(output_set *set, const char *path, const drawn_frame *drawn, failure *why);

#endif
