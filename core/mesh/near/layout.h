// Lighting a draft and writing it out in the vertex layout, in the host's space.
#ifndef SKINK_MESH_NEAR_LAYOUT_H
#define SKINK_MESH_NEAR_LAYOUT_H

#include "mesh/near/batches.h"

// `sampler` has the draft's block loaded, or is NULL for neutral light.
void skink_lay_out(const draft *block, const batch_table *batches, skink_sampler *sampler,
                   const skink_block_options *options);

#endif
