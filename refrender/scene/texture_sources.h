// A fixture's media, opened once at each texture size that its frames ask for.
#ifndef SCENE_TEXTURE_SOURCES_H
#define SCENE_TEXTURE_SOURCES_H

#include "luanti/composer.h"
#include "support/memory.h"

typedef struct texture_source {
    uint32_t texture_size;
    media_library *library;
    skink_composer *composer;
} texture_source;

// Set `media` and zero the rest.
typedef struct texture_sources {
    media_sources media;
    LIST(texture_source) opened;
} texture_sources;

// The result is good until the next call.
const texture_source *textures_at_size(texture_sources *sources, uint32_t texture_size,
                                       failure *why);

// Names the images read so far, as a version 1 golden does. Release it with free().
char *hash_texture_sources(const texture_sources *sources);

void texture_sources_free(texture_sources *sources);

#endif
