// A sensible camera for a map, where the user has given only part of one, or none.
#ifndef SCENE_VIEWPOINT_H
#define SCENE_VIEWPOINT_H

#include "luanti/node_dump.h"
#include "scene/block_source.h"

// The ground nearest the middle of the blocks stored in `nodes`, under open sky if any is.
bool choose_target(const block_source *source, const node_dump *game, grid_box nodes,
                   vector *target, failure *why);

// South-east of the target, well within `range` of it, and high enough to see it over the
// ground between.
bool choose_eye(const block_source *source, const node_dump *game, vector target, double range,
                vector *eye, failure *why);

#endif
