// What the near mesher shows of its work.
#ifndef SKINK_MESH_NEAR_MESHER_H
#define SKINK_MESH_NEAR_MESHER_H

#include "mesh/near/draft.h"

// It lasts until the mesher's next call.
const draft *skink_last_draft(const skink_near_mesher *mesher);

#endif
