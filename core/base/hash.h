// A hash for tables that are keyed by text.
#ifndef SKINK_BASE_HASH_H
#define SKINK_BASE_HASH_H

#include <stdint.h>

static inline uint64_t fnv1a(const char *text) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (; *text; text++) {
        hash = (hash ^ (unsigned char)*text) * UINT64_C(0x100000001B3);
    }
    return hash;
}

#endif
