#include "skink/media.h"

#include <stdio.h>
#include <string.h>

enum {
    MARK_LENGTH = 2 // of "_n" and "_s"
};

const char *skink_companion_suffix(skink_image_kind kind) {
    if (kind == SKINK_IMAGE_NORMAL) {
        return "_n.png";
    }
    return kind == SKINK_IMAGE_SPECULAR ? "_s.png" : NULL;
}

static size_t length_without_extension(const char *file_name) {
    const char *dot = strrchr(file_name, '.');
    return dot ? (size_t)(dot - file_name) : strlen(file_name);
}

size_t skink_media_file_name(const skink_media_key *key, char *name, size_t size) {
    const char *suffix = skink_companion_suffix(key->kind);
    size_t kept = suffix ? length_without_extension(key->name) : strlen(key->name);
    return (size_t)snprintf(name, size, "%.*s%s", (int)kept, key->name, suffix ? suffix : "");
}

skink_image_kind skink_kind_of_file(const char *file_name, size_t *stem_length) {
    *stem_length = length_without_extension(file_name);
    for (int kind = SKINK_IMAGE_NORMAL; kind <= SKINK_IMAGE_SPECULAR; kind++) {
        if (*stem_length > MARK_LENGTH &&
            strncmp(file_name + *stem_length - MARK_LENGTH,
                    skink_companion_suffix((skink_image_kind)kind), MARK_LENGTH) == 0) {
            *stem_length -= MARK_LENGTH;
            return (skink_image_kind)kind;
        }
    }
    return SKINK_IMAGE_ALBEDO;
}
