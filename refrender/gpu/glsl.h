// GLSL to SPIR-V, by shaderc's glslc. It runs as a process: as a library it would slow the start of
// every command, and Debian 12's cannot be loaded on demand.
#ifndef GPU_GLSL_H
#define GPU_GLSL_H

#include "gpu/exact.h"

typedef struct glsl_file {
    const char *name;  // as #include gives it, with no folder
    const char *label; // as messages give it
    const char *text;
    spirv *module; // where its code goes, or NULL for a file that is only included
} glsl_file;

typedef LIST(glsl_file) glsl_files;

// NULL if none has the name.
glsl_file *find_glsl_file(const glsl_files *files, const char *name);

// The name itself if none has it.
const char *glsl_label(const glsl_files *files, const char *name);

// Compiles as the build does: not optimised, and with line numbers. A failure is the compiler's
// first error, by file and line. The caller frees the modules, even on failure.
bool compile_glsl(const glsl_files *files, failure *why);

#endif
