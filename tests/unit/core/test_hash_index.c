#include "base/hash_index.h"
#include "unit/suite.h"

enum {
    ITEMS = 100
};

// Few and large, so that the items collide and their run wraps round the end of the table.
static uint32_t hash_of(uint32_t number) {
    return UINT32_MAX - number % 7;
}

static uint32_t items[ITEMS]; // by number

static bool is_item(const void *key, uint32_t number) {
    return *(const uint32_t *)key == items[number];
}

START_TEST(a_removal_hides_no_other_item) {
    skink_hash_index index = {0};
    for (uint32_t i = 0; i < ITEMS; i++) {
        ck_assert(skink_index_reserve(NULL, &index, i, NULL));
        skink_index_add(&index, hash_of(i), items[i] = i);
    }
    for (uint32_t i = 0, last = ITEMS - 1; i < ITEMS; i += 3, last--) {
        uint32_t number = skink_index_find(&index, hash_of(i), is_item, &i);
        skink_index_remove(&index, hash_of(i), number, hash_of(items[last]), last);
        items[number] = items[last];
    }
    for (uint32_t i = 0; i < ITEMS; i++) {
        ck_assert((skink_index_find(&index, hash_of(i), is_item, &i) == SKINK_NOT_FOUND) ==
                  (i % 3 == 0));
    }
    skink_index_free(NULL, &index);
}

START_TEST(an_index_with_room_stays_where_it_is_and_a_freed_one_is_empty) {
    skink_hash_index index = {0};
    ck_assert(skink_index_reserve(NULL, &index, 0, NULL));
    const size_t slots = index.slot_count;
    ck_assert(skink_index_reserve(NULL, &index, 0, NULL) && index.slot_count == slots);
    skink_index_free(NULL, &index);
    ck_assert(!index.slots && index.slot_count == 0);
}

TEST_SUITE(a_removal_hides_no_other_item,
           an_index_with_room_stays_where_it_is_and_a_freed_one_is_empty)
