// Image files. Every failure names the path.
#ifndef ASSETS_IMAGE_FILE_H
#define ASSETS_IMAGE_FILE_H

#include "support/failure.h"

#include <skink/image.h>

typedef enum image_meaning {
    IMAGE_AS_DATA,   // the stored bytes, whatever the file says of its gamma
    IMAGE_AS_COLOUR, // corrected for gamma as Luanti does
} image_meaning;

// PNG, JPEG or TGA. Release the image with skink_image_free(NULL, image).
bool image_read_file(const char *path, image_meaning meaning, skink_image *image, failure *why);

// The same from memory, in the form that the core's callbacks have. The size is checked against
// the host's limits before any pixel is decoded.
skink_status image_decode(const skink_host *host, const void *bytes, size_t size,
                          image_meaning meaning, skink_image *image, skink_error *error);

typedef enum png_effort {
    PNG_QUICK, // for frames that are looked at once
    PNG_SMALL, // for frames that are kept
} png_effort;

// Refuses a path whose extension promises another kind of image.
bool check_png_name(const char *path, failure *why);

// Leaves out the alpha channel of an opaque image. May run on several threads at once.
bool png_write_file(const char *path, const skink_image *image, png_effort effort, failure *why);

// The same file's bytes. Release them with free().
uint8_t *png_encode(const skink_image *image, png_effort effort, size_t *file_size);

#endif
