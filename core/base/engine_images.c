#include "base/engine_images.h"

#include <string.h>

const char *skink_engine_image_advice(const char *name) {
    static const char *const names[] = {
        "air.png",
        "bubble.png",
        CRACK_STRIP,
        "heart.png",
        "ignore.png",
        "logo.png",
        "no_texture.png",
        "no_texture_airlike.png",
        "player.png",
        "player_back.png",
        "unknown_item.png",
        "unknown_node.png",
        "unknown_object.png",
        "wieldhand.png",
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strcmp(name, names[i]) == 0) {
            return "it is the engine's: add Luanti's textures/base/pack to the media";
        }
    }
    return NULL;
}
