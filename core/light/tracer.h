// The tracer from the inside, for the sampler, whose cells are voxels rather than bits.
#ifndef SKINK_LIGHT_TRACER_H
#define SKINK_LIGHT_TRACER_H

#include "light/facing.h"
#include "light/fixed.h"
#include "light/paths.h"
#include "skink/occlusion.h"

enum {
    FARTHEST_CELL = 1 << 20 // keeps FINE_UNITS well within an int32_t
};

struct skink_tracer {
    skink_host host;
    cell_source source; // zeroed when there is no scene
    skink_occupancy occupancy;
    int32_t radius; // in CELL_UNITS
    int32_t reach;  // cells

    bool has_window;
    uint64_t window_id; // a multiple of WINDOW_PLANE that no earlier window had
    cell_window window;

    facing last_facing;
    uint8_t coarse_starts[FINE_UNITS]; // a place in a cell, from FINE_UNITS to CELL_UNITS
    rows_tracer trace_rows;
    ray_fan fan;
    path_cache paths;
};

void skink_tracer_select(skink_tracer *tracer, cell_source source, int32_t radius);

// `fine` is in FINE_UNITS from the lowest corner of the scene's cell (0, 0, 0), and no farther than
// FARTHEST_CELL.
uint8_t skink_tracer_trace(skink_tracer *tracer, const int32_t fine[3], const facing *side);

#endif
