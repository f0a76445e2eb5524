// A highlight's height, width and total, in linear light.
#ifndef GATE_HIGHLIGHT_H
#define GATE_HIGHLIGHT_H

#include "gate/selection.h"

// Of the pixels that a measure keeps. Each is NaN if it keeps none.
typedef struct highlight {
    double peak;   // the greatest luminance
    double size;   // the share of the pixels that are brighter than half of that
    double energy; // the mean luminance
    double u;      // the centre of those brighter pixels
    double v;
    double clip; // the share that clips. Any hides light, and makes the first three NaN
} highlight;

bool measure_highlight(const drawing *drawn, const fixture_measure *measure, highlight *found,
                       failure *why);

#endif
