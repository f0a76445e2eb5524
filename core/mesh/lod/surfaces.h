// From outlines to the vertex layout.
#ifndef SKINK_MESH_LOD_SURFACES_H
#define SKINK_MESH_LOD_SURFACES_H

#include "mesh/lod/outline.h"

typedef struct surface_job {
    const skink_host *host;
    const skink_content *content;
    const surroundings *around;
    const skink_mesh_space *space;
    bool flat_colors;
    skink_mesh *mesh;
} surface_job;

// Adds a patch to the surface of each of its tile's materials.
skink_status skink_write_patch(const surface_job *job, const patch *piece, const outline *traced,
                               skink_error *error);

#endif
