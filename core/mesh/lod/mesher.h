// What a map's jobs need of the LOD mesher and the reducer.
#ifndef SKINK_MESH_LOD_MESHER_H
#define SKINK_MESH_LOD_MESHER_H

#include "skink/lod.h"

// The count of rays stays as it was.
void skink_lod_mesher_choose(skink_lod_mesher *mesher, const skink_lod_options *options);

// Another of the same nodes. It reads nothing that reducing writes.
skink_status skink_reducer_copy(const skink_lod_reducer *reducer, skink_lod_reducer **copy,
                                skink_error *error);

#endif
