// Allocation through the host.
#ifndef SKINK_BASE_MEMORY_H
#define SKINK_BASE_MEMORY_H

#include "skink/base.h"

// What an object keeps of its host, so that it can free itself.
static inline skink_host host_copy(const skink_host *host) {
    return host ? *host : (skink_host){0};
}

// Both return NULL, with SKINK_ERROR_MEMORY in `error`, if the host refuses or the size overflows.
void *skink_allocate(const skink_host *host, size_t count, size_t size, skink_error *error);
void *skink_allocate_zeroed(const skink_host *host, size_t count, size_t size, skink_error *error);

// Returns `items`, or a larger block with its contents, that has room for `needed` items. On
// failure returns NULL and leaves `items` and `*capacity` as they were.
void *skink_reserve(const skink_host *host, void *items, size_t *capacity, size_t needed,
                    size_t size, skink_error *error);

// `block` may be NULL.
void skink_release(const skink_host *host, void *block);

#endif
