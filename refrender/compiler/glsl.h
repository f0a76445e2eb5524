// From a shader's text to SPIR-V, by glslang. Any thread may call these.
#ifndef COMPILER_GLSL_H
#define COMPILER_GLSL_H

#include "compiler/reflection.h"
#include "compiler/shader_text.h"

// glslang takes longer to start than to compile. This gets that over with.
void warm_up_compiler(void);

// The text after the preprocessor, with `macros` defined before it, or NULL. Release it with
// free().
char *preprocess_glsl(const shader_text *source, const char *macros, failure *why);

// A text that was compiled before is read from the cache. A failure is the first error, by its file
// and line.
bool compile_glsl(const shader_text *source, spirv_words *fragment, failure *why);

#endif
