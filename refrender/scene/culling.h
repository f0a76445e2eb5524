// Culling: leaving out of a scene what cannot change one shot. It is all that a scene's making
// knows of a camera. It runs while the map is read and meshed, so that what is left out never takes
// time or memory.
#ifndef SCENE_CULLING_H
#define SCENE_CULLING_H

#include "luanti/node_dump.h"
#include "scene/scene.h"
#include "support/grid.h"

#include <skink/near.h>

typedef struct culling {
    const shot *frames;        // NULL culls nothing
    const int32_t *origin;     // the scene's
    grid_box bounds;           // of every node that a shadow can fall on
    const node_dump *kinds;    // what the voxels' contents index
    const skink_layer *layers; // what UV2.x indexes
    double lamp_range;         // nodes from the eye, beyond which no lamp shines
} culling;

// Whether the final gather works on some of the box. The shot is not NULL.
bool is_gathered_from(const culling *cull, grid_box box);

// True only if the box of nodes is out of the frame, casts no shadow into it, and is too far from
// it for the final gather to miss. It reads no field after `bounds`.
bool culls_box(const culling *cull, grid_box box);

// True only if the centre block is out of the frame, casts no shadow into it, and has no lamp.
bool culls_block(const culling *cull, const skink_neighbourhood *around);

// True only if every far crown in the box of nodes is drawn without holes.
bool closes_crowns(const culling *cull, grid_box box);

// Leaves in a far tier's mesh the triangles that may be seen, and adds to `unseen` those that only
// cast a shadow.
void cull_far_triangles(const culling *cull, skink_mesh *mesh, unseen_list *unseen);

#endif
