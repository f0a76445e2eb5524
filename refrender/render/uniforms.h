// The values of a user's uniforms, from text to the words that a shader reads.
#ifndef RENDER_UNIFORMS_H
#define RENDER_UNIFORMS_H

#include "compiler/reflection.h"
#include "support/shader_choices.h"

typedef struct scalar {
    double number;
    bool is_flag;
} scalar;

// Moves past one value and its comma. False at anything else.
bool next_scalar(const char **text, scalar *read);

// Whether the value is neither numbers, flags nor one of Skink's own.
bool names_image(const uniform_choice *choice);

// Fails unless the value has the uniform's type and size.
bool read_uniform(const uniform_choice *choice, const shader_uniform *uniform, uint32_t *words,
                  failure *why);

// An image's value is its path, and then any options, with commas between.
uint32_t sampler_state_of(const uniform_choice *choice);

// Makes them inputs now, lest the run replace one before it is read.
void note_images(const uniform_choices *choices);

// Fails on options that disagree, and on what is neither an option nor the end of a path.
bool check_sampler_options(const uniform_choice *choice, failure *why);

// Release it with free().
char *image_path_of(const uniform_choice *choice);

#endif
