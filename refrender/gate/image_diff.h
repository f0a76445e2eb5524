// Exact comparison of two images of one size.
#ifndef GATE_IMAGE_DIFF_H
#define GATE_IMAGE_DIFF_H

#include "formats/deep_image.h"

typedef struct pixel_changes {
    size_t count;
    int largest; // change of any channel, of 65535
    bool touches_alpha;
} pixel_changes;

bool have_one_size(const skink_image *a, const skink_image *b);
bool either_is_deep(const deep_image *a, const deep_image *b);

// A change of 65535 as one of 255. It is rounded up, so that 0 means none.
int change_in_levels(int change);

pixel_changes find_changes(const skink_image *a, const skink_image *b);
pixel_changes find_deep_changes(const deep_image *a, const deep_image *b);

// `a` in dim grey, with every changed pixel between red, for the least change, and yellow.
skink_image map_changes(const skink_image *a, const skink_image *b);
skink_image map_deep_changes(const deep_image *a, const deep_image *b);

// Paints on `map` what a measure of 8-bit colour misses: cyan where alpha changed, and teal where
// the change is less than a level.
void mark_hidden_changes(const deep_image *a, const deep_image *b, skink_image *map);

#endif
