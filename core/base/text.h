// Pieces of the host's strings.
#ifndef SKINK_BASE_TEXT_H
#define SKINK_BASE_TEXT_H

#include "skink/base.h"

#include <string.h>

typedef struct skink_text {
    const char *start;
    size_t length;
} skink_text;

// NULL is the empty text.
static inline skink_text skink_text_of(const char *string) {
    return string ? (skink_text){string, strlen(string)} : (skink_text){"", 0};
}

static inline bool skink_text_equals(skink_text a, skink_text b) {
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

// It differs with byte order, so no result may depend on it.
uint32_t skink_text_hash(skink_text text);

#endif
