// A fixture's entities, added to its scene.
#ifndef SCENE_FIXTURE_ENTITIES_H
#define SCENE_FIXTURE_ENTITIES_H

#include "scene/fixture_scene.h"
#include "scene/lit_map.h"

// Each entity has layers of its own, since a skin's relief depends on the faces that show it.
bool add_fixture_entities(const fixture *source, const planned_frame *frame,
                          const texture_source *textures, const lit_map *map, fixture_scene *built,
                          failure *why);

#endif
