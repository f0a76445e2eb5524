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

    facing_cache facings;
    uint8_t coarse_starts[FINE_UNITS]; // a place in a cell, from FINE_UNITS to CELL_UNITS
    tile_tracer trace_tile;
    ray_fan fan;
    path_cache paths;
};

void skink_tracer_select(skink_tracer *tracer, cell_source source, int32_t radius);

// `fine` is in FINE_UNITS from the lowest corner of the scene's cell (0, 0, 0), and no farther than
// FARTHEST_CELL.
uint8_t skink_tracer_trace(skink_tracer *tracer, const int32_t fine[3], const facing *side);

// Of that trace. `start` gets the cell that its rays start in.
static inline trace_shape shape_of_trace(const skink_tracer *tracer, const int32_t fine[3],
                                         const facing *side, int32_t start[3]) {
    trace_shape shape = shape_radius(tracer->radius) | side->shape;
    for (int axis = 0; axis < 3; axis++) {
        int32_t place = fine[axis] + side->to_start[axis];
        shape |= shape_start(axis, tracer->coarse_starts[(uint32_t)place % FINE_UNITS]);
        start[axis] = fine_floor(place);
    }
    return shape;
}

// From the tile that begins at that row of the window.
static inline void trace_window_tile(skink_tracer *tracer, const path_table *table, int y, int z,
                                     uint32_t slices, slice_shades *shades) {
    const uint8_t *tile = window_tile(&tracer->window, &tracer->source, tracer->reach, y, z);
    tracer->trace_tile(table, tile, slices, shades);
}

#endif
