// A fixture's measures, taken on its frames.
#ifndef GATE_MEASURES_H
#define GATE_MEASURES_H

#include "gate/drawing.h"

// For fixture_read(). A new kind is a function and a row here.
extern const measure_kind measure_kinds[];

// The contents of numbers.json. Release them with cJSON_Delete().
cJSON *take_measures(const drawing *drawn, failure *why);

#endif
