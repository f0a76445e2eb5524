#include "base/image.h"

#include "base/error.h"
#include "base/memory.h"

#include <inttypes.h>
#include <string.h>

#define AN_IMAGE_OF "an image of %" PRIu32 "x%" PRIu32

skink_status skink_check_image_size(const skink_host *host, uint32_t width, uint32_t height,
                                    skink_error *error) {
    skink_limits limits = skink_host_limits(host);
    if (width == 0 || height == 0) {
        return SKINK_FAIL(error, SKINK_ERROR_INPUT, AN_IMAGE_OF " is empty", width, height);
    }
    if (width > limits.image_side || height > limits.image_side) {
        return SKINK_FAIL(error, SKINK_ERROR_LIMIT,
                          AN_IMAGE_OF " is past the limit of %" PRIu32 " pixels a side", width,
                          height, limits.image_side);
    }
    if ((uint64_t)width * height > limits.image_pixels) {
        return SKINK_FAIL(error, SKINK_ERROR_LIMIT,
                          AN_IMAGE_OF " is past the limit of %" PRIu64 " pixels", width, height,
                          limits.image_pixels);
    }
    return SKINK_OK;
}

static skink_status make_image(const skink_host *host, uint32_t width, uint32_t height,
                               bool is_zeroed, skink_image *image, skink_error *error) {
    *image = (skink_image){0};
    skink_status status = skink_check_image_size(host, width, height, error);
    if (status != SKINK_OK) {
        return status;
    }
    uint8_t *rgba = (is_zeroed ? skink_allocate_zeroed : skink_allocate)(
        host, (size_t)width * height, SKINK_PIXEL_BYTES, error);
    if (!rgba) {
        return SKINK_ERROR_MEMORY;
    }
    *image = (skink_image){width, height, rgba};
    return SKINK_OK;
}

skink_status skink_image_allocate(const skink_host *host, uint32_t width, uint32_t height,
                                  skink_image *image, skink_error *error) {
    return make_image(host, width, height, false, image, error);
}

skink_status skink_image_create(const skink_host *host, uint32_t width, uint32_t height,
                                skink_image *image, skink_error *error) {
    return make_image(host, width, height, true, image, error);
}

skink_status skink_image_copy(const skink_host *host, const skink_image *source, skink_image *copy,
                              skink_error *error) {
    skink_status status = skink_image_allocate(host, source->width, source->height, copy, error);
    if (status == SKINK_OK) {
        memcpy(copy->rgba, source->rgba, pixel_count(source) * SKINK_PIXEL_BYTES);
    }
    return status;
}

void skink_image_free(const skink_host *host, skink_image *image) {
    skink_release(host, image->rgba);
    *image = (skink_image){0};
}
