#include "protocol/pool.h"

#include "base/memory.h"

#include <string.h>

enum {
    CHUNK_BYTES = 1 << 16,
    ALIGNMENT = sizeof(uint64_t), // it holds a chunk's link too
};

// Counts come from 16-bit fields, so no size overflows.
void *skink_pool_take(skink_pool *pool, size_t count, size_t size) {
    size_t bytes = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (bytes == 0 || pool->was_refused) {
        return NULL;
    }
    if (bytes > pool->left) {
        size_t room = bytes > CHUNK_BYTES ? bytes : CHUNK_BYTES;
        void **chunk = skink_allocate_zeroed(pool->host, ALIGNMENT + room, 1, NULL);
        if (!chunk) {
            pool->was_refused = true;
            return NULL;
        }
        *chunk = pool->chunks;
        *pool = (skink_pool){pool->host, (void *)chunk, (char *)chunk + ALIGNMENT, room};
    }
    pool->next += bytes;
    pool->left -= bytes;
    return pool->next - bytes;
}

const char *skink_pool_text(skink_pool *pool, skink_bytes text) {
    char *copy = text.size > 0 ? skink_pool_take(pool, text.size + 1, 1) : NULL;
    return copy ? memcpy(copy, text.start, text.size) : "";
}

void skink_pool_release(const skink_host *host, void *chunks) {
    while (chunks) {
        void *earlier = *(void **)chunks;
        skink_release(host, chunks);
        chunks = earlier;
    }
}
