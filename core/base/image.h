// Pixel access, and images that are about to be overwritten.
#ifndef SKINK_BASE_IMAGE_H
#define SKINK_BASE_IMAGE_H

#include "skink/image.h"

enum {
    RED,
    GREEN,
    BLUE,
    ALPHA
};

static inline size_t pixel_count(const skink_image *image) {
    return (size_t)image->width * image->height;
}

static inline uint8_t *pixel_at(const skink_image *image, uint32_t x, uint32_t y) {
    return image->rgba + ((size_t)y * image->width + x) * SKINK_PIXEL_BYTES;
}

// Whether an image of that size may be made.
skink_status skink_check_image_size(const skink_host *host, uint32_t width, uint32_t height,
                                    skink_error *error);

// As skink_image_create, but leaves the pixels unset.
skink_status skink_image_allocate(const skink_host *host, uint32_t width, uint32_t height,
                                  skink_image *image, skink_error *error);

#endif
