// The shaders that a renderer draws with: the built-in ones, and a user's in place of some.
#ifndef GPU_SHADER_SET_H
#define GPU_SHADER_SET_H

#include "gpu/exact.h"
#include "gpu/shader_code.h"

// Zeroed, it is the built-in set.
typedef struct shader_set {
    spirv edited[SHADER_COUNT];
} shader_set;

// Compiles each shader that includes a file whose text in the folder is not the built-in text.
// Warns of inexact operations and of unused files. The set must be freed even if this fails.
bool shader_set_compile(const char *path, shader_set *set, failure *why);
void shader_set_free(shader_set *set);

shader_code shader_in_set(const shader_set *set, shader which);

#endif
