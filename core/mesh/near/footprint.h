// Where a block's vertices lie, more closely than its reach says. A map tells by it which edits
// leave a mesh as it is.
#ifndef SKINK_MESH_NEAR_FOOTPRINT_H
#define SKINK_MESH_NEAR_FOOTPRINT_H

#include "skink/near.h"

typedef struct footprint {
    uint64_t cells; // a bit for each cube of four nodes a side that has a vertex, x running fastest
    float overhang; // nodes: the farthest that any lies outside its cube
} footprint;

// What differs in a block. Either range may be empty.
typedef struct block_change {
    skink_node_range voxels;
    skink_node_range solids;
} block_change;

// Of the block that the mesher last made.
footprint skink_near_footprint(const skink_near_mesher *mesher);

// Whether the mesh of the block at `position` may differ after the change.
bool skink_change_reaches(const block_change *change, const int32_t position[3], footprint print);

#endif
