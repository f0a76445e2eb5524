#include "formats/image_name.h"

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
