// A fixture's entities. docs/entities.md describes their keys.
#ifndef ASSETS_FIXTURE_ENTITIES_H
#define ASSETS_FIXTURE_ENTITIES_H

#include "assets/fixture.h"

#include <skink/entity.h>

// What a march is kept inside.
typedef enum march_bounds {
    MARCH_IN_FACE,
    MARCH_IN_ATLAS, // so it reads the neighbouring faces, which a probe must be able to show
    MARCH_NOWHERE,
} march_bounds;

// A face that a measure may be taken on.
typedef struct entity_anchor {
    const char *name;
    face_frame face;
    size_t material;
    const char *entity;
} entity_anchor;

typedef struct fixture_entity {
    const char *name;
    skink_entity_desc desc; // without what comes from the media, the map and the camera
    const char *model;      // a file's name, for a mesh
    SPAN(size_t) materials; // at least one
    uint8_t tint[4];
    march_bounds march;
    skink_entity_light_desc light;
    int stated_light[LIGHT_CHANNELS]; // bytes; below 0 leaves a channel to the map
    SPAN(entity_anchor) anchors;
} fixture_entity;

// A slot past the last material shows the last.
static inline size_t material_in_slot(const fixture_entity *entity, uint32_t slot) {
    size_t count = entity->materials.count;
    return entity->materials.items[slot < count ? slot : count - 1];
}

// NULL if no entity has a face of that name.
const entity_anchor *find_entity_anchor(const fixture *source, const char *name);

#endif
