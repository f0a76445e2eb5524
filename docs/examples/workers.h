// Threads that run a map's jobs while the main one goes on with the server's packets.
#ifndef WORKERS_H
#define WORKERS_H

#include <skink/skink.h>

enum {
    MOST_WORKERS = 16
};

// `count` is that of the map's description.
void start_workers(skink_map *map, uint32_t count);
void stop_workers(void);

// Round every call of the map or its client.
void lock_map(void);
void unlock_map(void);

// With the map locked: returns when it has no job left.
void wait_for_workers(void);

#endif
