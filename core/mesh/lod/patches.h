// A region's faces as rectangles, on their way from cells to triangles.
#ifndef SKINK_MESH_LOD_PATCHES_H
#define SKINK_MESH_LOD_PATCHES_H

#include "mesh/lod/surroundings.h"

// What patches must share to merge. Without padding, so that looks compare as bytes.
typedef struct patch_look {
    skink_voxel node; // param1 is the 255ths that its tint loses
    uint8_t light[4]; // CUSTOM0
} patch_look;

// Between points of the grid: `low` and `high` agree along the face's axis.
typedef struct patch {
    int16_t low[AXIS_COUNT];
    int16_t high[AXIS_COUNT];
    uint8_t face;
    bool is_lining;    // inside a crown, where no edge needs to meet another
    uint16_t openness; // summed over its traces
    patch_look look;
} patch;

// Zeroed, it is empty.
typedef struct patch_list {
    patch *items;
    size_t count;
    size_t capacity;
} patch_list;

// Light has sixteen levels, so that faces can merge.
static inline uint8_t quantised(unsigned value) {
    const unsigned step = 17;
    return (uint8_t)((value + step / 2) / step * step);
}

// The node before the middle of a patch.
static inline void front_of(const patch *piece, int front[AXIS_COUNT]) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        front[axis] = (piece->low[axis] + piece->high[axis]) / 2;
    }
    front[axis_of(piece->face)] -= sign_of(piece->face) < 0;
}

// Replaces the list with the faces of the region's blocks, none larger than a cell, and as yet
// without their occlusion.
skink_status skink_find_patches(const skink_host *host, const surroundings *around,
                                bool lines_crowns, patch_list *patches, skink_error *error);

#endif
