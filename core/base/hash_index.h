// Finds numbered items by their hashes, with open addressing. Its owner keeps the items, numbered
// from 0 without gaps. Zeroed, it is empty.
#ifndef SKINK_BASE_HASH_INDEX_H
#define SKINK_BASE_HASH_INDEX_H

#include "skink/base.h"

#define SKINK_NOT_FOUND UINT32_MAX

typedef struct skink_hash_slot {
    uint32_t hash;
    uint32_t number_plus_one; // 0 marks a free slot
} skink_hash_slot;

typedef struct skink_hash_index {
    skink_hash_slot *slots;
    size_t slot_count; // a power of two
} skink_hash_index;

// The number of the item with that hash which `matches`. It is inline so that `matches` is too.
static inline uint32_t skink_index_find(const skink_hash_index *index, uint32_t hash,
                                        bool (*matches)(const void *key, uint32_t number),
                                        const void *key) {
    if (!index->slots) {
        return SKINK_NOT_FOUND;
    }
    size_t mask = index->slot_count - 1;
    for (size_t at = hash & mask; index->slots[at].number_plus_one; at = (at + 1) & mask) {
        uint32_t number = index->slots[at].number_plus_one - 1;
        if (index->slots[at].hash == hash && matches(key, number)) {
            return number;
        }
    }
    return SKINK_NOT_FOUND;
}

// Makes room for one more than the `count` items that it has. False if memory runs out.
bool skink_index_reserve(const skink_host *host, skink_hash_index *index, size_t count,
                         skink_error *error);

// The index has room.
void skink_index_add(skink_hash_index *index, uint32_t hash, uint32_t number);

// Removes an item, and gives its number to the last, which may be the same one.
void skink_index_remove(skink_hash_index *index, uint32_t hash, uint32_t number, uint32_t last_hash,
                        uint32_t last_number);

void skink_index_clear(skink_hash_index *index);

void skink_index_free(const skink_host *host, skink_hash_index *index);

#endif
