// The frames of a shot share their materials' work, but a Godot shader may read what they differ
// in.
#ifndef RENDER_CONDITION_GROUPS_H
#define RENDER_CONDITION_GROUPS_H

#include "render/materials.h"

// Some of a shot's conditions, which its materials cannot tell apart.
typedef struct condition_group {
    shot part;
    size_t places[MAX_CONDITIONS]; // in the whole shot
} condition_group;

// Returns how many there are. The first has the first condition.
size_t group_conditions(const shot *whole, const scene *world, const material_table *materials,
                        condition_group groups[MAX_CONDITIONS]);

#endif
