// Which blocks cannot change a shot, and so need no mesh.
#ifndef SCENE_SIGHT_H
#define SCENE_SIGHT_H

#include "luanti/node_dump.h"
#include "scene/scene.h"
#include "support/grid.h"

typedef struct sight {
    const shot *frames;
    const int32_t *origin;  // the scene's
    grid_box bounds;        // of every node that a shadow can fall on
    const node_dump *kinds; // what the voxels' contents index
} sight;

// False only if the box of nodes is out of the frame and casts no shadow into it.
bool may_show(const sight *view, grid_box box);

// False only if the centre block is out of the frame, casts no shadow into it, and has no lamp.
bool may_change_shot(const sight *view, const skink_neighbourhood *around);

#endif
