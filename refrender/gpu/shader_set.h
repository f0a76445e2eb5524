// The shaders that a renderer draws with: the built-in ones, and a user's in place of some.
#ifndef GPU_SHADER_SET_H
#define GPU_SHADER_SET_H

#include "gpu/exact.h"
#include "gpu/shader_code.h"
#include "support/digest.h"

// A bit for each shader.
typedef uint32_t shader_mask;

typedef struct shader_file {
    const char *name;
    const char *path; // NULL unless the user's folder has it
    bool is_edited;   // its text is not the built-in text
    hex_digest digest;
    shader_mask users; // the shaders that include it
} shader_file;

typedef struct shader_set {
    const char *folder; // NULL for the built-in set
    spirv edited[SHADER_COUNT];
    LIST(shader_file) files;
    arena text;
} shader_set;

// Compiles each shader that includes a file whose text in the folder is not the built-in text. It
// warns of inexact operations, and fails on a shader file that nothing includes. `path` may be
// NULL. The set must be freed even if this fails.
bool shader_set_compile(const char *path, shader_set *set, failure *why);
void shader_set_free(shader_set *set);

// Fails if one of the folder's edits, or all of its files, are part of no shader that was used.
bool check_shader_use(const shader_set *set, shader_mask used, failure *why);

shader_code shader_in_set(const shader_set *set, shader which);

#endif
