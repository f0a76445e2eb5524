#include "base/sort.h"
#include "support/made_images.h"
#include "unit/suite.h"

#include <stdlib.h>
#include <string.h>

enum {
    ITEM_BYTES = 3,
    MOST_ITEMS = 70,
};

static int compare_items(const void *a, const void *b) {
    return memcmp(a, b, ITEM_BYTES);
}

START_TEST(every_count_sorts_as_qsort_does_and_nothing_past_it_moves) {
    uint64_t seed = 1;
    for (size_t count = 0; count < MOST_ITEMS; count++) {
        uint8_t ours[MOST_ITEMS * ITEM_BYTES];
        uint8_t theirs[sizeof ours];
        for (size_t i = 0; i < sizeof ours; i++) {
            ours[i] = theirs[i] = (uint8_t)seeded_below(&seed, 4);
        }
        skink_sort(ours, count, ITEM_BYTES, compare_items);
        qsort(theirs, count, ITEM_BYTES, compare_items);
        ck_assert_mem_eq(ours, theirs, sizeof ours);
    }
}

static size_t comparisons;

static int count_as_equal(const void *a, const void *b) {
    (void)a, (void)b;
    comparisons++;
    return 0;
}

START_TEST(equal_items_take_a_few_comparisons_each) {
    uint8_t items[1000] = {0};
    skink_sort(items, sizeof items, 1, count_as_equal);
    ck_assert_uint_le(comparisons, 3 * sizeof items);
}

TEST_SUITE(every_count_sorts_as_qsort_does_and_nothing_past_it_moves,
           equal_items_take_a_few_comparisons_each)
