// Scan conversion: the pixels that a snapped triangle covers, and how near it is at each. Vulkan
// promises neither a fill rule nor a subpixel grid, so no driver is asked.
#ifndef RENDER_RASTER_H
#define RENDER_RASTER_H

#include "render/project.h"
#include "render/records.h"

// From `first` up to, but without, `end`.
typedef struct pixel_range {
    int32_t first;
    int32_t end;
} pixel_range;

// The least that holds both. An empty one ends at 0.
static inline pixel_range joined_ranges(pixel_range a, pixel_range b) {
    return a.end == 0   ? b
           : b.end == 0 ? a
                        : (pixel_range){a.first < b.first ? a.first : b.first,
                                        a.end > b.end ? a.end : b.end};
}

// A pixel is inside an edge where constant + per_row * row >= per_column * column. Each is whole.
typedef struct raster_edge {
    double constant;
    double per_row;
    double per_column;
} raster_edge;

typedef struct raster_triangle {
    uint32_t id;
    pixel_range rows;
    raster_edge edges[3];
    affine plane;
} raster_triangle;

// It leaves the plane to the caller.
raster_triangle start_raster(const screen_triangle *snapped);

static inline raster_triangle start_raster_of(const screen_triangle *snapped,
                                              const triangle_list *triangles) {
    raster_triangle made = start_raster(snapped);
    made.plane = triangle_plane(&triangles->items[snapped->id]);
    return made;
}

// A pixel is covered if its centre is inside, or on a top or a left edge.
pixel_range covered_columns(const raster_triangle *triangle, int32_t row, int32_t width);

// NEAR_NODES over the depth at which each pixel's ray meets the plane. `nearness` is a whole row.
void find_nearness(const Camera *lens, affine plane, int32_t row, pixel_range columns,
                   float *nearness);

#endif
