// Which node each side of a cell's parts shows.
#ifndef SKINK_MESH_LOD_STAND_INS_H
#define SKINK_MESH_LOD_STAND_INS_H

#include "mesh/lod/cells.h"

// Who may vote for each side, by rank. Only faces that can be seen should colour the side of a
// cell, or every far hillside would be the stone under its turf.
typedef struct electorate {
    const block_survey *block;
    node_set daylit[SKINK_FACE_COUNT]; // has daylight in front
    node_set bare[SKINK_FACE_COUNT];   // has no solid in front, as far as the block knows
    node_set bare_anywhere;
    node_set open_above; // has the open sky there, and nothing sheer
    node_set open_aside;
} electorate;

void skink_find_voters(const block_survey *block, electorate *voters);

// Sets those of one part, from the `nodes` that it stands for in the cell's box.
void skink_elect_stand_ins(const electorate *voters, const node_set *nodes, part which,
                           const node_box *box, coarse_cell *cell);

// The same for a cell of one node.
void skink_stand_for_itself(const block_survey *block, part which, const int at[AXIS_COUNT],
                            coarse_cell *cell);

static inline bool is_same_look(skink_voxel one, skink_voxel other) {
    return one.content == other.content && one.param2 == other.param2;
}

#endif
