// Images made up for tests. Release each with skink_image_free(NULL, &image).
#ifndef TESTS_SUPPORT_MADE_IMAGES_H
#define TESTS_SUPPORT_MADE_IMAGES_H

#include <skink/image.h>

#define TEXEL(...) ((const uint8_t[SKINK_PIXEL_BYTES]){__VA_ARGS__})

// The default host, without its limit on an image's pixels.
extern const skink_host any_size_host;

// A number below `limit`. The same seed gives the same numbers everywhere.
uint32_t seeded_below(uint64_t *seed, uint32_t limit);

uint8_t *texel_of(const skink_image *image, uint32_t x, uint32_t y);

skink_image flat_image(uint32_t width, uint32_t height, const uint8_t *texel);

// Each channel draws from `variety` values, of which the first two are 0 and 255.
skink_image noise_image(uint32_t width, uint32_t height, uint32_t variety, uint64_t *seed);

// An `_n`, green up, of smooth bumps whose normals are those of a field `depth` widths deep.
skink_image bumps_image(uint32_t side, double depth);

bool images_match(const skink_image *a, const skink_image *b);

#endif
