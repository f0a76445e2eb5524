#include "support/composing.h"

#include "support/made_images.h"

#include <stdio.h>
#include <string.h>

static skink_media *media;
static skink_composer *composer;

static skink_status decode_one_pixel(void *user, const skink_host *host, const uint8_t *bytes,
                                     size_t size, skink_image *image, skink_error *error) {
    (void)user;
    ck_assert_uint_eq(size, SKINK_PIXEL_BYTES);
    return skink_image_copy(host, &(skink_image){1, 1, (uint8_t *)bytes}, image, error);
}

skink_composer *start_composing(const skink_host *host, const skink_composer_options *options) {
    skink_composer_free(composer);
    skink_media_free(media);
    skink_composer_options chosen = options ? *options : (skink_composer_options){0};
    chosen.decode = decode_one_pixel;
    ck_assert_int_eq(skink_media_create(NULL, NULL, &media, NULL), SKINK_OK);
    ck_assert_int_eq(skink_composer_create(host, media, &chosen, &composer, NULL), SKINK_OK);
    return composer;
}

skink_media *composing_media(void) {
    return media;
}

void insert_image(const char *name, skink_image_kind kind, skink_image image) {
    skink_media_key key = {name, kind};
    ck_assert_int_eq(skink_media_insert(media, &key, &(skink_media_file){image}, NULL), SKINK_OK);
}

void add_image(const char *name, skink_image_kind kind, uint32_t width, uint32_t height,
               const uint32_t *pixels, size_t count) {
    skink_image image = flat_image(width, height, TEXEL(0));
    for (size_t i = 0; i < (size_t)width * height * SKINK_PIXEL_BYTES; i++) {
        uint32_t rgba = pixels[i / SKINK_PIXEL_BYTES % count];
        image.rgba[i] = (uint8_t)(rgba >> (24 - 8 * (i % SKINK_PIXEL_BYTES)));
    }
    insert_image(name, kind, image);
}

const skink_texture *composed_with(const char *expression, uint32_t flags) {
    const skink_texture *texture = NULL;
    skink_error error = {0};
    skink_status status = skink_compose(composer, expression, flags, &texture, &error);
    ck_assert_msg(status == SKINK_OK, "%.300s: %s", expression, error.message);
    return texture;
}

const skink_texture *composed(const char *expression) {
    return composed_with(expression, 0);
}

skink_error refusal_of(const char *expression, skink_status status, const char *cause) {
    const skink_texture *texture = NULL;
    skink_error error = {0};
    skink_status given = skink_compose(composer, expression, 0, &texture, &error);
    ck_assert_msg(given == status && error.status == status && strstr(error.message, cause),
                  "%.300s gave %d: %s", expression, given, error.message);
    ck_assert_ptr_null(texture);
    return error;
}

uint32_t rgba_at(const skink_image *image, uint32_t x, uint32_t y) {
    const uint8_t *at = texel_of(image, x, y);
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

const char *image_difference(const skink_image *image, uint32_t width, uint32_t height,
                             const uint32_t *pixels, size_t count) {
    static char text[80];
    if (!image) {
        return "there is no image";
    }
    if (image->width != width || image->height != height) {
        snprintf(text, sizeof text, "the size is %ux%u", image->width, image->height);
        return text;
    }
    for (uint32_t i = 0; i < width * height; i++) {
        uint32_t found = rgba_at(image, i % width, i / width);
        if (found != pixels[i % count]) {
            snprintf(text, sizeof text, "%u,%u is %08X, not %08X", i % width, i / width, found,
                     pixels[i % count]);
            return text;
        }
    }
    return NULL;
}
