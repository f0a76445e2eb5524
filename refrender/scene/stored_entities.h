// The entities that a map stores, added to its scene.
#ifndef SCENE_STORED_ENTITIES_H
#define SCENE_STORED_ENTITIES_H

#include "luanti/appearance.h"
#include "scene/handover.h"
#include "scene/lit_map.h"
#include "scene/voxel_region.h"

typedef struct chosen_entity {
    const char *name;
    appearance shown;
    uint16_t kind; // of one that looks like a node
} chosen_entity;

// Zeroed, it is empty.
typedef struct entity_list {
    LIST(chosen_entity) chosen;
    uint16_t air;
    arena memory;
} entity_list;

// Those among the near blocks that may show. It asks for the kinds that they need, so it comes
// before the content is built. `stored` may be NULL.
entity_list choose_entities(const stored_entities *stored, const node_dump *game,
                            const voxel_region *region, const culling *cull, node_kinds *kinds);
void entity_list_free(entity_list *entities);

// One whose look is unknown, or whose model or image is missing, is left out with a warning.
bool add_stored_entities(const entity_list *entities, const camera_pose *pose, const lit_map *map,
                         media_library *media, handover *to, failure *why);

#endif
