// The near mesher's first two stages.
#ifndef SKINK_MESH_NEAR_MESHER_H
#define SKINK_MESH_NEAR_MESHER_H

#include "mesh/near/draft.h"

// Drafts and lights a block. The draft holds the status, and lasts until the mesher's next call.
const draft *skink_near_draft(skink_near_mesher *mesher, const skink_neighbourhood *map,
                              const skink_mesh_space *space, skink_error *error);

#endif
