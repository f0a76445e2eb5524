// Inflates what was never packed, so that a test or a fuzzer can change any byte of it.
#ifndef TESTS_SUPPORT_COPY_THROUGH_H
#define TESTS_SUPPORT_COPY_THROUGH_H

#include <skink/protocol.h>
#include <string.h>

// If `user` is not NULL, it is a skink_compression that gets the one that was asked for.
static inline skink_status copy_through(void *user, skink_inflation *job) {
    if (user) {
        *(skink_compression *)user = job->compression;
    }
    if (job->packed.size > job->room) {
        return SKINK_ERROR_LIMIT;
    }
    job->packed_size = job->unpacked_size = job->packed.size;
    memcpy(job->unpacked, job->packed.start, job->packed.size);
    return SKINK_OK;
}

#endif
