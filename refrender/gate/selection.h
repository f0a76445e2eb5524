// The pixels that a measure covers. They are found from the fixture's geometry alone, so a measure
// works on any renderer's frames, and takes no notice of what may hide its face.
#ifndef GATE_SELECTION_H
#define GATE_SELECTION_H

#include "gate/drawing.h"

typedef struct selected_pixel {
    uint32_t x;
    uint32_t y;
    double u; // from 0 to 1 across the measure's face, or else across the frame
    double v;
} selected_pixel;

typedef void (*pixel_visitor)(void *context, const selected_pixel *pixel);

bool visit_selection(const drawing *drawn, const fixture_measure *measure, pixel_visitor visit,
                     void *context, failure *why);

#endif
