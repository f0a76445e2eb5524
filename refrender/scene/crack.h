// The crack on a node that is being dug.
#ifndef SCENE_CRACK_H
#define SCENE_CRACK_H

#include "luanti/media.h"
#include "scene/handover.h"
#include "scene/lit_map.h"
#include "support/grid.h"

typedef struct crack {
    grid_point node;
    double progress; // from 0 to 1
} crack;

// It fails where the near mesh has nothing at that node.
bool add_crack(const crack *dug, const lit_map *map, media_library *media, handover *to,
               failure *why);

#endif
