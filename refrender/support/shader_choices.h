// What a user asks of the shaders, on the command line or in a fixture.
#ifndef SUPPORT_SHADER_CHOICES_H
#define SUPPORT_SHADER_CHOICES_H

#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct uniform_choice {
    const char *name;
    const char *value;  // as --uniform takes it
    const char *folder; // that an image's path starts from
} uniform_choice;

typedef LIST(uniform_choice) uniform_choices;

// The later of two wins. NULL if there is none.
static inline const uniform_choice *find_choice(const uniform_choices *choices, const char *name) {
    for (size_t i = choices->count; i-- > 0;) {
        if (strcmp(choices->items[i].name, name) == 0) {
            return &choices->items[i];
        }
    }
    return NULL;
}

// Zeroed, it asks for nothing.
typedef struct shader_choices {
    const char *path; // edited files, a material for every node, or another engine's shaders
    LIST(const char *) post_passes;
    uniform_choices uniforms;
    LIST(const char *) accepted; // what a Godot shader may go without
    uniform_choices options;     // Luanti's settings, or an Iris pack's options
} shader_choices;

// Its lists, and none of its text.
static inline void shader_choices_free(shader_choices *choices) {
    free(choices->post_passes.items);
    free(choices->uniforms.items);
    free(choices->accepted.items);
    free(choices->options.items);
}

#endif
