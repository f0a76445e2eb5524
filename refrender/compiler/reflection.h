// A compiled shader: its code, and what it needs from the program that runs it.
#ifndef COMPILER_REFLECTION_H
#define COMPILER_REFLECTION_H

#include "support/name_table.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

typedef LIST(uint32_t) spirv_words;

// No shader sees a denormal: one becomes the zero of its sign.
static inline uint32_t flushed_float_bits(uint32_t bits) {
    return bits & 0x7F800000U ? bits : bits & 0x80000000U;
}

typedef struct source_line {
    uint32_t file; // its place among the files of the shader's text
    uint32_t number;
} source_line;

typedef enum scalar_kind {
    SCALAR_FLOAT,
    SCALAR_INT,
    SCALAR_UINT,
    SCALAR_BOOL,
    SCALAR_NONE,
} scalar_kind;

// A number as a uniform of that kind holds it. An integer is the nearest that fits, and 0 for NaN.
static inline uint32_t scalar_word(double number, scalar_kind kind) {
    if (kind == SCALAR_FLOAT) {
        uint32_t word = 0;
        memcpy(&word, &(float){(float)number}, sizeof word);
        return flushed_float_bits(word);
    }
    return kind == SCALAR_BOOL ? number != 0
           : isnan(number)     ? 0
                               : (uint32_t)(int64_t)fmin(fmax(number, INT32_MIN), UINT32_MAX);
}

// A scalar, vector, matrix or array of them. A user's struct is listed member by member, as
// "lamp.colour", and one of the engine's is whole, with SCALAR_NONE.
typedef struct shader_uniform {
    const char *name; // NULL for a table of constants
    scalar_kind kind;
    uint32_t offset; // these two, in words of the uniform buffer
    uint32_t size;
    const uint32_t *initial; // NULL where the shader gives no default
    source_line line;        // of its first use
} shader_uniform;

// Its place in the list is its place in the table of mips.
typedef struct shader_sampler {
    const char *name;
    uint32_t state; // SKINK_SAMPLER_* bits
    scalar_kind kind;
    source_line line;
} shader_sampler;

enum {
    MAX_PRINT_ARGUMENTS = 16
};

// A print writes its place in the list, then the words of each argument.
typedef struct shader_print {
    source_line line;
    uint32_t format; // its place among the strings of the shader's text
    uint32_t argument_count;
    scalar_kind kinds[MAX_PRINT_ARGUMENTS];
    uint32_t sizes[MAX_PRINT_ARGUMENTS];
} shader_print;

// It lists only what the code can reach.
typedef struct exact_shader {
    spirv_words code;
    LIST(shader_uniform) uniforms;
    LIST(shader_sampler) samplers;
    LIST(shader_print) prints;
    LIST(source_line) loops; // an alarm names one, counted from 1
    name_table overrides;    // X, for each default_X() that the shader defines its own X() for
    uint32_t bindings;       // a bit for each buffer
    uint32_t varying_texels;
    bool discards;
    bool takes_derivatives;
    bool has_queues;
    arena memory;
} exact_shader;

void exact_shader_free(exact_shader *shader);

#endif
