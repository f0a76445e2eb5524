// Reading complete content, and freeing it.
#include "content/content.h"

#include "base/memory.h"
#include "content/builder.h"

enum {
    FLAG_VALUES = 2
};

void skink_content_free(skink_content *content) {
    if (!content || content->other_holders-- > 0) {
        return;
    }
    const skink_host host = content->host;
    skink_builder_free(content->builder);
    for (size_t i = 0; content->kinds && i < content->node_count; i++) {
        skink_kind_free(&host, &content->kinds[i]);
    }
    for (size_t i = 0; i < content->layer_count; i++) {
        skink_release_layer(content, i);
    }
    for (size_t i = 0; i < content->palette_count; i++) {
        skink_release(&host, content->palettes[i]);
    }
    for (size_t i = 0; i < content->model_count; i++) {
        skink_model_free(&host, &content->models[i]);
    }
    if (skink_let_go(&host, content->table_holders)) {
        skink_material_table_free(content->table);
    }
    skink_text_set_free(&host, &content->expressions);
    skink_release(&host, content->kinds);
    skink_release(&host, content->light_traits);
    skink_text_set_free(&host, &content->run_keys);
    skink_release(&host, content->runs);
    skink_release(&host, content->shares);
    skink_release(&host, content->layers);
    skink_release(&host, content->sources);
    skink_release(&host, content->arrays);
    skink_release(&host, content->portal_layers);
    skink_release(&host, content->palettes);
    skink_release(&host, content->models);
    skink_release(&host, content);
}

static size_t finished_layers(const skink_content *content) {
    return content->builder ? 0 : content->layer_count;
}

const skink_layer *skink_content_layers(const skink_content *content, size_t *count) {
    *count = finished_layers(content);
    return content->layers;
}

const skink_array *skink_content_arrays(const skink_content *content, size_t *count) {
    *count = content->builder ? 0 : content->array_count;
    return content->arrays;
}

const skink_layer_source *skink_content_layer_source(const skink_content *content, size_t layer) {
    return layer < finished_layers(content) ? &content->sources[layer] : NULL;
}

size_t skink_content_layer_at(const skink_content *content, size_t layer, double seconds) {
    if (layer >= finished_layers(content)) {
        return layer;
    }
    const skink_layer *shown = &content->layers[layer];
    return layer - shown->frame + skink_frame_at(&shown->frames, seconds);
}

bool skink_content_layer_is_new(const skink_content *content, size_t layer) {
    return layer < finished_layers(content) && content->shares[layer].is_new;
}

skink_outdated skink_content_outdates(const skink_content *content, uint16_t node) {
    return (skink_outdated)kind_of(content, node)->outdated;
}

const skink_material_table *skink_content_table(const skink_content *content) {
    return content->table;
}

skink_light_table skink_content_light_table(const skink_content *content) {
    return (skink_light_table){content->light_traits, content->node_count};
}

uint32_t skink_portal_place(const skink_content *content, uint32_t layer) {
    uint32_t place = 0;
    while (place < content->portal_layer_count && content->portal_layers[place] != layer) {
        place++;
    }
    return place;
}

// A material's images are one of the arrays, or after those, one of the portal layers.
static uint32_t image_choices(const skink_content *content) {
    return content->material_arrays + content->portal_layer_count;
}

static uint32_t image_choice(const skink_content *content, const skink_material *material) {
    return is_portal_route(material->route)
               ? content->material_arrays + skink_portal_place(content, material->portal_layer)
               : material->array;
}

uint32_t skink_material_count(const skink_content *content) {
    return FLAG_VALUES * SKINK_ROUTE_COUNT * image_choices(content) * FLAG_VALUES * FLAG_VALUES *
           SKINK_WAVE_COUNT;
}

uint32_t skink_material_number(const skink_content *content, const skink_material *material) {
    uint32_t number = material->is_overlay;
    number = number * SKINK_ROUTE_COUNT + material->route;
    number = number * image_choices(content) + image_choice(content, material);
    number = number * FLAG_VALUES + material->double_sided;
    number = number * FLAG_VALUES + material->owns_light;
    return number * SKINK_WAVE_COUNT + material->wave;
}

static uint32_t take_digit(uint32_t *number, uint32_t base) {
    uint32_t digit = *number % base;
    *number /= base;
    return digit;
}

skink_material skink_numbered_material(const skink_content *content, uint32_t number) {
    skink_material material = {0};
    material.wave = (skink_wave)take_digit(&number, SKINK_WAVE_COUNT);
    material.owns_light = take_digit(&number, FLAG_VALUES);
    material.double_sided = take_digit(&number, FLAG_VALUES);
    uint32_t images = take_digit(&number, image_choices(content));
    if (images < content->material_arrays) {
        material.array = images;
    } else {
        material.portal_layer = content->portal_layers[images - content->material_arrays];
    }
    material.route = (skink_route)take_digit(&number, SKINK_ROUTE_COUNT);
    material.is_overlay = number;
    return material;
}

bool skink_content_side(const skink_content *content, skink_voxel voxel, skink_face face,
                        skink_tile_set set, skink_side *side) {
    *side = (skink_side){0};
    if (content->builder || (unsigned)face >= SKINK_FACE_COUNT) {
        return false;
    }
    const node_kind *kind = kind_of(content, voxel.content);
    if (!kind->is_prepared) {
        kind = unknown_kind(content);
    }
    const kind_tile *tile = &kind->tiles[facedir_of(content, kind, voxel.param2)->sides[face].slot];
    if ((unsigned)set >= tile->layer_count) {
        return false;
    }
    const tile_layer *layer = &tile->layers[set];
    side->material = skink_numbered_material(content, layer->materials[tile->sides]);
    side->layer = layer->texture;
    side->block_id = kind->block_id;
    memcpy(side->tint, tint_of(kind, layer, voxel.param2), sizeof side->tint);
    return true;
}
