// An image with every bit that its file holds, for comparing.
#ifndef FORMATS_DEEP_IMAGE_H
#define FORMATS_DEEP_IMAGE_H

#include "support/failure.h"

#include <skink/image.h>

enum {
    STEPS_PER_LEVEL = UINT16_MAX / UINT8_MAX // the 8-bit level v is the 16-bit sample 257 v
};

// An 8-bit image is `(deep_image){image}`.
typedef struct deep_image {
    skink_image image; // each sample's nearest level
    uint16_t *samples; // in the same order; NULL unless the file has 16 bits
} deep_image;

// As image_read_file() with IMAGE_AS_DATA.
bool deep_image_read_file(const char *path, deep_image *deep, failure *why);

void deep_image_free(deep_image *deep);

#endif
