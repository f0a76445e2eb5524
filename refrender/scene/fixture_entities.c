#include "scene/fixture_entities.h"

#include "scene/entities.h"

#include <stdlib.h>

bool add_fixture_entities(const fixture *source, const planned_frame *frame,
                          const texture_source *textures, const lit_map *map, fixture_scene *built,
                          failure *why) {
    scene *world = &built->scene;
    entity_context context = {world,    &frame->settings,       &frame->frame->camera,
                              textures, source->node_materials, map};
    size_t first_vertex = scene_vertex_count(world);
    bool ok = true;
    for (size_t i = 0; ok && i < source->entities.count; i++) {
        const fixture_entity *entity = &source->entities.items[i];
        outfit worn = {source->materials.items, frame->frame->shown_materials};
        ok = add_entity(&context, entity, &worn, first_vertex, why) ||
             FAIL_WITHIN(why, "entities[%s]", entity->name);
        size_t count = world->objects.items[world->objects.count - 1].vertex_count;
        LIST_APPEND(&built->placed, (placed_piece){entity->name, first_vertex, count});
        first_vertex += count;
        free(worn.skins.items);
    }
    return ok;
}
