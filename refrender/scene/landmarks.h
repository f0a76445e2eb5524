// Places in a map that are worth a look. No search reads more of a large map than of a small one.
#ifndef SCENE_LANDMARKS_H
#define SCENE_LANDMARKS_H

#include "scene/map_probe.h"

enum {
    NODE_SEARCH_REACH = 1024 // nodes
};

// The highest node that shows, from `top` down. False if there is none.
bool find_ground(map_probe *map, grid_point top, grid_point *ground);

// The ground nearest the middle of what is stored in `nodes`, under open sky if any is. In the
// whole map, that is the middle of the part nearest the origin. False if nothing is stored.
bool find_middle(map_probe *map, grid_box nodes, grid_point *middle);

// A node of that name near `from`: in daylight if may be, and at least not buried.
bool find_node(map_probe *map, const char *name, grid_point from, grid_point *found, failure *why);

#endif
