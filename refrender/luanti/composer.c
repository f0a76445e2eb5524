#include "luanti/composer.h"

#include "formats/image_file.h"

#include <string.h>

enum {
    LONGEST_QUOTE_BYTES = 200
};

skink_status decode_inline_image(void *user, const skink_host *host, const uint8_t *bytes,
                                 size_t size, skink_image *image, skink_error *error) {
    (void)user;
    return image_decode(host, bytes, size, IMAGE_AS_COLOUR, image, error);
}

skink_composer *composer_open(media_library *library, const skink_composer_options *options,
                              failure *why) {
    skink_composer_options chosen = options ? *options : (skink_composer_options){0};
    chosen.decode = decode_inline_image;
    skink_composer *composer = NULL;
    skink_error error;
    if (skink_composer_create(NULL, media_store(library), &chosen, &composer, &error) != SKINK_OK) {
        describe_failure(why, EXIT_BAD_INPUT, "%s", error.message);
    }
    return composer;
}

const skink_texture *compose_texture(skink_composer *composer, const char *expression,
                                     uint32_t flags, failure *why) {
    const skink_texture *texture = NULL;
    skink_error error;
    if (skink_compose(composer, expression, flags, &texture, &error) != SKINK_OK) {
        describe_failure(why, EXIT_BAD_INPUT, "texture '%.*s%s': %s", LONGEST_QUOTE_BYTES,
                         expression, strlen(expression) > LONGEST_QUOTE_BYTES ? "..." : "",
                         error.message);
    }
    return texture;
}
