// Reading the fields of a texture modifier as Luanti does, whatever the locale.
#ifndef SKINK_EXPRESSION_TEXT_H
#define SKINK_EXPRESSION_TEXT_H

#include "skink/base.h"

#define ESCAPE '\\'

// Part of the tree's own copy of the expression, which is unescaped and decoded in place.
typedef struct span {
    char *start;
    char *end;
} span;

static inline size_t span_length(span text) {
    return (size_t)(text.end - text.start);
}

static inline bool span_is_empty(span text) {
    return text.start == text.end;
}

// Takes what stands before the next `separator`, or all that is left, off the front of `rest`.
span skink_take_field(span *rest, char separator);

// The same for a texture argument, which ends at a colon that no backslash stands before.
span skink_take_argument(span *rest);

// Takes `word`, which is in lower case, off the front of `rest` if it is there in either case.
bool skink_take_word(span *rest, const char *word);

// Orders `text`, taken in lower case, against `word`, as strcmp does.
int skink_compare_word(span text, const char *word);

// As atoi reads it where a long has 64 bits: junk is 0, and the value wraps to 32 bits.
int32_t skink_read_number(span text);

bool skink_is_all_digits(span text);

// Replaces base64 with the bytes that it stands for. False if Luanti would not take it.
bool skink_decode_base64(span *text);

#endif
