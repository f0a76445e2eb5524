// Writing a lit draft out in the vertex layout, in the host's space.
#ifndef SKINK_MESH_NEAR_LAYOUT_H
#define SKINK_MESH_NEAR_LAYOUT_H

#include "mesh/near/batches.h"

void skink_lay_out(const draft *block, const batch_table *batches,
                   const skink_block_options *options);

#endif
