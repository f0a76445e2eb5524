// The tokens of a DirectX file, which are the same in its text and its binary form. Separators and
// comments are passed over.
#ifndef FORMATS_DIRECTX_TOKENS_H
#define FORMATS_DIRECTX_TOKENS_H

#include "support/byte_reader.h"
#include "support/failure.h"

typedef enum directx_kind {
    DIRECTX_END,
    DIRECTX_OPEN,
    DIRECTX_CLOSE,
    DIRECTX_NUMBER,
    DIRECTX_WORD, // a name, a string or anything else
} directx_kind;

typedef struct directx_token {
    directx_kind kind;
    double number;
    byte_reader word;
} directx_token;

typedef struct directx_tokens {
    byte_reader rest;
    bool is_binary;
    size_t float_bytes;
    size_t listed; // the numbers that are left of a binary list
    bool lists_floats;
} directx_tokens;

// A NUL must follow the bytes.
bool directx_open(const char *bytes, size_t size, directx_tokens *tokens, failure *why);

directx_token directx_next(directx_tokens *tokens);

#endif
