// One layer of a band of rows, as lists of lanes: one for each material, and one for the sky.
#ifndef RENDER_BAND_H
#define RENDER_BAND_H

#include "render/visibility.h"

enum {
    SKY_LIST = MAX_MATERIALS,
    LIST_COUNT
};

typedef struct band_lanes {
    LIST(lane) lists[LIST_COUNT];
    uint32_t starts[LIST_COUNT]; // in the buffer, where each list is whole workgroups
    uint32_t surface_lanes;      // those of the materials, which come first
    uint32_t lane_count;
} band_lanes;

// Neighbours stay together, so that the lanes of a subgroup take the same branches.
void list_band(const shot_job *job, const seen_pixel *layer, uint32_t first_row, uint32_t end_row,
               bool has_sky, band_lanes *band);

void write_band(const band_lanes *band, lane *lanes);
void band_lanes_free(band_lanes *band);

#endif
