#include "support/key_index.h"

#include "support/memory.h"

#include <stdlib.h>

enum {
    FIRST_SLOTS = 64
};

static void grow(key_index *index) {
    size_t size = index->slots ? 2 * (index->mask + 1) : FIRST_SLOTS;
    key_index larger = {allocate(size, sizeof *larger.slots), size - 1, index->count};
    for (size_t i = 0; index->slots && i <= index->mask; i++) {
        if (index->slots[i].number_after != 0) {
            *slot_for_key(&larger, index->slots[i].key) = index->slots[i];
        }
    }
    free(index->slots);
    *index = larger;
}

uint32_t add_key(key_index *index, uint64_t key) {
    if (!index->slots || index->count > index->mask / 2) {
        grow(index);
    }
    key_slot *slot = slot_for_key(index, key);
    if (slot->number_after == 0) {
        *slot = (key_slot){key, ++index->count};
    }
    return slot->number_after - 1;
}
