// Independent jobs, spread over the machine's cores.
#ifndef SUPPORT_PARALLEL_H
#define SUPPORT_PARALLEL_H

#include <stddef.h>

// Those that this process may run on.
size_t core_count(void);

// Calls job(context, i) once for each i below `count`, in any order, and waits for them all.
void parallel_for(size_t count, void (*job)(void *context, size_t index), void *context);

#endif
