// Several drawings at once, each worker with a renderer of its own, reported in their order. A
// drawing has stretches that keep one core busy, and another worker's work fills the other cores
// meanwhile.
#ifndef CLI_WORKERS_H
#define CLI_WORKERS_H

#include "cli/command.h"
#include "engines/renderer.h"

// --jobs.
extern const flag worker_flags[];

typedef struct worker_work {
    size_t count;
    void *context;
    // These are begun first, so that none is left running while the other workers idle.
    bool (*is_long)(const void *context, size_t index);
    void (*draw)(void *context, size_t index, frame_renderer *renderer);
    // Called for one index at a time, in order, once it is drawn. False ends the run.
    bool (*report)(void *context, size_t index);
} worker_work;

bool read_worker_count(const arguments *args, size_t *workers, failure *why);

// `first` serves one worker, and its twins the others. It is NULL for work that needs no renderer.
// False if a report was.
bool run_on_workers(frame_renderer *first, size_t workers, const worker_work *work);

#endif
