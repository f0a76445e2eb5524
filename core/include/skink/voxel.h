// Voxels, as the light sampler and the meshers read it. Axes are Luanti's, and the node at
// (x, y, z) reaches half a node to each side of that point.
//
// Ownership: the voxels are the host's. A mesher reads them only during a call, and a sampler until
//   its last sample.
// Threads: any number may read a block, while none writes to it.
// Errors: no call fails.
#ifndef SKINK_VOXEL_H
#define SKINK_VOXEL_H

#include "skink/base.h"

#ifdef __cplusplus
extern "C" {
#endif

// Laid out as Luanti's MapNode, so that a client can pass its own blocks.
typedef struct skink_voxel {
    uint16_t content; // indexes the host's node definitions
    uint8_t param1; // for a lit node, the day level in the low four bits and the night level above
    uint8_t param2;
} skink_voxel;

enum {
    SKINK_BLOCK_SIDE = 16,
    SKINK_BLOCK_VOXELS = 16 * 16 * 16, // x runs fastest, then y, then z
    SKINK_NEIGHBOURHOOD_BLOCKS = 3 * 3 * 3,
    SKINK_NEIGHBOURHOOD_CENTRE = 13,
};

// A mapblock and those around it, in the same order as a block's voxels. The host owns them.
typedef struct skink_neighbourhood {
    const skink_voxel *blocks[SKINK_NEIGHBOURHOOD_BLOCKS]; // NULL where the map is unknown
    int32_t position[3];                                   // of the centre, in mapblocks
} skink_neighbourhood;

// A box of whole nodes, in absolute coordinates. Zeroed, it is empty.
typedef struct skink_node_range {
    int32_t lowest[3];
    uint32_t size[3];
} skink_node_range;

// The smallest range that holds both.
SKINK_API skink_node_range skink_node_ranges_join(const skink_node_range *a,
                                                  const skink_node_range *b);

// Whether some node is in both.
SKINK_API bool skink_node_ranges_meet(const skink_node_range *a, const skink_node_range *b);

#ifdef __cplusplus
}
#endif
#endif
