// A pack's images, in sets of an albedo and its companions.
#ifndef TOOLS_LINT_TEXTURE_SETS_H
#define TOOLS_LINT_TEXTURE_SETS_H

#include "luanti/media.h"
#include "luanti/texture_uses.h"

#include <skink/class.h>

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
    bool has_nodes;
    const texture_use *use; // of the game's art; NULL if no node is known to show it
    skink_class material_class;
} loaded_set;

// Of any of its files.
const char *name_of_set(const texture_set *set);

// Of a Minecraft pack, only the blocks may.
bool may_be_tile(const texture_set *set);

// Whether a map's texel of that index counts. Editors leave anything at all under a transparent
// texel. The second also passes over one that is all zero.
bool albedo_shows(const loaded_set *loaded, const skink_image *map, size_t index);
bool texel_shows(const loaded_set *loaded, const skink_image *map, size_t index);

#endif
