#include "support/made_images.h"

#include <math.h>
#include <skink/maths.h>
#include <stdlib.h>
#include <string.h>

const skink_host any_size_host = {.limits = {.image_pixels = UINT32_MAX}};

uint32_t seeded_below(uint64_t *seed, uint32_t limit) {
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407); // Knuth's
    return (uint32_t)((*seed >> 32) * limit >> 32);
}

uint8_t *texel_of(const skink_image *image, uint32_t x, uint32_t y) {
    return image->rgba + ((size_t)y * image->width + x) * SKINK_PIXEL_BYTES;
}

skink_image flat_image(uint32_t width, uint32_t height, const uint8_t *texel) {
    skink_image image;
    if (skink_image_create(&any_size_host, width, height, &image, NULL) != SKINK_OK) {
        abort();
    }
    for (size_t i = 0; i < (size_t)width * height; i++) {
        memcpy(image.rgba + i * SKINK_PIXEL_BYTES, texel, SKINK_PIXEL_BYTES);
    }
    return image;
}

skink_image noise_image(uint32_t width, uint32_t height, uint32_t variety, uint64_t *seed) {
    uint8_t values[UINT8_MAX + 1] = {0, UINT8_MAX};
    for (size_t i = 2; i < sizeof values; i++) {
        values[i] = (uint8_t)seeded_below(seed, UINT8_MAX + 1);
    }
    skink_image image = flat_image(width, height, TEXEL(0));
    for (size_t i = 0; i < (size_t)width * height * SKINK_PIXEL_BYTES; i++) {
        image.rgba[i] = values[seeded_below(seed, variety)];
    }
    return image;
}

static uint8_t signed_byte(double value) {
    return (uint8_t)floor(value * 127.5 + 128);
}

skink_image bumps_image(uint32_t side, double depth) {
    const double waves = 2;
    skink_image image = flat_image(side, side, TEXEL(0));
    for (uint32_t y = 0; y < side; y++) {
        for (uint32_t x = 0; x < side; x++) {
            double u = 2 * SKINK_PI * waves * x / side;
            double v = 2 * SKINK_PI * waves * y / side;
            double rise_right = depth * SKINK_PI * waves * cos(u) * sin(v);
            double rise_down = depth * SKINK_PI * waves * sin(u) * cos(v);
            double length = sqrt(rise_right * rise_right + rise_down * rise_down + 1);
            memcpy(texel_of(&image, x, y),
                   TEXEL(signed_byte(-rise_right / length), signed_byte(rise_down / length),
                         UINT8_MAX, signed_byte(sin(u) * sin(v))),
                   SKINK_PIXEL_BYTES);
        }
    }
    return image;
}

bool images_match(const skink_image *a, const skink_image *b) {
    return a->width == b->width && a->height == b->height &&
           memcmp(a->rgba, b->rgba, (size_t)a->width * a->height * SKINK_PIXEL_BYTES) == 0;
}
