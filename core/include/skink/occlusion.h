// The occlusion tracer: how open the hemisphere over a point is, on a grid of solid cells.
//
// Rays start half a cell along the normal, and one that enters a solid cell at distance d blocks
// 1 - d / radius of its share of the cosine-weighted hemisphere. A start on a cell's boundary
// enters, at distance 0, the cell that the ray heads into; a cell that holds the start inside it is
// not tested. Mirroring a scene or turning it by right angles changes no result. docs/light.md has
// its accuracy.
//
// Ownership: the grid's bits stay the host's, and are read until the last trace.
// Threads: a tracer serves one at a time, and any number may trace one grid.
// Errors: another count of rays, a radius out of range or a grid without bits is ARGUMENT, and too
//   large a grid LIMIT. Tracing cannot fail.
#ifndef SKINK_OCCLUSION_H
#define SKINK_OCCLUSION_H

#include "skink/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SKINK_OCCLUSION_OPEN = 255,
    SKINK_MAX_TRACE_CELLS = 256, // the longest radius
    SKINK_FOCUS_SIDE = 16,       // cells
};

// The host owns the bits. Cells outside the grid are empty.
typedef struct skink_occupancy {
    // Row z * size[1] + y has (size[0] + 63) / 64 words. Cell x is bit x % 64 of its word x / 64.
    const uint64_t *bits;
    uint32_t size[3];   // cells: at most 2^19
    uint32_t cell_size; // nodes: 0 selects 1
    int32_t origin[3];  // the lowest node of the first cell
} skink_occupancy;

typedef struct skink_tracer_options {
    uint32_t rays; // 24, 96 or 216: 0 selects 24
} skink_tracer_options;

// Holds tables and scratch space, so keep one for each thread and use it for many grids.
typedef struct skink_tracer skink_tracer;

SKINK_API skink_status skink_tracer_create(const skink_host *host,
                                           const skink_tracer_options *options,
                                           skink_tracer **tracer, skink_error *error);

// `tracer` may be NULL.
SKINK_API void skink_tracer_free(skink_tracer *tracer);

// Selects what to trace, with a radius in nodes. The bits must stay as they are until the last
// trace. Before the first load, and after a failed one, every point is open.
SKINK_API skink_status skink_tracer_load(skink_tracer *tracer, const skink_occupancy *occupancy,
                                         double radius, skink_error *error);

// Announces many traces on the faces of the cube of SKINK_FOCUS_SIDE cells that starts at
// `first_cell`. It changes no result. With a radius of up to 7 cells (8 with 24 rays) it makes them
// many times faster, most of all when they come row by row, with x running fastest.
SKINK_API void skink_tracer_focus(skink_tracer *tracer, const int32_t first_cell[3]);

// From 0, shut in, to SKINK_OCCLUSION_OPEN. `point` is in nodes and Luanti's axes, with node
// centres on whole numbers; the rays' start is rounded to a sixteenth of a cell. `normal` may have
// any length, and one without a direction points up. A point that is not finite is open.
SKINK_API uint8_t skink_tracer_at(skink_tracer *tracer, const double point[3],
                                  const float normal[3]);

#ifdef __cplusplus
}
#endif
#endif
