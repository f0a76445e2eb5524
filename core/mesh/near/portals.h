// Nether portals: which edges of each face meet the frame.
#ifndef SKINK_MESH_NEAR_PORTALS_H
#define SKINK_MESH_NEAR_PORTALS_H

#include "mesh/near/draft.h"

// Gives the draft's portal faces their contacts, along the axes of `space`, and drops those that
// lie between two nodes of one portal.
void skink_frame_portals(draft *block, const skink_mesh_space *space);

#endif
