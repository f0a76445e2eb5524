// Succeeds if the library draws a texture expression.
#include <skink/skink.h>
#include <stdlib.h>

int main(void) {
    skink_media *media = NULL;
    skink_composer *composer = NULL;
    const skink_texture *texture = NULL;
    bool is_blue =
        skink_media_create(NULL, NULL, &media, NULL) == SKINK_OK &&
        skink_composer_create(NULL, media, NULL, &composer, NULL) == SKINK_OK &&
        skink_compose(composer, "[fill:4x4:yellow^[invert:rgb", 0, &texture, NULL) == SKINK_OK &&
        texture->albedo->rgba[0] == 0 && texture->albedo->rgba[2] == UINT8_MAX;
    skink_composer_free(composer);
    skink_media_free(media);
    return is_blue ? EXIT_SUCCESS : EXIT_FAILURE;
}
