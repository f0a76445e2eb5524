// Swatches, drawn many to a frame.
#ifndef TOOLS_AUDIT_SWATCH_SHEET_H
#define TOOLS_AUDIT_SWATCH_SHEET_H

#include "engines/renderer.h"
#include "tools/audit/swatch.h"

enum {
    SWATCH_PIXELS = 128,
    SHEET_COLUMNS = 8,
    SHEET_SWATCHES = 3 * SHEET_COLUMNS,
};

// Gives a picture to each of at most SHEET_SWATCHES that has a surface. It moves their vertices and
// renumbers their layers.
bool draw_swatches(frame_renderer *renderer, const skink_content *content, const settings *values,
                   swatch *swatches, size_t count, failure *why);

#endif
