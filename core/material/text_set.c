#include "material/text_set.h"

#include "base/memory.h"

enum {
    FIRST_SLOT_COUNT = 64,
    SLOTS_PER_TEXT = 3, // at least; most searches are misses, which a sparse table ends quickly
};

static size_t start_of(const skink_text_set *set, uint32_t number) {
    return number > 0 ? set->ends[number - 1] : 0;
}

skink_text skink_text_set_at(const skink_text_set *set, uint32_t number) {
    size_t start = start_of(set, number);
    return (skink_text){set->characters + start, set->ends[number] - start - 1};
}

static uint32_t find_hashed(const skink_text_set *set, skink_text text, uint32_t hash) {
    if (set->count == 0) {
        return SKINK_NOT_FOUND;
    }
    size_t mask = set->slot_count - 1;
    for (size_t at = hash & mask; set->slots[at].number_plus_one; at = (at + 1) & mask) {
        uint32_t number = set->slots[at].number_plus_one - 1;
        if (set->slots[at].hash == hash &&
            skink_text_equals(skink_text_set_at(set, number), text)) {
            return number;
        }
    }
    return SKINK_NOT_FOUND;
}

uint32_t skink_text_set_find(const skink_text_set *set, skink_text text) {
    return find_hashed(set, text, skink_text_hash(text));
}

static void place(skink_text_slot *slots, size_t slot_count, skink_text_slot slot) {
    size_t at = slot.hash & (slot_count - 1);
    while (slots[at].number_plus_one) {
        at = (at + 1) & (slot_count - 1);
    }
    slots[at] = slot;
}

static bool reserve_slot(const skink_host *host, skink_text_set *set, skink_error *error) {
    if (((size_t)set->count + 1) * SLOTS_PER_TEXT <= set->slot_count) {
        return true;
    }
    size_t slot_count = set->slot_count > 0 ? 2 * set->slot_count : FIRST_SLOT_COUNT;
    skink_text_slot *slots = skink_allocate_zeroed(host, slot_count, sizeof *slots, error);
    if (!slots) {
        return false;
    }
    for (size_t i = 0; i < set->slot_count; i++) {
        if (set->slots[i].number_plus_one) {
            place(slots, slot_count, set->slots[i]);
        }
    }
    skink_release(host, set->slots);
    set->slots = slots;
    set->slot_count = slot_count;
    return true;
}

static bool append(const skink_host *host, skink_text_set *set, skink_text text,
                   skink_error *error) {
    size_t start = start_of(set, set->count);
    size_t end = start + text.length + 1;
    char *characters =
        skink_reserve(host, set->characters, &set->character_capacity, end, 1, error);
    if (!characters) {
        return false;
    }
    set->characters = characters;
    size_t *ends =
        skink_reserve(host, set->ends, &set->end_capacity, set->count + 1, sizeof *ends, error);
    if (!ends) {
        return false;
    }
    set->ends = ends;
    memcpy(characters + start, text.start, text.length);
    characters[end - 1] = '\0';
    set->has_opening[skink_opening_of(characters + start)] = true;
    ends[set->count++] = end;
    return true;
}

skink_status skink_text_set_add(const skink_host *host, skink_text_set *set, skink_text text,
                                uint32_t *number, skink_error *error) {
    uint32_t hash = skink_text_hash(text);
    *number = find_hashed(set, text, hash);
    if (*number != SKINK_NOT_FOUND) {
        return SKINK_OK;
    }
    if (!reserve_slot(host, set, error) || !append(host, set, text, error)) {
        return SKINK_ERROR_MEMORY;
    }
    place(set->slots, set->slot_count, (skink_text_slot){hash, set->count});
    *number = set->count - 1;
    return SKINK_OK;
}

void skink_text_set_free(const skink_host *host, skink_text_set *set) {
    skink_release(host, set->characters);
    skink_release(host, set->ends);
    skink_release(host, set->slots);
    *set = (skink_text_set){0};
}
