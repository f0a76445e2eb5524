// The files of shaders/, which the program carries.
#ifndef COMPILER_BUILT_IN_SHADERS_H
#define COMPILER_BUILT_IN_SHADERS_H

#include <stdbool.h>

// Includes go by name alone, so no two files share one. The runtime's have "runtime/" in theirs,
// which keeps them apart from a user's.
#define RUNTIME_FOLDER "runtime/"

typedef struct built_in_shader {
    const char *name; // NULL ends the list
    const char *path; // under shaders/
    const char *text;
} built_in_shader;

extern const built_in_shader built_in_shaders[];

// NULL if there is none.
const built_in_shader *find_built_in_shader(const char *name);

// The program is built against the runtime and the headers, so a user's copy may not differ.
bool is_editable(const built_in_shader *file);

#endif
