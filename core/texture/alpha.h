// Questions about an image's alpha.
#ifndef SKINK_TEXTURE_ALPHA_H
#define SKINK_TEXTURE_ALPHA_H

#include "base/image.h"

static inline bool is_kept_by_cut_out(const uint8_t *texel) {
    return texel[ALPHA] > UINT8_MAX / 2;
}

static inline bool alpha_is_everywhere(const skink_image *image, uint8_t alpha) {
    for (uint32_t y = 0; y < image->height; y++) {
        const uint8_t *row = pixel_at(image, 0, y);
        uint8_t differences = 0; // a row has no early exit, so that the compiler can vectorise it
        for (size_t x = 0; x < image->width; x++) {
            differences |= row[x * SKINK_PIXEL_BYTES + ALPHA] ^ alpha;
        }
        if (differences) {
            return false;
        }
    }
    return true;
}

#endif
