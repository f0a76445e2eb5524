// A shader's text as tokens, after glslang's preprocessor. Any thread may call this.
#ifndef COMPILER_TOKENS_H
#define COMPILER_TOKENS_H

#include "compiler/reflection.h"
#include "compiler/shader_text.h"

// GLSL keeps __VERSION__ and all macros that start with GL_ to itself. So they are disguised, and
// `macros` may define them under these names.
#define DISGUISED_GL "gL_"
#define DISGUISED_VERSION "skinkVersio"

typedef enum token_kind {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_INT,
    TOKEN_UINT,
    TOKEN_FLOAT,
    TOKEN_STRING,
    TOKEN_MARK,
} token_kind;

typedef struct glsl_token {
    token_kind kind;
    const char *text;
    source_line line;
} glsl_token;

typedef LIST(glsl_token) token_list;

// The list ends with TOKEN_END, and its texts belong to `memory`.
bool read_tokens(const shader_text *source, const char *macros, token_list *tokens, arena *memory,
                 failure *why);

#endif
