#include "base/hash_index.h"

#include "base/memory.h"

#include <string.h>

enum {
    FIRST_SLOT_COUNT = 64,
    SLOTS_PER_ITEM = 3, // at least; most searches are misses, which a sparse table ends quickly
};

static size_t next_slot(const skink_hash_index *index, size_t at) {
    return (at + 1) & (index->slot_count - 1);
}

// The first slot on the hash's way that holds `number_plus_one`.
static size_t seek(const skink_hash_index *index, uint32_t hash, uint32_t number_plus_one) {
    size_t at = hash & (index->slot_count - 1);
    while (index->slots[at].number_plus_one != number_plus_one) {
        at = next_slot(index, at);
    }
    return at;
}

static void place(skink_hash_index *index, skink_hash_slot slot) {
    index->slots[seek(index, slot.hash, 0)] = slot;
}

bool skink_index_reserve(const skink_host *host, skink_hash_index *index, size_t count,
                         skink_error *error) {
    if ((count + 1) * SLOTS_PER_ITEM <= index->slot_count) {
        return true;
    }
    skink_hash_index grown = {.slot_count =
                                  index->slots ? 2 * index->slot_count : FIRST_SLOT_COUNT};
    grown.slots = skink_allocate_zeroed(host, grown.slot_count, sizeof *grown.slots, error);
    if (!grown.slots) {
        return false;
    }
    for (size_t i = 0; index->slots && i < index->slot_count; i++) {
        if (index->slots[i].number_plus_one) {
            place(&grown, index->slots[i]);
        }
    }
    skink_release(host, index->slots);
    *index = grown;
    return true;
}

void skink_index_add(skink_hash_index *index, uint32_t hash, uint32_t number) {
    place(index, (skink_hash_slot){hash, number + 1});
}

void skink_index_remove(skink_hash_index *index, uint32_t hash, uint32_t number, uint32_t last_hash,
                        uint32_t last_number) {
    size_t at = seek(index, hash, number + 1);
    index->slots[seek(index, last_hash, last_number + 1)].number_plus_one = number + 1;
    index->slots[at] = (skink_hash_slot){0};
    // A search ends at the gap, so the items after it are placed again.
    for (at = next_slot(index, at); index->slots[at].number_plus_one; at = next_slot(index, at)) {
        skink_hash_slot moved = index->slots[at];
        index->slots[at] = (skink_hash_slot){0};
        place(index, moved);
    }
}

void skink_index_clear(skink_hash_index *index) {
    if (index->slots) {
        memset(index->slots, 0, index->slot_count * sizeof *index->slots);
    }
}

void skink_index_free(const skink_host *host, skink_hash_index *index) {
    skink_release(host, index->slots);
    *index = (skink_hash_index){0};
}
