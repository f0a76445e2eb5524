// A composer over images that a test spells out. Pixels are written 0xRRGGBBAA.
#ifndef TESTS_SUPPORT_COMPOSING_H
#define TESTS_SUPPORT_COMPOSING_H

#include <check.h>
#include <skink/compose.h>

#define NEUTRAL_NORMAL 0x8080FFFFU
#define NEUTRAL_SPECULAR 0x000A00FFU

// Replaces the last media and composer with empty ones. Both arguments may be NULL. The decoder
// reads a `[png` of four bytes as one pixel.
skink_composer *start_composing(const skink_host *host, const skink_composer_options *options);

skink_media *composing_media(void);

// Takes over the image.
void insert_image(const char *name, skink_image_kind kind, skink_image image);

// `count` pixels, repeated until the image is full.
void add_image(const char *name, skink_image_kind kind, uint32_t width, uint32_t height,
               const uint32_t *pixels, size_t count);

#define PIXELS(...)                                                                                \
    (const uint32_t[]){__VA_ARGS__}, sizeof(uint32_t[]){__VA_ARGS__} / sizeof(uint32_t)
#define ADD_ALBEDO(name, w, h, ...) add_image(name, SKINK_IMAGE_ALBEDO, w, h, PIXELS(__VA_ARGS__))
#define ADD_NORMAL(name, w, h, ...) add_image(name, SKINK_IMAGE_NORMAL, w, h, PIXELS(__VA_ARGS__))
#define ADD_SPECULAR(name, w, h, ...)                                                              \
    add_image(name, SKINK_IMAGE_SPECULAR, w, h, PIXELS(__VA_ARGS__))

// Fails the test if the expression does not compose.
const skink_texture *composed_with(const char *expression, uint32_t flags);
const skink_texture *composed(const char *expression);

// Fails the test unless it is refused with that status, and a message that holds `cause`.
skink_error refusal_of(const char *expression, skink_status status, const char *cause);

uint32_t rgba_at(const skink_image *image, uint32_t x, uint32_t y);

// NULL if the image has that size and is `pixels` repeated; otherwise what differs.
const char *image_difference(const skink_image *image, uint32_t width, uint32_t height,
                             const uint32_t *pixels, size_t count);

#define ASSERT_IMAGE(image, w, h, ...)                                                             \
    ck_assert_pstr_eq(image_difference(image, w, h, PIXELS(__VA_ARGS__)), NULL)

#endif
