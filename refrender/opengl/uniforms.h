// The values that an engine has for its shaders' uniforms.
#ifndef OPENGL_UNIFORMS_H
#define OPENGL_UNIFORMS_H

#include "compiler/reflection.h"
#include "support/matrix.h"

typedef struct gl_value {
    double *numbers;
    size_t count;
    bool is_stand_in; // for something that a scene does not have
} gl_value;

// Zeroed, it is empty.
typedef struct gl_uniforms {
    name_table names;
    LIST(gl_value) values; // for each of those
    name_table unsupplied; // "name = value", for each that was read and had only a stand-in
} gl_uniforms;

gl_value *set_numbers(gl_uniforms *all, const char *name, const double *numbers, size_t count);

#define SET_UNIFORM(all, name, ...)                                                                \
    set_numbers(all, name, (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})))

void set_vector(gl_uniforms *all, const char *name, vector value);
void set_matrix(gl_uniforms *all, const char *name, matrix value);

// OpenGL's own matrices. `lightmap` is the second texture matrix, and the third.
void set_transforms(gl_uniforms *all, matrix model_view, matrix projection, matrix lightmap);
void set_fog(gl_uniforms *all, vector colour, double start, double end);

// NULL if there is none. What is missing, or only a stand-in, is listed as unsupplied.
const gl_value *read_value(gl_uniforms *all, const char *name);

// As program_run's `supply`, with the uniforms for its context.
void supply_uniform(void *context, const shader_uniform *uniform, uint32_t *words);

void note_unsupplied(gl_uniforms *all, const char *name, const char *value);
void gl_uniforms_free(gl_uniforms *all);

#endif
