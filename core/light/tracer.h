// The tracer from the inside, for the sampler, whose cells are voxels rather than bits.
#ifndef SKINK_LIGHT_TRACER_H
#define SKINK_LIGHT_TRACER_H

#include "light/paths.h"
#include "skink/occlusion.h"

typedef bool (*solid_test)(const void *scene, const int32_t cell[3]);

struct skink_tracer {
    solid_test is_solid; // NULL when there is no scene
    const void *scene;
    skink_occupancy occupancy;
    uint16_t radius; // in CELL_UNITS
    int32_t reach;

    bool has_window;
    uint64_t window_id;       // a multiple of WINDOW_PLANE that no earlier window had
    int32_t window_origin[3]; // in the scene's cells
    cell_window window;

    row_tracer trace_row;
    ray_fan fan;
    path_cache paths;
};

void skink_tracer_select(skink_tracer *tracer, solid_test is_solid, const void *scene,
                         uint16_t radius);

// Returns the window's cells, for the caller to fill with the scene's, from WINDOW_MARGIN before
// `first_cell`.
uint8_t *skink_tracer_move_window(skink_tracer *tracer, const int32_t first_cell[3]);

// `point` is in cells, from the lowest corner of the scene's cell (0, 0, 0).
uint8_t skink_tracer_trace(skink_tracer *tracer, const double point[3], const double normal[3]);

// `normal` at a length of 1, or straight up.
void skink_unit_normal(const float normal[3], double unit[3]);

#endif
