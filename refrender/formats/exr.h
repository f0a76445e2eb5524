// OpenEXR files of 32-bit floats.
#ifndef FORMATS_EXR_H
#define FORMATS_EXR_H

#include "support/output.h"

#include <stdint.h>

typedef struct exr_channel {
    const char *name;
    const float *values;
    uint32_t stride; // in floats, from one pixel to the next
} exr_channel;

typedef struct exr_image {
    uint32_t width;
    uint32_t height;
    const exr_channel *channels;
    size_t channel_count;
} exr_image;

// One that Skink wrote.
extern const output_kind exr_output;

// Compressed without loss.
bool exr_stage_file(output_set *set, const char *path, const exr_image *image, failure *why);

#endif
