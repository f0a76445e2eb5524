#include "scene/fixture_layers.h"

#include <string.h>

static const skink_image *make_flat(const uint8_t texel[SKINK_PIXEL_BYTES], flat_image *flat) {
    memcpy(flat->texel, texel, sizeof flat->texel);
    flat->image = (skink_image){1, 1, flat->texel};
    return &flat->image;
}

static const skink_image *choose_companion(const fixture_companion *stated,
                                           const skink_image *from_media, flat_image *flat) {
    if (stated->source == COMPANION_FROM_MEDIA) {
        return from_media;
    }
    return stated->source == COMPANION_FLAT ? make_flat(stated->texel, flat) : NULL;
}

skink_layer_desc describe_material(const fixture_material *material, const planned_frame *frame,
                                   const skink_texture *texture, flat_images *flats) {
    skink_layer_desc desc = texture ? skink_texture_layer_desc(texture) : (skink_layer_desc){0};
    if (!desc.albedo) {
        desc.albedo = make_flat(material->color, &flats->of[SKINK_IMAGE_ALBEDO]);
    }
    desc.normal = choose_companion(&material->normal, desc.normal, &flats->of[SKINK_IMAGE_NORMAL]);
    desc.specular =
        choose_companion(&material->specular, desc.specular, &flats->of[SKINK_IMAGE_SPECULAR]);
    bool infers = material->normal.source != COMPANION_NONE && frame->settings.auto_bump > 0;
    desc.relief_strength = infers ? frame->settings.auto_bump : -1;
    desc.no_class_specular = material->specular.source == COMPANION_NONE;
    desc.relief_depth = material->depth > 0 ? material->depth : desc.relief_depth;
    desc.material_class = material->material_class;
    desc.emission = material->emission;
    desc.roughness_floor = material->roughness_floor;
    desc.texture_size = (uint32_t)frame->settings.texture_size;
    desc.animation = material->animation;
    skink_frames frames =
        skink_animation_frames(&desc.animation, desc.albedo->width, desc.albedo->height);
    desc.frame = skink_frame_at(&frames, frame->frame->clock_seconds);
    return desc;
}

static bool add_layer(const fixture_material *material, const planned_frame *frame,
                      skink_composer *composer, scene *world, failure *why) {
    const skink_texture *texture = NULL;
    if (material->texture) {
        texture = compose_texture(composer, material->texture, SKINK_COMPOSE_NODE_TILE, why);
        if (!texture) {
            return false;
        }
    }
    skink_layer layer;
    flat_images flats;
    skink_layer_desc desc = describe_material(material, frame, texture, &flats);
    skink_error error;
    bool ok = skink_layer_create(NULL, &desc, &layer, &error) == SKINK_OK ||
              FAIL(why, "%s", error.message);
    if (ok) {
        LIST_APPEND(&world->layers, layer);
        scene_set_gem_code(world, skink_gem_code(material->texture));
    }
    skink_composer_release(composer, texture);
    return ok;
}

bool add_fixture_layers(const fixture *source, const planned_frame *frame,
                        const texture_source *textures, scene *world, failure *why) {
    size_t first = world->layers.count;
    size_t count = source->materials.count;
    for (size_t i = 0; i < count; i++) {
        const fixture_material *material = &source->materials.items[i];
        if (!add_layer(material, frame, textures->composer, world, why)) {
            return FAIL_WITHIN(why, "materials[%s]", material->name);
        }
    }
    skink_error error;
    if (count > 0 && skink_layers_bunch(NULL, &world->layers.items[first], count, NULL, NULL,
                                        &error) != SKINK_OK) {
        return FAIL(why, "%s", error.message);
    }
    // The gain evens out a pack, which a normal that the fixture states is no part of.
    for (size_t i = 0; i < count; i++) {
        bool is_stated = source->materials.items[i].normal.source == COMPANION_FLAT;
        float *gain = &world->layers.items[first + i].normal_gain;
        *gain = is_stated ? 1 : (float)(1 + (*gain - 1) * frame->settings.pack_gain);
    }
    return true;
}
