// Questions about an image's alpha.
#ifndef SKINK_TEXTURE_ALPHA_H
#define SKINK_TEXTURE_ALPHA_H

#include "base/image.h"

static inline bool alpha_is_everywhere(const skink_image *image, uint8_t alpha) {
    for (size_t i = 0; i < pixel_count(image); i++) {
        if (image->rgba[i * SKINK_PIXEL_BYTES + ALPHA] != alpha) {
            return false;
        }
    }
    return true;
}

#endif
