// An image's .mcmeta. Whatever it says, the image becomes a strip of whole frames.
#include "fuzz/support.h"
#include "luanti/minecraft_animation.h"

#include <string.h>

enum {
    WIDTH = 4,
    HEIGHT = 24
};

bool try_input(const uint8_t *bytes, size_t size) {
    media_file file = {.path = "water.png", .relative_path = "water.png", .name = "water.png"};
    const char *path = serve_as_file("water.png.mcmeta", bytes, size);
    skink_image image;
    REQUIRE(skink_image_create(NULL, WIDTH, HEIGHT, &image, NULL) == SKINK_OK);
    memset(image.rgba, 1, (size_t)WIDTH * HEIGHT * SKINK_PIXEL_BYTES);
    failure why = {0};
    bool ok = play_as_minecraft(NULL, &file, 0, &image, &why) || refused(&why, path);
    REQUIRE(WIDTH % image.width == 0 && image.height <= TALLEST_STRIP);
    for (size_t i = 0; i < (size_t)image.width * image.height * SKINK_PIXEL_BYTES; i++) {
        REQUIRE(image.rgba[i] == 1);
    }
    skink_image_free(NULL, &image);
    return ok;
}
