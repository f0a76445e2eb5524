// The block and sky light of CUSTOM0, for a far face.
#ifndef SKINK_MESH_LOD_FACE_LIGHT_H
#define SKINK_MESH_LOD_FACE_LIGHT_H

#include "mesh/lod/patches.h"

// From the cell at `front`; failing that, from the cell of `level` at `inside`, which is the face's
// own; failing that, neutral. `which` is the part that has the face.
void skink_light_face(const surroundings *around, const int front[AXIS_COUNT],
                      const chain_level *level, const int inside[AXIS_COUNT], part which,
                      uint8_t *light);

#endif
