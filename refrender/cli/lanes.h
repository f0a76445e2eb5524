// Several drawings at once, each lane with a renderer of its own, reported in their order. A
// drawing has stretches that keep one core busy, and another lane's work fills the other cores
// meanwhile.
#ifndef CLI_LANES_H
#define CLI_LANES_H

#include "cli/command.h"
#include "engines/renderer.h"

// --jobs.
extern const flag lane_flags[];

typedef struct lane_work {
    size_t count;
    void *context;
    void (*draw)(void *context, size_t index, renderer *drawer);
    // Called for one index at a time, in order, once it is drawn. False ends the run.
    bool (*report)(void *context, size_t index);
} lane_work;

bool read_lane_count(const arguments *args, size_t *lanes, failure *why);

// `first` serves one lane, and its twins the others. It is NULL for work that needs no renderer.
// False if a report was.
bool run_in_lanes(renderer *first, size_t lanes, const lane_work *work);

#endif
