// The nodes that a region's blocks keep as themselves, drawn by the near mesher's own code.
#ifndef SKINK_MESH_LOD_UNDERGROWTH_H
#define SKINK_MESH_LOD_UNDERGROWTH_H

#include "mesh/lod/surfaces.h"
#include "mesh/near/batches.h"

// Adds their shapes and lights to the job's mesh, which holds nothing else yet. `block` and
// `batches` are working memory.
skink_status skink_write_undergrowth(const surface_job *job, draft *block, batch_table *batches,
                                     skink_error *error);

#endif
