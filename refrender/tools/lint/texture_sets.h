// A pack's images, in sets of an albedo and its companions.
#ifndef TOOLS_LINT_TEXTURE_SETS_H
#define TOOLS_LINT_TEXTURE_SETS_H

#include "luanti/media.h"

typedef struct texture_set {
    const media_file *files[SKINK_IMAGE_KIND_COUNT]; // NULL for a kind that the pack lacks
    const media_file *game_art;                      // that the set dresses; may be NULL
    bool is_spare; // one image, beside a namesake with another extension
} texture_set;

typedef LIST(texture_set) texture_sets;

texture_sets group_texture_sets(const media_library *library);

// A set's images as they are stored. One that is absent or unreadable is empty.
typedef struct loaded_set {
    const texture_set *set;
    skink_image images[SKINK_IMAGE_KIND_COUNT];
    skink_image game_art;
    bool green_down;
} loaded_set;

#endif
