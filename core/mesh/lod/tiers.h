// The sizes of a region, and of the map that its mesh depends on.
#ifndef SKINK_MESH_LOD_TIERS_H
#define SKINK_MESH_LOD_TIERS_H

#include "skink/lod.h"

enum {
    REGION_CELLS = 32,
    MARGIN_CELLS = 8, // the trace's radius, from a face that may have moved by a cell
};

// In mapblocks, for a tier from 1 to the coarsest.
static inline int margin_blocks(uint32_t tier) {
    return ((MARGIN_CELLS << (tier - 1)) + SKINK_BLOCK_SIDE - 1) / SKINK_BLOCK_SIDE;
}

// From the eye to the nearest point of a region.
double skink_squared_distance(const double eye[3], const skink_lod_region *region);

#endif
