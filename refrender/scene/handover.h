// Hands the core's meshes to a scene, and copies each layer that they show on first sight.
#ifndef SCENE_HANDOVER_H
#define SCENE_HANDOVER_H

#include "scene/scene.h"

#include <skink/near.h>

typedef struct handover {
    const skink_content *content;
    const settings *settings;
    scene *drawn;
    vector eye;           // these two: waves die down towards the far tiers, which have none
    double waving_range;  // nodes; 0 for no end
    size_t *scene_layers; // for each of the content's: its index in the scene plus 1, or 0
} handover;

// Release its `scene_layers` with free().
handover start_handover(const skink_content *content, const settings *values, scene *drawn);

// Both leave `from` empty.
void hand_over_surface(handover *to, skink_material_surface *from, uint32_t far_tier);

// The same, but it is blended over what it lies on, and shows one of the scene's own layers.
void hand_over_decal(handover *to, skink_material_surface *from, size_t layer);

#endif
