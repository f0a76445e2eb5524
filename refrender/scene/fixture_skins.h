// A fixture's materials, as entities wear them.
#ifndef SCENE_FIXTURE_SKINS_H
#define SCENE_FIXTURE_SKINS_H

#include "scene/lit_map.h"
#include "scene/plan.h"
#include "scene/texture_sources.h"

#include <skink/entity.h>

typedef struct skin_source {
    const fixture *fixture;
    const planned_frame *frame;
    const texture_source *textures;
    const lit_map *map;
} skin_source;

// Appends the layer for those faces of `mesh` that have the slot and finish of `face`.
bool add_fixture_skin(const skin_source *from, const fixture_material *material,
                      const skink_entity_mesh *mesh, const skink_entity_face *face, scene *world,
                      failure *why);

#endif
