// A set of texts, numbered from 0 in the order of their arrival. Zeroed, it is empty.
#ifndef SKINK_BASE_TEXT_SET_H
#define SKINK_BASE_TEXT_SET_H

#include "base/hash_index.h"
#include "base/text.h"

typedef struct skink_text_set {
    char *characters; // every text, each with a NUL
    size_t character_capacity;
    size_t *ends; // of each text in `characters`, past its NUL
    size_t end_capacity;
    uint32_t count;
    skink_hash_index index;
    bool has_opening[UINT8_MAX + 1]; // by skink_opening_of()
} skink_text_set;

// A digest of a string's first two characters.
static inline uint8_t skink_opening_of(const char *string) {
    return (uint8_t)(string[0] ? string[0] * 29 + string[1] : 0);
}

// False for most strings that a small set lacks, without the cost of measuring and hashing them.
static inline bool skink_text_set_may_hold(const skink_text_set *set, const char *string) {
    return string && set->has_opening[skink_opening_of(string)];
}

uint32_t skink_text_set_find(const skink_text_set *set, skink_text text);

// Copies the text in, unless it is there already, and gives its number.
skink_status skink_text_set_add(const skink_host *host, skink_text_set *set, skink_text text,
                                uint32_t *number, skink_error *error);

// It ends with a NUL, and stays where it is until the next addition.
skink_text skink_text_set_at(const skink_text_set *set, uint32_t number);

void skink_text_set_free(const skink_host *host, skink_text_set *set);

#endif
