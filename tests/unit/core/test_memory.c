#include "base/memory.h"
#include "unit/suite.h"

static void *never_asked(void *user, size_t bytes) {
    (void)user;
    ck_abort_msg("the host was asked for %zu bytes", bytes);
    return NULL;
}

static void never_given_back(void *user, void *block) {
    (void)user;
    ck_abort_msg("the host was given %p", block);
}

START_TEST(a_size_that_overflows_never_reaches_the_host) {
    const skink_host host = {.allocator = {never_asked, never_given_back}};
    skink_error error;
    ck_assert_ptr_null(skink_allocate(&host, SIZE_MAX / 4 + 2, 4, &error)); // 4 bytes, if it wraps
    ck_assert(error.status == SKINK_ERROR_MEMORY && error.position == 0);
    size_t capacity = 0;
    ck_assert_ptr_null(skink_reserve(&host, NULL, &capacity, SIZE_MAX / 4 + 2, 4, NULL));
    ck_assert_uint_eq(capacity, 0);
    skink_release(&host, NULL);
}

START_TEST(an_empty_block_has_an_address_and_half_an_allocator_is_none) {
    const skink_host host = {.allocator.allocate = never_asked};
    void *block = skink_allocate(&host, 3, 0, NULL);
    ck_assert_ptr_nonnull(block);
    skink_release(&host, block);
}

START_TEST(an_array_that_grows_by_ones_is_seldom_moved) {
    void *items = NULL;
    size_t capacity = 0;
    int moves = 0;
    for (size_t count = 1; count <= 1024; count++) {
        moves += count > capacity;
        items = skink_reserve(NULL, items, &capacity, count, 1, NULL);
    }
    ck_assert_int_le(moves, 11);
    skink_release(NULL, items);
}

TEST_SUITE(a_size_that_overflows_never_reaches_the_host,
           an_empty_block_has_an_address_and_half_an_allocator_is_none,
           an_array_that_grows_by_ones_is_seldom_moved)
