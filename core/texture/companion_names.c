#include "skink/media.h"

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

skink_image_kind skink_kind_of_file(const char *file_name, size_t *stem_length) {
    const char *dot = strrchr(file_name, '.');
    *stem_length = dot ? (size_t)(dot - file_name) : strlen(file_name);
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
