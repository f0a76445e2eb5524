// Folders of textures, and a pack over them, served to the core.
#ifndef ASSETS_MEDIA_H
#define ASSETS_MEDIA_H

#include "support/failure.h"

#include <skink/media.h>

typedef enum normal_y {
    NORMAL_Y_AUTO, // down in or under a folder with a pack.mcmeta, otherwise up
    NORMAL_Y_UP,
    NORMAL_Y_DOWN,
} normal_y;

typedef struct media_sources {
    // Searched recursively; a later folder wins.
    const char *const *folders;
    size_t folder_count;
    // A fixture's own art, used for what the folders lack. Its companions go with its own albedos
    // only, never onto one from the folders or the pack.
    const char *const *fallback_folders;
    size_t fallback_count;
    const char *pack;        // may be NULL
    const char *texture_map; // may be NULL
    normal_y pack_normal_y;
    uint32_t texture_size; // 0 for no cap
    bool withhold_companions;
} media_sources;

typedef struct media_library media_library;

media_library *media_open(const media_sources *sources, failure *why);
void media_close(media_library *library);

// Owned by the library. It reads each file when first asked for it, and an error from it names the
// file at fault.
skink_media *media_store(media_library *library);

enum {
    MEDIA_HASH_BYTES = 65
};

// Hexadecimal. Covers the names, pixels and directions of the images read so far: not their paths,
// their encoding or the order in which they were read.
void media_hash(const media_library *library, char hash[MEDIA_HASH_BYTES]);

#endif
