// The pixels that a measure covers. They are found from the fixture's geometry alone, so a measure
// works on any renderer's frames.
#ifndef GATE_SELECTION_H
#define GATE_SELECTION_H

#include "gate/pixels.h"

typedef struct selected_pixel {
    uint32_t x;
    uint32_t y;
    double u; // from 0 to 1 across the measure's face, or else across the frame
    double v;
    bool is_on_face; // a patch may reach past its face's edge
} selected_pixel;

typedef struct pixel_box {
    double left, top, right, bottom; // the last two are just outside it
} pixel_box;

// The box around a measure's patch or face. False if it has none in the frame.
bool measure_box(const fixture *source, const fixture_measure *measure, pixel_box *box);

typedef void (*pixel_visitor)(void *context, const selected_pixel *pixel);

// Every pixel of the measure's patch, its face or else its frame, row by row.
bool visit_face(const fixture *source, const fixture_measure *measure, pixel_visitor visit,
                void *context, failure *why);

// Those of them that its `where` keeps.
bool visit_selection(const drawing *drawn, const fixture_measure *measure, pixel_visitor visit,
                     void *context, failure *why);

#endif
