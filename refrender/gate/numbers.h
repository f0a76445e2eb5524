// numbers.json, and the figures that differ between two.
#ifndef GATE_NUMBERS_H
#define GATE_NUMBERS_H

#include "formats/json.h"
#include "support/memory.h"

extern const output_kind numbers_output;

typedef struct moved_number {
    const char *name;
    double before; // NaN where there was none
    double after;
} moved_number;

typedef LIST(moved_number) moved_numbers;

// Adds to `moved`, the largest change first; `memory` owns the names. Returns whether the two hold
// the same figures, whatever their values.
bool find_moved_numbers(const cJSON *before, const cJSON *after, arena *memory,
                        moved_numbers *moved);

// Whether `numbers` would be stored as these were.
bool same_numbers(const cJSON *stored, const cJSON *numbers);

#endif
