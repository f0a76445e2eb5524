// Exact comparison of two images of one size.
#ifndef GATE_IMAGE_DIFF_H
#define GATE_IMAGE_DIFF_H

#include <skink/image.h>
#include <stdbool.h>

typedef struct pixel_changes {
    size_t count;
    int largest; // change of any channel, in levels
    bool touches_alpha;
} pixel_changes;

bool have_one_size(const skink_image *a, const skink_image *b);

pixel_changes find_changes(const skink_image *a, const skink_image *b);

// `a` in dim grey, with every changed pixel between red, for the least change, and yellow.
skink_image map_changes(const skink_image *a, const skink_image *b);

#endif
