// Which of a far tier's triangles can change a shot. Most fall between the pixels or face away, and
// a closed shape casts its whole shadow with the faces that are turned from the sun.
#ifndef SCENE_FAR_SIGHT_H
#define SCENE_FAR_SIGHT_H

#include "scene/sight.h"

#include <skink/near.h>

// Removes the others, and the surfaces that are left empty.
void keep_what_changes_shot(const sight *view, skink_mesh *mesh);

#endif
