// How near a fixture's raster frames come to its path-traced ones.
#ifndef GATE_TRUTH_H
#define GATE_TRUTH_H

#include "gate/comparison.h"

enum {
    SIDE_TRACED,
    SIDE_RASTER,
};

extern const char *const truth_side_names[SIDE_COUNT];

// Each takes sides that compare_runs() has compared.

// Adds `luma_ratio`, the shares of `black` pixels and the `trace` figures.
void add_frame_score(cJSON *frame, const compared_run sides[SIDE_COUNT], size_t index);

// Adds to the lists `frames`, `measures` and `problems` of `skink truth --json`.
void add_scores(cJSON *document, const compared_run sides[SIDE_COUNT]);

// Of the measures, only those that are furthest off.
void print_scores(const compared_run sides[SIDE_COUNT]);

#endif
