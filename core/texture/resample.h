// What the plain and vector filters share, so that they give the same bytes.
#ifndef SKINK_TEXTURE_RESAMPLE_H
#define SKINK_TEXTURE_RESAMPLE_H

#include "skink/resample.h"

enum {
    ART_TEXELS_PER_NODE = 16,
    // A normal's z is summed as an integer, which no order of addition can change, in steps this
    // much finer than those of x and y.
    NORMAL_Z_STEPS = 16,
};

// Fills the leftmost columns of `result` by a vector path, and returns how many: 0 if the
// processor or the sizes have none.
uint32_t skink_reduce_columns(const skink_image *source, skink_image_kind kind,
                              skink_image *result);

#endif
