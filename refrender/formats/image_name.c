#include "formats/image_name.h"

#include "support/memory.h"

#include <skink/media.h>
#include <string.h>
#include <strings.h>

const char *const image_extensions[] = {".png", ".jpg", ".jpeg", ".tga", ".bmp", NULL};

bool is_image_name(const char *name) {
    const char *dot = strrchr(name, '.');
    for (const char *const *extension = image_extensions; dot && *extension; extension++) {
        if (strcasecmp(dot, *extension) == 0) {
            return true;
        }
    }
    return false;
}

char *albedo_name(const char *file) {
    size_t stem = 0;
    skink_kind_of_file(file, &stem);
    return format_text("%.*s.png", (int)stem, file);
}
