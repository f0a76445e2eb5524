// The shaded solid scene, for routes that read other pixels than their own. It holds only the bands
// of rows within their reach, in a ring, so that its size is bounded as the radiance buffer's is.
#ifndef RENDER_BACKDROP_H
#define RENDER_BACKDROP_H

#include "gpu/buffer.h"
#include "scene/camera.h"

typedef struct backdrop {
    buffer pixels;
    uint32_t width;
    uint32_t band_rows;
    uint32_t reach_rows; // either side of a band, in whole bands
    uint32_t ring_rows;  // a row's place is its number modulo this
    uint32_t end_row;    // of the bands stored so far
    size_t conditions;
} backdrop;

// It must be freed even if this fails. With no conditions it holds nothing, but can be bound.
bool backdrop_create(const device *gpu, const camera *lens, uint32_t band_rows, size_t conditions,
                     backdrop *made, failure *why);

// The first row of the first band that is in reach of the band at `first_row` and not yet stored.
// Bands are asked for from the top down.
uint32_t backdrop_next_band(const backdrop *behind, uint32_t first_row);

// `radiance` holds a whole band for each condition, `band_pixels` apart.
void backdrop_store(backdrop *behind, uint32_t first_row, const void *radiance, size_t band_pixels);

#endif
