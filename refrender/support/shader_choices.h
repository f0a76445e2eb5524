// What a user asks of the shaders, on the command line or in a fixture.
#ifndef SUPPORT_SHADER_CHOICES_H
#define SUPPORT_SHADER_CHOICES_H

#include "support/memory.h"

#include <stdlib.h>

typedef struct uniform_choice {
    const char *name;
    const char *value;  // as --uniform takes it
    const char *folder; // that an image's path starts from
} uniform_choice;

typedef LIST(uniform_choice) uniform_choices;

// Zeroed, it asks for nothing.
typedef struct shader_choices {
    const char *path; // a folder of edited files, or a material that dresses every node
    LIST(const char *) post_passes;
    uniform_choices uniforms;
} shader_choices;

// Its lists, and none of its text.
static inline void shader_choices_free(shader_choices *choices) {
    free(choices->post_passes.items);
    free(choices->uniforms.items);
}

#endif
