// The figures that differ between two numbers.json.
#ifndef GATE_NUMBERS_H
#define GATE_NUMBERS_H

#include "gate/verdict.h"

// Adds to `found->moved`. Returns whether the two hold the same figures, whatever their values.
bool note_moved_numbers(const cJSON *golden, const cJSON *numbers, verdict *found);

#endif
