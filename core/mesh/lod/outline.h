// A patch's outline has a vertex wherever another face has one on its edge. Without that, the two
// edges would round differently on the screen and leave pinholes between them.
#ifndef SKINK_MESH_LOD_OUTLINE_H
#define SKINK_MESH_LOD_OUTLINE_H

#include "mesh/lod/patches.h"
#include "mesh/vertices.h"

enum {
    MOST_OUTLINE_POINTS = 4 * REGION_CELLS * SIDE
};

// The corners of a region's patches, as a hash set. Zeroed, it is empty.
typedef skink_hash_index corner_set;

// Clockwise from the top left of the face's image.
typedef struct outline {
    int points[MOST_OUTLINE_POINTS][AXIS_COUNT];
    uint32_t count;
    uint32_t opposite; // the bottom right corner
} outline;

skink_status skink_gather_corners(const skink_host *host, const patch_list *patches,
                                  corner_set *corners, skink_error *error);

void skink_trace_outline(const surroundings *around, const corner_set *corners, const patch *piece,
                         outline *traced);

// Adds count - 2 triangles, none without area, whose vertices are the next to be added.
void skink_triangulate(const outline *traced, const vertex_writer *writer, skink_surface *surface);

#endif
