#include "scene/fixture_layers.h"

#include "fixture/fixture_entities.h"

#include <stdlib.h>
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

skink_layer_desc describe_material(const fixture_material *material, const settings *values,
                                   double clock_seconds, const skink_texture *texture,
                                   flat_images *flats) {
    skink_layer_desc desc = texture ? skink_texture_layer_desc(texture) : (skink_layer_desc){0};
    if (!desc.albedo) {
        desc.albedo = make_flat(material->color, &flats->of[SKINK_IMAGE_ALBEDO]);
    }
    desc.normal = choose_companion(&material->normal, desc.normal, &flats->of[SKINK_IMAGE_NORMAL]);
    desc.specular =
        choose_companion(&material->specular, desc.specular, &flats->of[SKINK_IMAGE_SPECULAR]);
    bool infers = material->normal.source != COMPANION_NONE && values->auto_bump > 0;
    desc.relief_strength = infers ? values->auto_bump : -1;
    desc.no_class_specular = material->specular.source == COMPANION_NONE;
    desc.relief_depth = material->depth > 0 ? material->depth : desc.relief_depth;
    desc.material_class = material->material_class;
    desc.emission = material->emission;
    desc.roughness_floor = material->roughness_floor;
    desc.texture_size = (uint32_t)values->texture_size;
    desc.animation = material->animation;
    skink_frames frames =
        skink_animation_frames(&desc.animation, desc.albedo->width, desc.albedo->height);
    desc.frame = skink_frame_at(&frames, clock_seconds);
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
    skink_layer_desc desc =
        describe_material(material, &frame->settings, frame->frame->clock_seconds, texture, &flats);
    skink_error error;
    bool ok = skink_layer_create(NULL, &desc, &layer, &error) == SKINK_OK ||
              FAIL(why, "%s", error.message);
    if (ok) {
        LIST_APPEND(&world->layers, layer);
        scene_describe_layer(world, (layer_traits){skink_gem_code(material->texture)});
    }
    skink_composer_release(composer, texture);
    return ok;
}

static void mark_worn(const fixture *source, size_t material, bool *is_worn) {
    for (size_t i = 0; material != NO_MATERIAL && i < source->frames.count; i++) {
        is_worn[source->frames.items[i].shown_materials[material]] = true;
    }
}

// For each material, whether any frame puts it on anything. Release the result with free().
static bool *find_worn(const fixture *source) {
    bool *is_worn = allocate(source->materials.count, sizeof *is_worn);
    for (size_t i = 0; i < source->pieces.count; i++) {
        mark_worn(source, source->pieces.items[i].material, is_worn);
        mark_worn(source, source->pieces.items[i].overlay, is_worn);
    }
    for (size_t i = 0; i < source->entities.count; i++) {
        const fixture_entity *entity = &source->entities.items[i];
        for (size_t j = 0; j < entity->materials.count; j++) {
            mark_worn(source, entity->materials.items[j], is_worn);
        }
    }
    return is_worn;
}

static bool takes_companions(const fixture_material *material) {
    return material->normal.source == COMPANION_FROM_MEDIA ||
           material->specular.source == COMPANION_FROM_MEDIA;
}

// A file that reaches nothing drawn is no use of its pack. Where there is such a file, the others
// are read first, and the library is left idle.
static void count_real_use(const fixture *source, const texture_source *textures) {
    bool *is_worn = find_worn(source);
    bool has_idle = false;
    for (size_t i = 0; i < source->materials.count; i++) {
        const fixture_material *material = &source->materials.items[i];
        has_idle |= material->texture && !(is_worn[i] && takes_companions(material));
    }
    for (size_t i = 0; has_idle && i < source->materials.count; i++) {
        const fixture_material *material = &source->materials.items[i];
        if (material->texture && is_worn[i]) {
            skink_composer_release(textures->composer,
                                   compose_texture(textures->composer, material->texture,
                                                   takes_companions(material)
                                                       ? SKINK_COMPOSE_NODE_TILE
                                                       : SKINK_COMPOSE_NO_COMPANIONS,
                                                   &(failure){0}));
        }
    }
    media_set_idle(textures->library, has_idle);
    free(is_worn);
}

bool add_fixture_layers(const fixture *source, const planned_frame *frame,
                        const texture_source *textures, scene *world, failure *why) {
    size_t first = world->layers.count;
    size_t count = source->materials.count;
    count_real_use(source, textures);
    for (size_t i = 0; i < count; i++) {
        const fixture_material *material = &source->materials.items[i];
        if (!add_layer(material, frame, textures->composer, world, why)) {
            return FAIL_WITHIN(why, "materials[%s]", material->name);
        }
    }
    media_set_idle(textures->library, false);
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
