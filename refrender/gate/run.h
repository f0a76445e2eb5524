// One fixture taken through the gate: drawn, measured and checked.
#ifndef GATE_RUN_H
#define GATE_RUN_H

#include "formats/image_file.h"
#include "gate/drawing.h"
#include "gate/verdict.h"

#define NUMBERS_FILE "numbers.json"

typedef struct fixture_run {
    const fixture_plan *plan;
    drawing drawing;
    cJSON *numbers;
} fixture_run;

// Starts `found`. Both it and the run must be freed even if this fails.
bool run_fixture(frame_renderer *renderer, const fixture_plan *plan, fixture_run *run,
                 verdict *found, failure *why);

// The same on another renderer's frames, which lie in `folder`.
bool run_on_frames(const char *folder, const fixture_plan *plan, fixture_run *run, verdict *found,
                   failure *why);

void run_free(fixture_run *run);

// Writes the frames and the numbers into `folder`, which is made if need be. `found` may be NULL.
bool write_run(const fixture_run *run, const verdict *found, const char *folder, png_effort effort,
               failure *why);

// Calls `work` for every frame, on all cores, and reports the first frame's failure.
typedef bool (*frame_work)(const fixture_run *run, size_t frame, void *context, failure *why);
bool for_each_frame(const fixture_run *run, frame_work work, void *context, failure *why);

// Release it with free().
char *frame_path(const fixture_run *run, size_t frame, const char *folder);

#endif
