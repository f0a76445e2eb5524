// Which nodes a block's mesh depends on, so that a host knows what an edit outdates.
#ifndef SKINK_MESH_NEAR_REACH_H
#define SKINK_MESH_NEAR_REACH_H

#include "mesh/near/draft.h"

// Shapes depend on the nodes that touch the block, and light on those around each vertex.
skink_node_range skink_draft_reach(const draft *block, bool is_lit);

#endif
