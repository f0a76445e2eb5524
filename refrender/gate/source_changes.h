// The files that a drawing was made from, against those that its golden records.
#ifndef GATE_SOURCE_CHANGES_H
#define GATE_SOURCE_CHANGES_H

#include "gate/drawing.h"
#include "gate/verdict.h"

// Names each file that differs. Other media always fails the verdict, and so does the loss of an
// edited shader. Any other change of shaders is judged by the frames, which `found` has compared.
void compare_sources(const cJSON *manifest, const drawing *drawn, verdict *found);

#endif
