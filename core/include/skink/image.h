// Images: 8-bit RGBA with straight alpha, top row first, no padding.
//
// Ownership: an image that a call makes is the caller's, to free with the same host. One that is
//   only read may point at any memory.
// Threads: any, on different outputs.
// Errors: a side of 0 is INPUT, and a size past the host's limits LIMIT.
#ifndef SKINK_IMAGE_H
#define SKINK_IMAGE_H

#include "skink/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SKINK_PIXEL_BYTES = 4
};

typedef struct skink_image {
    uint32_t width;
    uint32_t height;
    uint8_t *rgba;
} skink_image;

// What an image's bytes mean. Only an albedo is colour: the two LabPBR companions are data, to
// which no gamma or colour profile may ever be applied.
typedef enum skink_image_kind {
    SKINK_IMAGE_ALBEDO = 0,
    SKINK_IMAGE_NORMAL,   // `_n`: normal x and y (green up), occlusion, height
    SKINK_IMAGE_SPECULAR, // `_s`: smoothness, F0 or metal, porosity or scattering, emission
    SKINK_IMAGE_KIND_COUNT
} skink_image_kind;

// Makes an image of transparent black. A side of 0, or a size past the host's limits, fails.
SKINK_API skink_status skink_image_create(const skink_host *host, uint32_t width, uint32_t height,
                                          skink_image *image, skink_error *error);

SKINK_API skink_status skink_image_copy(const skink_host *host, const skink_image *source,
                                        skink_image *copy, skink_error *error);

// Leaves the image empty. Freeing an empty image does nothing.
SKINK_API void skink_image_free(const skink_host *host, skink_image *image);

#ifdef __cplusplus
}
#endif
#endif
