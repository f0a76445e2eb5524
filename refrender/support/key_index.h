// Gives each distinct 64-bit key a number, counted from 0 in the order of first sight. It is for
// loops in which a general hash table's calls would be most of the time.
#ifndef SUPPORT_KEY_INDEX_H
#define SUPPORT_KEY_INDEX_H

#include <stddef.h>
#include <stdint.h>

#define NO_KEY UINT32_MAX

typedef struct key_slot {
    uint64_t key;
    uint32_t number_after; // 0 in an empty slot
} key_slot;

// Zeroed, it is empty. Release it with free(index.slots).
typedef struct key_index {
    key_slot *slots;
    size_t mask; // one less than the slots, which are a power of two
    uint32_t count;
} key_index;

// Knuth's multiplicative hashing, and then each next slot in turn.
static inline key_slot *slot_for_key(const key_index *index, uint64_t key) {
    size_t place = (size_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> 32);
    while (index->slots[place & index->mask].number_after != 0 &&
           index->slots[place & index->mask].key != key) {
        place++;
    }
    return &index->slots[place & index->mask];
}

// NO_KEY if it has not been added.
static inline uint32_t find_key_number(const key_index *index, uint64_t key) {
    return index->slots ? slot_for_key(index, key)->number_after - 1 : NO_KEY;
}

uint32_t add_key(key_index *index, uint64_t key);

#endif
