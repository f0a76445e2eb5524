// Occlusion on a tier's own cells. It is the near mesh's at a larger scale, with the same radius in
// cells and the same corner term, so ground of one slope is as dark at every tier.
#ifndef SKINK_MESH_LOD_OCCLUDER_H
#define SKINK_MESH_LOD_OCCLUDER_H

#include "mesh/lod/patches.h"

enum {
    GRID_CELLS = REGION_CELLS + 2 * MARGIN_CELLS,
    TRACED_CORNERS = REGION_CELLS + 5, // a face may lie two cells outside the region
};

typedef struct occluder {
    skink_tracer *tracer;
    const surroundings *around;
    int lift; // nodes by which the grid of cells is raised
    int32_t focus[AXIS_COUNT];
    uint64_t solid[GRID_CELLS][GRID_CELLS]; // bit x of [z][y]: the node at the cell's centre is
    uint8_t corners[SKINK_FACE_COUNT][TRACED_CORNERS][TRACED_CORNERS][TRACED_CORNERS]; // 0: not yet
} occluder;

// Sets each patch's occlusion. `grid` is working memory, but for its tracer.
void skink_occlude_patches(occluder *grid, const surroundings *around, patch_list *patches);

#endif
