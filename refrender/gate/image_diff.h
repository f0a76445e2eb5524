// Exact comparison of two images of one size.
#ifndef GATE_IMAGE_DIFF_H
#define GATE_IMAGE_DIFF_H

#include <skink/image.h>

size_t count_changed_pixels(const skink_image *a, const skink_image *b);

// `a` in dim grey, with every changed pixel between red, for the least change, and yellow.
skink_image map_changes(const skink_image *a, const skink_image *b);

#endif
