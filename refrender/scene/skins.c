#include "scene/skins.h"

#include "luanti/texture_class.h"
#include "scene/fixture_layers.h"

static bool take_from_first_image(const entity_context *from, const skink_texture *texture,
                                  skink_skin_desc *skin, skink_error *error) {
    const skink_material_table *table = from->node_materials;
    const char *name = texture->first_image;
    const skink_texture_material *tile = table ? skink_material_table_find(table, name) : NULL;
    if (!tile) {
        if (skin->layer.material_class == SKINK_CLASS_NONE) {
            skin->layer.material_class = class_of_texture(name, NULL);
        }
        return true;
    }
    skin->fine_albedo = texture->fine_albedo;
    return skink_skin_follow_tile(NULL, media_store(from->textures->library), tile, skin, error) ==
           SKINK_OK;
}

static bool create_skin(const entity_context *from, const fixture_material *material,
                        const skink_texture *texture, skink_skin_desc skin, skink_layer *layer,
                        skink_error *error) {
    flat_images flats;
    skin.layer =
        describe_material(material, from->settings, from->world->clock_seconds, texture, &flats);
    skin.layer.relief_depth = material->depth;
    if (texture && texture->first_image &&
        (!take_from_first_image(from, texture, &skin, error) ||
         skink_stack_crest(NULL, media_store(from->textures->library), material->texture,
                           &skin.crest, error) != SKINK_OK)) {
        return false;
    }
    return skink_skin_create(NULL, &skin, layer, error) == SKINK_OK;
}

bool add_skin(const entity_context *from, const fixture_material *material,
              const skink_entity_mesh *mesh, const skink_entity_face *face, failure *why) {
    skink_composer *composer = from->textures->composer;
    const skink_texture *texture = NULL;
    if (material->texture) {
        texture = compose_texture(composer, material->texture, SKINK_COMPOSE_FINE_ALBEDO, why);
        if (!texture) {
            return false;
        }
    }
    skink_skin_desc skin = {.mesh = mesh, .slot = face->slot, .finish = face->finish};
    skink_layer layer;
    skink_error error;
    bool ok = create_skin(from, material, texture, skin, &layer, &error);
    if (ok && face->on_wall && texture && texture->first_image) {
        double gain = gain_of_tile(from->map, texture->first_image);
        layer.normal_gain = (float)(1 + (gain - 1) * from->settings->pack_gain);
    }
    if (ok) {
        LIST_APPEND(&from->world->layers, layer);
        scene_describe_layer(from->world, (layer_traits){skink_gem_code(material->texture)});
    }
    skink_composer_release(composer, texture);
    return ok || FAIL(why, "materials[%s]: %s", material->name, error.message);
}
