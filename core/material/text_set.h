// A set of texts, numbered from 0 in the order of their arrival. Zeroed, it is empty.
#ifndef SKINK_MATERIAL_TEXT_SET_H
#define SKINK_MATERIAL_TEXT_SET_H

#include "material/text.h"

#define SKINK_NOT_FOUND UINT32_MAX

typedef struct skink_text_slot {
    uint32_t hash;
    uint32_t number_plus_one; // 0 marks a free slot
} skink_text_slot;

typedef struct skink_text_set {
    char *characters; // every text, each with a NUL
    size_t character_capacity;
    size_t *ends; // of each text in `characters`, past its NUL
    size_t end_capacity;
    uint32_t count;
    skink_text_slot *slots;
    size_t slot_count; // a power of two
} skink_text_set;

uint32_t skink_text_set_find(const skink_text_set *set, skink_text text);

// Copies the text in, unless it is there already, and gives its number.
skink_status skink_text_set_add(const skink_host *host, skink_text_set *set, skink_text text,
                                uint32_t *number, skink_error *error);

// It ends with a NUL, and stays where it is until the next addition.
skink_text skink_text_set_at(const skink_text_set *set, uint32_t number);

void skink_text_set_free(const skink_host *host, skink_text_set *set);

#endif
