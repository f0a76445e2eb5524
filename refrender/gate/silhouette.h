// How far apart two frames' outlines are.
#ifndef GATE_SILHOUETTE_H
#define GATE_SILHOUETTE_H

#include "gate/selection.h"

// The farthest, in pixels along either axis, that a pixel which the measure selects in one of its
// two frames lies from any that it selects in the other. Not a number if either has none.
bool measure_silhouette(const drawing *drawn, const fixture_measure *measure, double *pixels,
                        failure *why);

#endif
