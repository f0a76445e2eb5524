// Which of a far tier's triangles can change a shot. Most fall between the pixels or face away, and
// a closed shape casts its whole shadow with the faces that are turned from the sun.
#ifndef SCENE_FAR_SIGHT_H
#define SCENE_FAR_SIGHT_H

#include "scene/sight.h"

#include <skink/near.h>

typedef struct far_sight {
    const sight *whole;
    const skink_layer *layers; // what UV2.x indexes
    double lamp_range;         // nodes from the eye, beyond which no lamp shines
} far_sight;

// Leaves in the mesh those that may be seen, and adds to `unseen` those that only cast a shadow.
void keep_what_changes_shot(const far_sight *view, skink_mesh *mesh, unseen_list *unseen);

#endif
