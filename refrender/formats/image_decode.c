#include "formats/image_file.h"

#include "formats/deep_image.h"
#include "formats/png_file.h"
#include "formats/tga.h"
#include "support/files.h"
#include "support/memory.h"
#include "support/parallel.h"

#include <limits.h>
#include <math.h>
#include <skink/maths.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

#define BMP_SIGNATURE "BM"
#define SCREEN_GAMMA 2.2
#define NEGLIGIBLE_GAMMA 0.05 // libpng's threshold, and so Luanti's

enum {
    JPEG_MARKER = 0xFF,
    JPEG_START_OF_SCAN = 0xDA,
    JPEG_FIRST_METADATA = 0xE0,
    MAX_JPEG_SCANS = 64, // a progressive one has about ten
};

static skink_status create_image(const skink_host *host, uint32_t width, uint32_t height,
                                 skink_image *image, skink_error *error) {
    wait_if_large((size_t)width * height * SKINK_PIXEL_BYTES);
    return skink_image_create(host, width, height, image, error);
}

static skink_status refuse(skink_error *error, const char *what, const char *cause) {
    if (error) {
        *error = (skink_error){.status = SKINK_ERROR_INPUT};
        snprintf(error->message, sizeof error->message, "%s: %s", what, cause);
    }
    return SKINK_ERROR_INPUT;
}

static void correct_gamma(const png_file *png, skink_image *image) {
    if (png->is_srgb || png->gamma == 0 ||
        fabs(SCREEN_GAMMA * png->gamma - 1) <= NEGLIGIBLE_GAMMA) {
        return;
    }
    uint8_t corrected[UINT8_MAX + 1];
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        double unit = skink_pow((double)byte / UINT8_MAX, 1 / (SCREEN_GAMMA * png->gamma));
        corrected[byte] = (uint8_t)floor(UINT8_MAX * unit + 0.5);
    }
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        uint8_t *texel = image->rgba + i * SKINK_PIXEL_BYTES;
        for (int colour = 0; colour < 3; colour++) {
            texel[colour] = corrected[texel[colour]];
        }
    }
}

static skink_status read_png(const skink_host *host, const png_file *png, skink_image *image,
                             uint16_t **samples, skink_error *error) {
    skink_status status = create_image(host, png->width, png->height, image, error);
    if (status != SKINK_OK) {
        return status;
    }
    if (samples && png->depth == PNG_DEEP_BITS) {
        *samples = allocate((size_t)png->width * png->height * SKINK_PIXEL_BYTES, sizeof **samples);
    }
    const char *fault = png_read_pixels(png, image, samples ? *samples : NULL);
    if (fault) {
        skink_image_free(host, image);
    }
    return fault ? refuse(error, "broken PNG", fault) : SKINK_OK;
}

static skink_status decode_png(const skink_host *host, const void *bytes, size_t size,
                               image_meaning meaning, skink_image *image, uint16_t **samples,
                               skink_error *error) {
    png_file png;
    const char *fault = png_open(bytes, size, &png);
    skink_status status =
        fault ? refuse(error, "broken PNG", fault) : read_png(host, &png, image, samples, error);
    if (status == SKINK_OK && meaning == IMAGE_AS_COLOUR) {
        correct_gamma(&png, image);
    }
    png_close(&png);
    return status;
}

static skink_status decode_with_stb(const skink_host *host, const uint8_t *bytes, size_t size,
                                    const char *complaint, skink_image *image, skink_error *error) {
    int length = size < INT_MAX ? (int)size : INT_MAX;
    int width = 0;
    int height = 0;
    if (!stbi_info_from_memory(bytes, length, &width, &height, NULL)) {
        return refuse(error, complaint, "its header cannot be read");
    }
    skink_status status = create_image(host, (uint32_t)width, (uint32_t)height, image, error);
    if (status != SKINK_OK) {
        return status;
    }
    uint8_t *rgba = stbi_load_from_memory(bytes, length, &width, &height, NULL, SKINK_PIXEL_BYTES);
    if (!rgba) {
        skink_image_free(host, image);
        return refuse(error, complaint, stbi_failure_reason());
    }
    memcpy(image->rgba, rgba, (size_t)image->width * image->height * SKINK_PIXEL_BYTES);
    stbi_image_free(rgba);
    return SKINK_OK;
}

static bool is_jpeg(const uint8_t *bytes, size_t size) {
    return size >= 2 && bytes[0] == 0xFF && bytes[1] == 0xD8;
}

// Each scan passes over the whole image, however few bytes it has.
static size_t count_jpeg_scans(const uint8_t *bytes, size_t size) {
    static const uint8_t scan[] = {JPEG_MARKER, JPEG_START_OF_SCAN};
    size_t at = 2;
    // Past the first metadata, which may hold any bytes. A marker and a length begin each segment.
    while (at + 4 <= size && bytes[at] == JPEG_MARKER && bytes[at + 1] >= JPEG_FIRST_METADATA &&
           bytes[at + 1] != JPEG_MARKER) {
        at += 2 + ((size_t)bytes[at + 2] << CHAR_BIT | bytes[at + 3]);
    }
    size_t count = 0;
    for (; at + sizeof scan <= size; at++) {
        count += memcmp(bytes + at, scan, sizeof scan) == 0;
    }
    return count;
}

static skink_status decode_jpeg(const skink_host *host, const uint8_t *bytes, size_t size,
                                skink_image *image, skink_error *error) {
    if (count_jpeg_scans(bytes, size) <= MAX_JPEG_SCANS) {
        return decode_with_stb(host, bytes, size, "broken JPEG", image, error);
    }
    if (error) {
        *error = (skink_error){.status = SKINK_ERROR_LIMIT};
        snprintf(error->message, sizeof error->message, "past the limit of %d scans for a JPEG",
                 MAX_JPEG_SCANS);
    }
    return SKINK_ERROR_LIMIT;
}

// stb does not notice a BMP that ends early, and makes up the rest.
static skink_status decode_bmp(const skink_host *host, const uint8_t *bytes, size_t size,
                               skink_image *image, skink_error *error) {
    byte_reader header = {bytes, size};
    take_bytes(&header, strlen(BMP_SIGNATURE));
    return take_word(&header) <= size
               ? decode_with_stb(host, bytes, size, "broken BMP", image, error)
               : refuse(error, "broken BMP", "the file ends early");
}

static skink_status decode_tga(const skink_host *host, tga_file *tga, skink_image *image,
                               skink_error *error) {
    const char *fault = tga_fault(tga);
    if (fault) {
        return refuse(error, "broken TGA", fault);
    }
    skink_status status = create_image(host, tga->width, tga->height, image, error);
    if (status == SKINK_OK && !tga_read_pixels(tga, image)) {
        skink_image_free(host, image);
        return refuse(error, "broken TGA", TGA_ENDS_EARLY);
    }
    return status;
}

// Unless `samples` is NULL it receives those of a 16-bit PNG, to free even after a failure.
static skink_status decode(const skink_host *host, const void *bytes, size_t size,
                           image_meaning meaning, skink_image *image, uint16_t **samples,
                           skink_error *error) {
    *image = (skink_image){0};
    if (is_png(bytes, size)) {
        return decode_png(host, bytes, size, meaning, image, samples, error);
    }
    if (is_jpeg(bytes, size)) {
        return decode_jpeg(host, bytes, size, image, error);
    }
    if (size >= strlen(BMP_SIGNATURE) && memcmp(bytes, BMP_SIGNATURE, strlen(BMP_SIGNATURE)) == 0) {
        return decode_bmp(host, bytes, size, image, error);
    }
    tga_file tga;
    if (tga_open(bytes, size, &tga)) {
        return decode_tga(host, &tga, image, error);
    }
    return refuse(error, "not an image",
                  size > 0 ? "expected PNG, JPEG, TGA or BMP" : "it is empty");
}

skink_status image_decode(const skink_host *host, const void *bytes, size_t size,
                          image_meaning meaning, skink_image *image, skink_error *error) {
    return decode(host, bytes, size, meaning, image, NULL, error);
}

static bool decode_file(const char *path, image_meaning meaning, skink_image *image,
                        uint16_t **samples, failure *why) {
    *image = (skink_image){0};
    size_t size = 0;
    char *bytes = read_file(path, &size, why);
    if (!bytes) {
        return false;
    }
    skink_error error;
    skink_status status = decode(NULL, bytes, size, meaning, image, samples, &error);
    free(bytes);
    return status == SKINK_OK || FAIL(why, "%s: %s", path, error.message);
}

bool image_read_file(const char *path, image_meaning meaning, skink_image *image, failure *why) {
    return decode_file(path, meaning, image, NULL, why);
}

bool deep_image_read_file(const char *path, deep_image *deep, failure *why) {
    *deep = (deep_image){0};
    bool ok = decode_file(path, IMAGE_AS_DATA, &deep->image, &deep->samples, why);
    if (!ok) {
        deep_image_free(deep);
    }
    return ok;
}

void deep_image_free(deep_image *deep) {
    skink_image_free(NULL, &deep->image);
    free(deep->samples);
    deep->samples = NULL;
}
