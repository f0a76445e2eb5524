// The nodes that a tier keeps as themselves: plants and other small shapes, and light sources.
#ifndef SKINK_MESH_LOD_KEPT_NODES_H
#define SKINK_MESH_LOD_KEPT_NODES_H

#include "mesh/lod/cells.h"

// Lists them in the draft, for the shape that it has.
void skink_draft_kept_nodes(const block_survey *block, const skink_voxel *voxels,
                            level_draft *draft);

#endif
