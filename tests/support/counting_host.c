#include "support/counting_host.h"

#include <check.h>
#include <stdlib.h>

typedef struct tally {
    size_t requests;
    size_t refused_request;
    size_t live_blocks;
} tally;

static void *counted_allocate(void *user, size_t bytes) {
    tally *counts = user;
    if (++counts->requests == counts->refused_request) {
        return NULL;
    }
    counts->live_blocks++;
    return malloc(bytes);
}

static void counted_release(void *user, void *block) {
    tally *counts = user;
    counts->live_blocks--;
    free(block);
}

void assert_survives_each_refusal(hosted_work work) {
    for (size_t refused = 1;; refused++) {
        tally counts = {.refused_request = refused};
        skink_host host = {.allocator = {counted_allocate, counted_release, &counts}};
        skink_error error = {0};
        skink_status status = work(&host, &error);
        ck_assert_msg(counts.live_blocks == 0, "refusing allocation %zu leaked", refused);
        if (counts.requests < refused) {
            ck_assert_msg(status == SKINK_OK, "%s", error.message);
            ck_assert_msg(refused > 1, "the work never used the host's allocator");
            return;
        }
        ck_assert_int_eq(status, SKINK_ERROR_MEMORY);
        ck_assert_int_eq(error.status, SKINK_ERROR_MEMORY);
    }
}
