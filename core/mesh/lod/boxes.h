// One box in the place of a cell's nodes.
#ifndef SKINK_MESH_LOD_BOXES_H
#define SKINK_MESH_LOD_BOXES_H

#include "mesh/lod/bits.h"

enum {
    TIGHT_SLACK = 2 // how many times its nodes' volume a box takes at most, as a rule
};

// Each is the box of the set's nodes in a cell, which has one at least, less its sparsest sides.

node_box skink_box_by_volume(const node_set *nodes, const node_box *cell, int most_volume);

// It hides as much as the nodes do, seen along the three axes.
node_box skink_box_by_outline(const node_set *nodes, const node_box *cell);

// Cuts the nodes' box in two, if the halves' own boxes then leave out a quarter of it or more, as
// those of two trees do. Returns how many boxes it sets.
int skink_split_box(const node_set *nodes, const node_box *cell, node_box halves[2]);

#endif
