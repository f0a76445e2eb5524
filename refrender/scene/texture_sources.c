#include "scene/texture_sources.h"

#include <stdlib.h>
#include <string.h>

const texture_source *textures_at_size(texture_sources *sources, uint32_t texture_size,
                                       failure *why) {
    for (size_t i = 0; i < sources->opened.count; i++) {
        if (sources->opened.items[i].texture_size == texture_size) {
            return &sources->opened.items[i];
        }
    }
    sources->media.texture_size = texture_size;
    media_library *library = media_open(&sources->media, why);
    if (!library) {
        return NULL;
    }
    skink_composer *composer = composer_open(library, NULL, why);
    if (!composer) {
        media_close(library);
        return NULL;
    }
    LIST_APPEND(&sources->opened, (texture_source){texture_size, library, composer});
    return &sources->opened.items[sources->opened.count - 1];
}

// Each size reads the same files, so one hash nearly always serves.
char *hash_texture_sources(const texture_sources *sources) {
    char *hashes = format_text("%s", "");
    for (size_t i = 0; i < sources->opened.count; i++) {
        hex_digest hash = media_log_hash(media_files_read(sources->opened.items[i].library));
        if (!strstr(hashes, hash.text)) {
            char *longer = format_text("%s%s%s", hashes, *hashes ? " " : "", hash.text);
            free(hashes);
            hashes = longer;
        }
    }
    return hashes;
}

void texture_sources_free(texture_sources *sources) {
    for (size_t i = 0; i < sources->opened.count; i++) {
        skink_composer_free(sources->opened.items[i].composer);
        media_close(sources->opened.items[i].library);
    }
    free(sources->opened.items);
    *sources = (texture_sources){0};
}
