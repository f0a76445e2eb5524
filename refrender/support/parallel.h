// Independent jobs, spread over the machine's cores.
#ifndef SUPPORT_PARALLEL_H
#define SUPPORT_PARALLEL_H

#include "support/failure.h"

#include <stddef.h>

// Those that this process may run on.
size_t core_count(void);

// Calls job(context, i) once for each i below `count`, in any order, and waits for them all.
void parallel_for(size_t count, void (*job)(void *context, size_t index), void *context);

// Gives each core a thread, idle or not, for long jobs that share out their own work.
void parallel_on_each_core(void (*job)(void *context, size_t core), void *context);

// Calls `here` on this thread and `aside` on another, and waits for both. If no core is idle, it
// calls neither and returns false.
bool parallel_pair(void (*here)(void *context), void (*aside)(void *context), void *context);

// As parallel_for(), for jobs that each take a file through memory. They end in order, and the
// first failure in that order stops the rest. So results and memory do not depend on timing.
bool parallel_in_order(size_t count, bool (*job)(void *context, size_t index, failure *why),
                       void *context, failure *why);

// In such a job, waits until all before it have ended: what they share is then this job's alone.
// Elsewhere it does nothing.
void wait_for_turn(void);

// The same, if a block of this size on every core would take too much memory.
void wait_if_large(size_t bytes);

#endif
