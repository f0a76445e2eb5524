#include "compiler/built_in_shaders.h"

#include <string.h>

const built_in_shader *find_built_in_shader(const char *name) {
    const built_in_shader *file = built_in_shaders;
    while (file->name && strcmp(file->name, name) != 0) {
        file++;
    }
    return file->name ? file : NULL;
}

bool is_editable(const built_in_shader *file) {
    return !strchr(file->name, '/') && strcmp(strrchr(file->name, '.'), ".h") != 0;
}
