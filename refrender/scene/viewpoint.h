// Where a camera stands to see a point of a map. It is never inside a node.
#ifndef SCENE_VIEWPOINT_H
#define SCENE_VIEWPOINT_H

#include "scene/map_probe.h"

// Over the land, well within `range`, and to the south-east unless a hill is in the way. For a
// target that is indoors or in a cave, it is in there too.
vector choose_eye(map_probe *map, vector target, double range);

// A few nodes from the target, with nothing between.
vector choose_close_eye(map_probe *map, vector target);

// Back from the target against the unit vector `gaze`, by `distance` nodes if there is room.
// Unless it `must_see` the target, things may be between. False if there is nowhere to stand.
bool stand_back(map_probe *map, vector target, vector gaze, double distance, bool must_see,
                vector *eye);

// By how many nodes an eye has to rise to be in the open.
double rise_to_open(map_probe *map, vector eye);

bool is_dark(map_probe *map, vector eye);

#endif
