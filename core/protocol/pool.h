// Many small arrays that are released together.
#ifndef SKINK_PROTOCOL_POOL_H
#define SKINK_PROTOCOL_POOL_H

#include "skink/protocol.h"

typedef struct skink_pool {
    const skink_host *host;
    void *chunks; // the latest, which leads to the others
    char *next;
    size_t left;
    bool was_refused;
} skink_pool;

// Zeroed. NULL if `count` is 0, and from the first refusal on.
void *skink_pool_take(skink_pool *pool, size_t count, size_t size);

// With a NUL after it. Empty after a refusal.
const char *skink_pool_text(skink_pool *pool, skink_bytes text);

void skink_pool_release(const skink_host *host, void *chunks);

#endif
