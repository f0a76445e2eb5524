// Materials, as entities wear them.
#ifndef SCENE_SKINS_H
#define SCENE_SKINS_H

#include "fixture/fixture.h"
#include "scene/lit_map.h"
#include "scene/scene.h"
#include "scene/texture_sources.h"

#include <skink/entity.h>

// What a scene's entities have in common.
typedef struct entity_context {
    scene *world;
    const settings *settings;
    const camera_pose *camera;
    const texture_source *textures;
    const skink_material_table *node_materials; // may be NULL
    const lit_map *map;
} entity_context;

// Appends the layer for those faces of `mesh` that have the slot and finish of `face`.
bool add_skin(const entity_context *from, const fixture_material *material,
              const skink_entity_mesh *mesh, const skink_entity_face *face, failure *why);

#endif
