#include "base/text_set.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <stdio.h>

// Names that shared a hash would make a set as slow as a list.
START_TEST(every_byte_of_a_text_counts_in_its_hash) {
    for (size_t length = 1; length <= 26; length++) {
        for (size_t i = 0; i < length; i++) {
            char letters[] = "abcdefghijklmnopqrstuvwxyz";
            uint32_t before = skink_text_hash((skink_text){letters, length});
            letters[i]++;
            ck_assert_uint_ne(skink_text_hash((skink_text){letters, length}), before);
        }
    }
}

static void add_many_texts(const skink_host *host) {
    skink_text_set set = {0};
    for (uint32_t i = 0; i < 30; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "%u", i);
        uint32_t number = 0;
        SWEPT(skink_text_set_add, host, &set, skink_text_of(name), &number);
        if (sweep_goes_on() &&
            (number != i || strcmp(skink_text_set_at(&set, i).start, name) != 0)) {
            ck_abort_msg("text %u is lost", i);
        }
        SWEEP_RECORD(number);
    }
    skink_text_set_free(host, &set);
    ck_assert(!set.characters && set.count == 0);
}

START_TEST(texts_are_numbered_as_they_arrive_whatever_is_refused) {
    sweep_allocations(add_many_texts);
}

TEST_SUITE(every_byte_of_a_text_counts_in_its_hash,
           texts_are_numbered_as_they_arrive_whatever_is_refused)
