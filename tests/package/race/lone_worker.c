// In place of the example's threads, for a target that has none.
#include "host.h"
#include "workers.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>

__attribute__((constructor)) static void read_bytes(void) {
    _setmode(0, _O_BINARY);
}
#endif

static skink_map *own;

void start_workers(skink_map *map, uint32_t count) {
    (void)count;
    own = map;
}

void wait_for_workers(void) {
    skink_error error;
    check(skink_map_work(own, 0, &error), &error);
}

void stop_workers(void) {
}

void lock_map(void) {
}

void unlock_map(void) {
}
