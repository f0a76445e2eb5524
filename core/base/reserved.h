// Holding callers to the rule that lets structs grow: a stray byte in a reserved word would work
// today, and select some new option tomorrow.
#ifndef SKINK_BASE_RESERVED_H
#define SKINK_BASE_RESERVED_H

#include "base/error.h"

static inline bool has_set_word(const uint64_t *words, size_t bytes) {
    uint64_t bits = 0;
    for (size_t i = 0; i < bytes / sizeof *words; i++) {
        bits |= words[i];
    }
    return bits != 0;
}

// `options` may be NULL.
#define USES_RESERVED(options)                                                                     \
    ((options) && has_set_word((options)->reserved, sizeof((options)->reserved)))

#define REFUSE_RESERVED(error, type)                                                               \
    SKINK_FAIL(error, SKINK_ERROR_ARGUMENT,                                                        \
               "a " #type " has reserved words set: it was not zeroed, or is from a newer "        \
               "version than " SKINK_VERSION)

#endif
