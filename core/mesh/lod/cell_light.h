// The one light that stands for all the nodes of a cell.
#ifndef SKINK_MESH_LOD_CELL_LIGHT_H
#define SKINK_MESH_LOD_CELL_LIGHT_H

#include "mesh/lod/cells.h"

// The nodes whose light can be seen from afar.
typedef struct outdoors {
    node_set nodes;    // skylit, or lamplit and open to those, as a room behind a window is
    node_set surfaces; // of them, those that lie against a solid or sheer node
} outdoors;

void skink_find_outdoors(const block_survey *block, outdoors *found);

// Sets the cell's two banks.
void skink_light_cell(const block_survey *block, const outdoors *open, const node_box *box,
                      coarse_cell *cell);

#endif
