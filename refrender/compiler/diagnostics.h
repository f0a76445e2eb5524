// glslang's logs, as errors that name a user's file and line.
#ifndef COMPILER_DIAGNOSTICS_H
#define COMPILER_DIAGNOSTICS_H

#include "compiler/shader_text.h"

// Always gives false.
bool describe_glslang_error(const shader_text *source, const char *log, failure *why);

// Fails on a call of a function that has no body. glslang looks only at those that main() reaches,
// and crashes on any other. `tree` is its listing of the syntax tree.
bool check_calls(const shader_text *source, const char *tree, failure *why);

// The name that the log's first error is about, if that is a second definition in the body's files.
// Otherwise NULL. Release it with free().
char *redefined_name(const shader_text *source, const char *log);

#endif
