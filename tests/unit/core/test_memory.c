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
    ck_assert_int_eq(error.status, SKINK_ERROR_MEMORY);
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

TEST_SUITE(a_size_that_overflows_never_reaches_the_host,
           an_empty_block_has_an_address_and_half_an_allocator_is_none)
