// Merging a region's patches.
#ifndef SKINK_MESH_LOD_MERGE_H
#define SKINK_MESH_LOD_MERGE_H

#include "mesh/greedy.h"
#include "mesh/lod/patches.h"

enum {
    MERGE_CELLS = REGION_CELLS + 1 // a face may lie on the region's far side
};

// Working memory. Zeroed, it is ready.
typedef struct patch_merger {
    face_grid grid;
    cell_bits joins[AXIS_COUNT];
    uint32_t patch_at[MERGE_CELLS][MERGE_CELLS][MERGE_CELLS]; // where the grid has a face
    skink_hull_quad quads[MERGE_CELLS * MERGE_CELLS];
    uint32_t *order; // of the patches, by group
    size_t order_capacity;
    patch_list merged;
} patch_merger;

// Joins patches that look alike into rectangles. `shift` is from nodes to cells.
skink_status skink_merge_patches(const skink_host *host, patch_merger *merger, int shift,
                                 patch_list *patches, skink_error *error);

void skink_patch_merger_free(const skink_host *host, patch_merger *merger);

#endif
