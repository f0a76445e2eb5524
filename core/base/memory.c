#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 8
};

static bool has_allocator(const skink_host *host) {
    return host && host->allocator.allocate && host->allocator.release;
}

static void *allocate(const skink_host *host, size_t count, size_t size, bool is_zeroed,
                      skink_error *error) {
    void *block = NULL;
    if (size == 0 || count <= SIZE_MAX / size) {
        // An empty block still needs an address, to tell it from a failure.
        size_t bytes = count * size > 0 ? count * size : 1;
        if (has_allocator(host)) {
            block = host->allocator.allocate(host->allocator.user, bytes);
            block = block && is_zeroed ? memset(block, 0, bytes) : block;
        } else {
            block = is_zeroed ? calloc(bytes, 1) : malloc(bytes);
        }
    }
    if (!block) {
        skink_describe(error, SKINK_ERROR_MEMORY, 0, "out of memory for %zu items of %zu bytes",
                       count, size);
    }
    return block;
}

void *skink_allocate(const skink_host *host, size_t count, size_t size, skink_error *error) {
    return allocate(host, count, size, false, error);
}

void *skink_allocate_zeroed(const skink_host *host, size_t count, size_t size, skink_error *error) {
    return allocate(host, count, size, true, error);
}

void *skink_reserve(const skink_host *host, void *items, size_t *capacity, size_t needed,
                    size_t size, skink_error *error) {
    if (items && needed <= *capacity) {
        return items;
    }
    size_t doubled = *capacity > 0 ? *capacity * 2 : FIRST_CAPACITY;
    size_t new_capacity = needed > doubled ? needed : doubled;
    void *grown = skink_allocate(host, new_capacity, size, error);
    if (!grown) {
        return NULL;
    }
    if (items) {
        memcpy(grown, items, *capacity * size);
        skink_release(host, items);
    }
    *capacity = new_capacity;
    return grown;
}

void skink_release(const skink_host *host, void *block) {
    if (!has_allocator(host)) {
        free(block);
    } else if (block) {
        host->allocator.release(host->allocator.user, block);
    }
}
