#include "base/text_set.h"

#include "base/memory.h"

typedef struct sought_text {
    const skink_text_set *set;
    skink_text text;
} sought_text;

static size_t start_of(const skink_text_set *set, uint32_t number) {
    return number > 0 ? set->ends[number - 1] : 0;
}

skink_text skink_text_set_at(const skink_text_set *set, uint32_t number) {
    size_t start = start_of(set, number);
    return (skink_text){set->characters + start, set->ends[number] - start - 1};
}

static bool is_sought(const void *key, uint32_t number) {
    const sought_text *sought = key;
    return skink_text_equals(skink_text_set_at(sought->set, number), sought->text);
}

static uint32_t find_hashed(const skink_text_set *set, skink_text text, uint32_t hash) {
    return skink_index_find(&set->index, hash, is_sought, &(sought_text){set, text});
}

uint32_t skink_text_set_find(const skink_text_set *set, skink_text text) {
    return find_hashed(set, text, skink_text_hash(text));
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
    if (!skink_index_reserve(host, &set->index, set->count, error) ||
        !append(host, set, text, error)) {
        return SKINK_ERROR_MEMORY;
    }
    *number = set->count - 1;
    skink_index_add(&set->index, hash, *number);
    return SKINK_OK;
}

void skink_text_set_free(const skink_host *host, skink_text_set *set) {
    skink_release(host, set->characters);
    skink_release(host, set->ends);
    skink_index_free(host, &set->index);
    *set = (skink_text_set){0};
}
