// How each block of a map is given its tier.
#ifndef SCENE_TIER_RULE_H
#define SCENE_TIER_RULE_H

#include "scene/camera.h"
#include "scene/settings.h"
#include "support/grid.h"

#include <skink/lod.h>

// Zeroed, every block is near.
typedef struct tier_rule {
    skink_lod_view view; // without a focal length, every block is at `fixed`
    uint32_t fixed;
    bool is_stored; // far blocks are only remembered
    bool flat_colors;
} tier_rule;

// `height` is the frame's, in pixels.
skink_lod_view lod_view_of(const camera_pose *pose, uint32_t height, const settings *values);

uint32_t tier_of_block(const tier_rule *rule, grid_point block);

#endif
