// Content that follows an earlier one, when media has come late or changed.
#include "base/error.h"
#include "base/memory.h"
#include "content/builder.h"
#include "texture/media_changes.h"

uint32_t *skink_first_holder(const skink_host *host, skink_error *error) {
    uint32_t *holders = skink_allocate(host, 1, sizeof *holders, error);
    if (holders) {
        *holders = 1;
    }
    return holders;
}

bool skink_let_go(const skink_host *host, uint32_t *holders) {
    bool is_last = !holders || --*holders == 0;
    skink_release(host, is_last ? holders : NULL);
    return is_last;
}

static bool can_follow(const skink_content *content, const skink_content *earlier) {
    const lineage *a = &content->lineage;
    const lineage *b = &earlier->lineage;
    return !earlier->builder && content->node_count == earlier->node_count &&
           a->media == b->media && a->relief_strength == b->relief_strength &&
           a->array_layers == b->array_layers && a->no_class_specular == b->no_class_specular &&
           a->one_layer_list == b->one_layer_list;
}

// Each text keeps its number.
static skink_status copy_set(const skink_host *host, const skink_text_set *from, skink_text_set *to,
                             skink_error *error) {
    skink_status status = SKINK_OK;
    for (uint32_t i = 0, number = 0; status == SKINK_OK && i < from->count; i++) {
        status = skink_text_set_add(host, to, skink_text_set_at(from, i), &number, error);
    }
    return status;
}

static skink_status inherit_runs(content_builder *builder, const skink_content *earlier,
                                 skink_error *error) {
    skink_content *content = builder->content;
    content->runs = skink_reserve(&content->host, NULL, &builder->run_capacity,
                                  earlier->run_keys.count + 1, sizeof *content->runs, error);
    if (!content->runs) {
        return SKINK_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < earlier->run_keys.count; i++) {
        content->runs[i] = earlier->runs[i];
        content->runs[i].is_outdated |= skink_media_outdates(
            builder->desc.media, earlier->media_revision, earlier->runs[i].source.expression);
    }
    skink_status status =
        copy_set(&content->host, &earlier->expressions, &content->expressions, error);
    return status == SKINK_OK
               ? copy_set(&content->host, &earlier->run_keys, &content->run_keys, error)
               : status;
}

skink_status skink_inherit(content_builder *builder, skink_error *error) {
    skink_content *content = builder->content;
    const skink_content_desc *desc = &builder->desc;
    const skink_content *earlier = desc->earlier;
    content->lineage = (lineage){(uintptr_t)desc->media, desc->relief_strength, desc->array_layers,
                                 desc->no_class_specular, desc->one_layer_list};
    content->media_revision = skink_media_revision(desc->media);
    if (!earlier) {
        return SKINK_OK;
    }
    if (!can_follow(content, earlier)) {
        return SKINK_FAIL(
            error, SKINK_ERROR_ARGUMENT,
            "the earlier content is incomplete, or has other nodes, media or options");
    }
    content->earlier = (uintptr_t)earlier;
    content->generation = earlier->generation + 1;
    skink_status status = inherit_runs(builder, earlier, error);
    status =
        status == SKINK_OK ? skink_reserve_layers(builder, earlier->layer_count, error) : status;
    if (status != SKINK_OK) {
        return status;
    }
    for (size_t i = 0; i < earlier->layer_count; i++) {
        content->layers[i] = earlier->layers[i];
        content->shares[i] = (layer_share){earlier->shares[i].holders};
        ++*content->shares[i].holders;
    }
    for (const layer_run *run = content->runs; run < content->runs + content->run_keys.count;
         run++) {
        for (uint32_t frame = 0; frame < run->count; frame++) {
            content->shares[run->first + frame].is_outdated = run->is_outdated;
        }
    }
    content->layer_count = earlier->layer_count;
    content->layer_bytes = earlier->layer_bytes;
    return SKINK_OK;
}

// An address alone may have passed to other content since.
bool skink_content_follows(const skink_content *content, const skink_content *earlier) {
    return content->earlier == (uintptr_t)earlier && content->table == earlier->table &&
           content->generation == earlier->generation + 1;
}

bool skink_inherit_tiles(content_builder *builder, uint32_t id) {
    skink_content *content = builder->content;
    const node_kind *old = builder->desc.earlier ? &builder->desc.earlier->kinds[id] : NULL;
    bool is_current = old && old->is_prepared;
    for (size_t slot = 0; is_current && slot < KIND_TILES; slot++) {
        for (size_t i = 0; i < old->tiles[slot].layer_count; i++) {
            uint32_t layer = old->tiles[slot].layers[i].texture;
            is_current &= layer != PLACEHOLDER_LAYER && !content->shares[layer].is_outdated &&
                          !content->shares[layer].is_new;
        }
    }
    if (is_current) {
        memcpy(content->kinds[id].tiles, old->tiles, sizeof old->tiles);
    }
    return is_current;
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return a == b || (a && b && memcmp(a, b, size) == 0);
}

static bool same_part(const model_part *part, const model_part *other) {
    const skink_surface *a = &part->mesh;
    const skink_surface *b = &other->mesh;
    size_t floats = a->vertex_count * sizeof(float);
    return part->slot == other->slot && a->vertex_count == b->vertex_count &&
           a->index_count == b->index_count && same_bytes(a->positions, b->positions, 3 * floats) &&
           same_bytes(a->normals, b->normals, 3 * floats) &&
           same_bytes(a->uvs, b->uvs, 2 * floats) &&
           same_bytes(a->indices, b->indices, a->index_count * sizeof *a->indices);
}

static bool same_model(const kind_model *a, const kind_model *b) {
    bool same = a->part_count == b->part_count;
    for (size_t i = 0; same && i < a->part_count; i++) {
        same = same_part(&a->parts[i], &b->parts[i]);
    }
    return same;
}

static skink_outdated compare_kind(const skink_content *content, const skink_content *earlier,
                                   size_t id) {
    const node_kind *kind = &content->kinds[id];
    const node_kind *old = &earlier->kinds[id];
    bool same = kind->is_prepared == old->is_prepared && same_model(&kind->model, &old->model) &&
                same_bytes(kind->palette, old->palette, PALETTE_COLORS * sizeof(rgba));
    bool has_new_pixels = false;
    for (size_t slot = 0; same && slot < KIND_TILES; slot++) {
        const kind_tile *tile = &kind->tiles[slot];
        for (size_t i = 0; i < tile->layer_count; i++) {
            const tile_layer *layer = &tile->layers[i];
            const tile_layer *old_layer = &old->tiles[slot].layers[i];
            // Alpha may change the shader of a route that stays the same.
            same &= layer->texture == old_layer->texture &&
                    content->layers[layer->texture].has_alpha ==
                        earlier->layers[layer->texture].has_alpha &&
                    same_bytes(layer->routes, old_layer->routes, sizeof layer->routes);
            has_new_pixels |= content->shares[layer->texture].is_new;
        }
    }
    return !same ? SKINK_OUTDATED_ALL : has_new_pixels ? SKINK_OUTDATED_FAR : SKINK_OUTDATED_NONE;
}

void skink_compare_kinds(skink_content *content, const skink_content *earlier) {
    for (size_t id = 0; id < content->node_count; id++) {
        content->kinds[id].outdated = (uint8_t)compare_kind(content, earlier, id);
    }
}
