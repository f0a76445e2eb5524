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

raster_triangle start_raster(const screen_triangle *snapped, const triangle_list *triangles);

// A pixel is covered if its centre is inside, or on a top or a left edge.
pixel_range covered_columns(const raster_triangle *triangle, int32_t row, int32_t width);

// NEAR_NODES over the depth at which each pixel's ray meets the plane. `nearness` is a whole row.
void find_nearness(const Camera *lens, affine plane, int32_t row, pixel_range columns,
                   float *nearness);

#endif
