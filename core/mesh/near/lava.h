// Lava: faces that are cut into a grid, and carry the flow and the crust of the liquid around them.
#ifndef SKINK_MESH_NEAR_LAVA_H
#define SKINK_MESH_NEAR_LAVA_H

#include "mesh/near/draft.h"

enum {
    LAVA_CELLS = 3, // along a face's side
    LAVA_ROW = LAVA_CELLS + 1,
    LAVA_VERTICES = LAVA_ROW * LAVA_ROW,
    LAVA_INDICES = LAVA_CELLS * LAVA_CELLS * QUAD_INDICES,
};

static inline bool is_lava(const draft *block, paint with) {
    const kind_tile *tile = tile_of(with);
    return !block->marks_nodes && tile->layer_count > 0 &&
           tile->layers[0].routes[with.sides] == SKINK_ROUTE_LAVA;
}

// Drafts one side of a node of lava. The corners are about the node's centre.
void skink_draft_lava(draft *block, const placed_node *node, paint with, skink_face face,
                      const vec3 corners[QUAD_CORNERS]);

// A point of the grid, counted in rows from the top left. Two faces that share an edge agree on the
// points along it, bit for bit.
lava_point skink_lava_point(const lava_face *piece, int index);

// The light at the same point, from that at the face's corners.
skink_vertex_light skink_lava_light(const skink_vertex_light corners[QUAD_CORNERS], int index);

#endif
