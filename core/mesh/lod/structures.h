// The solids that are too thin for a slab and too plain to see to be dropped: walls, trunks,
// ledges.
#ifndef SKINK_MESH_LOD_STRUCTURES_H
#define SKINK_MESH_LOD_STRUCTURES_H

#include "mesh/lod/shape.h"

// Returns what is drawn for them, outside the slabs, in boxes of at most `size` nodes a side.
// `structures` gets the nodes themselves.
node_set skink_simplify_structures(const block_shape *exact, const node_set *slabs, int size,
                                   skink_lod_rules rules, node_set *structures);

#endif
