// Neighbouring pixels with the very same radiance, such as a plain backdrop's, are toned once.
#ifndef RENDER_PIXEL_RUNS_H
#define RENDER_PIXEL_RUNS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct radiance_texel {
    uint32_t colour[3]; // the bits of floats
    float range;
} radiance_texel;

// Moves the first pixel of each run to the front, marks those in `starts`, and counts them.
size_t pack_runs(radiance_texel *pixels, size_t count, bool *starts);

// Takes a word for each run, and leaves one for each pixel.
void unpack_runs(uint32_t *words, size_t run_count, const bool *starts, size_t count);

#endif
