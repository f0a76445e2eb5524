// An entity, added to a scene.
#ifndef SCENE_ENTITIES_H
#define SCENE_ENTITIES_H

#include "fixture/fixture_entities.h"
#include "scene/skins.h"

typedef struct worn_skin {
    uint32_t slot;
    skink_finish finish;
    size_t layer;
} worn_skin;

// What an entity wears. A skin's relief depends on the faces that show it, so only entities of one
// shape may share an outfit.
typedef struct outfit {
    const fixture_material *materials; // which the entity's own numbers index
    const size_t *swaps;               // if set, the material to show in the place of each
    LIST(worn_skin) skins;             // those made so far; release the list with free()
} outfit;

// It becomes the scene's last object. A failure adds none of its surfaces.
bool add_entity(const entity_context *context, const fixture_entity *entity, outfit *worn,
                size_t first_vertex, failure *why);

#endif
