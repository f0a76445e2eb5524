#include "tools/audit/node_record.h"

#include "formats/model.h"
#include "luanti/composer.h"

#include <stdlib.h>
#include <string.h>

typedef struct texture_findings {
    name_table missing;
    char *fault; // why it cannot be composed, or NULL
    bool is_composed[SKINK_IMAGE_KIND_COUNT];
} texture_findings;

void node_recorder_free(node_recorder *recorder) {
    for (size_t i = 0; i < recorder->findings.count; i++) {
        name_table_free(&recorder->findings.items[i].missing);
        free(recorder->findings.items[i].fault);
    }
    free(recorder->findings.items);
    name_table_free(&recorder->expressions);
}

static void note_missing(void *missing, const char *name) {
    name_table_add(missing, name);
}

// Whether a companion is anything but the file of the expression's first image, as that stands.
static bool differs_from_file(media_library *media, const char *first_image, skink_image_kind kind,
                              const skink_image *made) {
    skink_media_image file;
    if (!made || !first_image ||
        skink_media_find(media_store(media), first_image, kind, &file, NULL) != SKINK_OK) {
        return true;
    }
    return made->width != file.image->width || made->height != file.image->height ||
           memcmp(made->rgba, file.image->rgba,
                  (size_t)made->width * made->height * SKINK_PIXEL_BYTES) != 0;
}

// With a composer of its own: one that has cached a texture does not name its missing images again.
static texture_findings examine_texture(media_library *media, const char *expression) {
    texture_findings found = {0};
    failure why;
    skink_composer *composer = composer_open(
        media, &(skink_composer_options){.missing = note_missing, .user = &found.missing}, &why);
    const skink_texture *texture =
        composer ? compose_texture(composer, expression, SKINK_COMPOSE_NODE_TILE, &why) : NULL;
    if (texture) {
        found.is_composed[SKINK_IMAGE_NORMAL] =
            differs_from_file(media, texture->first_image, SKINK_IMAGE_NORMAL, texture->normal);
        found.is_composed[SKINK_IMAGE_SPECULAR] =
            differs_from_file(media, texture->first_image, SKINK_IMAGE_SPECULAR, texture->specular);
    } else {
        found.fault = format_text("%s", why.message);
    }
    skink_composer_free(composer);
    return found;
}

static const texture_findings *findings_of(node_recorder *recorder, const char *expression) {
    size_t number = name_table_add(&recorder->expressions, expression);
    if (number == recorder->findings.count) {
        LIST_APPEND(&recorder->findings, examine_texture(recorder->media, expression));
    }
    return &recorder->findings.items[number];
}

static void add_once(cJSON *record, const char *key, cJSON *item) {
    cJSON *list = cJSON_GetObjectItemCaseSensitive(record, key);
    const cJSON *known = NULL;
    cJSON_ArrayForEach (known, list) {
        if (cJSON_Compare(known, item, true)) {
            cJSON_Delete(item);
            return;
        }
    }
    cJSON_AddItemToArray(list, item);
}

void record_problem(cJSON *record, const char *kind, const char *name, const char *message) {
    cJSON *problem = or_exit(cJSON_CreateObject());
    cJSON_AddStringToObject(problem, "kind", kind);
    cJSON_AddStringToObject(problem, "name", name);
    cJSON_AddStringToObject(problem, "message", message);
    add_once(record, "problems", problem);
}

static void check_texture(node_recorder *recorder, const char *expression, cJSON *record) {
    if (!expression || !*expression) {
        return;
    }
    const texture_findings *found = findings_of(recorder, expression);
    for (size_t i = 0; i < found->missing.names.count; i++) {
        record_problem(record, "missing_image", found->missing.names.items[i],
                       "no such image in the media");
    }
    if (found->fault) {
        record_problem(record, "bad_texture", expression, found->fault);
    }
}

static void check_model(const media_library *media, const char *name, bool shows_placeholder,
                        cJSON *record) {
    const media_file *file = media_find_model(media, name);
    if (!file) {
        record_problem(record, "missing_model", name, "no such model in the media");
        return;
    }
    arena memory = {0};
    skink_model model;
    failure why;
    if (shows_placeholder && !model_read_file(file->path, MODEL_FOR_NODE, &model, &memory, &why)) {
        record_problem(record, "bad_model", name, why.message);
    }
    arena_free(&memory);
}

static void check_node(node_recorder *recorder, const skink_node *node, bool shows_placeholder,
                       cJSON *record) {
    for (skink_tile_set set = 0; set < SKINK_TILES_COUNT; set++) {
        for (size_t slot = 0; slot < SKINK_FACE_COUNT; slot++) {
            const skink_tile *tile = skink_node_tile(node, set, slot);
            check_texture(recorder, tile ? tile->name : NULL, record);
        }
    }
    check_texture(recorder, node->palette, record);
    if (node->drawtype == SKINK_DRAW_MESH) {
        check_model(recorder->media, node->mesh ? node->mesh : "", shows_placeholder, record);
    }
    if (shows_placeholder && !cJSON_GetObjectItemCaseSensitive(record, "problems")->child) {
        record_problem(record, "placeholder", node->name,
                       "it lacks a tile, or a tile or its model is empty or past a limit");
    }
}

static const char *origin_name(skink_origin origin, bool is_composed, const char *derived) {
    if (origin == SKINK_ORIGIN_AUTHORED) {
        return is_composed ? "composed" : "authored";
    }
    return origin == SKINK_ORIGIN_DERIVED ? derived : "neutral";
}

// False for the placeholder, which is no tile of the node's.
static bool add_tile(node_recorder *recorder, size_t index, skink_route route, cJSON *record) {
    const skink_layer_source *source = skink_content_layer_source(recorder->content, index);
    if (!*source->expression) {
        return false;
    }
    size_t count = 0;
    const skink_layer *layer = &skink_content_layers(recorder->content, &count)[index];
    const bool *is_composed = findings_of(recorder, source->expression)->is_composed;
    cJSON *tile = or_exit(cJSON_CreateObject());
    cJSON_AddStringToObject(tile, "texture", source->expression);
    cJSON_AddStringToObject(tile, "class", skink_class_traits_of(layer->material_class)->name);
    cJSON_AddStringToObject(tile, "route", skink_route_name(route));
    cJSON_AddNumberToObject(tile, "gem_code", source->gem_code);
    cJSON_AddStringToObject(
        tile, "normal",
        origin_name(layer->normal_origin, is_composed[SKINK_IMAGE_NORMAL], "inferred"));
    cJSON_AddStringToObject(
        tile, "specular",
        origin_name(layer->specular_origin, is_composed[SKINK_IMAGE_SPECULAR], "classed"));
    add_once(record, "tiles", tile);
    if (layer->normal_origin == SKINK_ORIGIN_AUTHORED ||
        layer->specular_origin == SKINK_ORIGIN_AUTHORED) {
        cJSON_ReplaceItemInObjectCaseSensitive(record, "authored", cJSON_CreateTrue());
    }
    return true;
}

// Those on the swatch, then those that it shows only when placed otherwise, as a rail's curve.
// False if the swatch shows the placeholder.
static bool add_tiles(node_recorder *recorder, const swatch *made, cJSON *record) {
    bool is_whole = true;
    for (size_t i = 0; i < made->mesh.surface_count; i++) {
        const skink_material_surface *part = &made->mesh.surfaces[i];
        const float *uv2s = part->surface.uv2s;
        for (size_t j = 0; j < part->surface.vertex_count; j++) {
            if (j == 0 || uv2s[2 * j] != uv2s[2 * (j - 1)]) {
                is_whole &= add_tile(recorder, (size_t)uv2s[2 * j], part->material.route, record);
            }
        }
    }
    for (skink_face face = 0; face < SKINK_FACE_COUNT; face++) {
        for (skink_tile_set set = 0; set <= SKINK_TILES_OVERLAY; set++) {
            skink_side side;
            if (skink_content_side(recorder->content, made->voxel, face, set, &side)) {
                add_tile(recorder, side.layer, side.material.route, record);
            }
        }
    }
    return is_whole;
}

static cJSON *start_record(const skink_node *node, const skink_node_material *material,
                           const char *block, const char *look) {
    cJSON *record = or_exit(cJSON_CreateObject());
    cJSON_AddStringToObject(record, "drawtype", skink_drawtype_name(node->drawtype));
    cJSON_AddStringToObject(record, "class", skink_class_traits_of(material->material_class)->name);
    cJSON_AddStringToObject(record, "signal", skink_signal_name(material->signal));
    cJSON_AddNumberToObject(record, "block_id", material->block_id);
    cJSON_AddStringToObject(record, "block", block);
    cJSON_AddFalseToObject(record, "authored");
    cJSON_AddArrayToObject(record, "tiles");
    cJSON_AddArrayToObject(record, "problems");
    cJSON_AddStringToObject(record, "look", look);
    cJSON_AddNullToObject(record, "swatch");
    cJSON_AddNullToObject(record, "colour");
    return record;
}

cJSON *record_node(node_recorder *recorder, const swatch *made) {
    const skink_node *node = &recorder->kinds->dump.nodes.items[made->voxel.content];
    const skink_material_table *table = skink_content_table(recorder->content);
    const skink_node_material *material = skink_material_table_node(table, made->voxel.content);
    cJSON *record = start_record(node, material,
                                 skink_material_table_block(table, material->block_id), made->look);
    if (node->drawtype != SKINK_DRAW_AIRLIKE) {
        check_node(recorder, node, !add_tiles(recorder, made, record), record);
        if (made->mesh.surface_count == 0) {
            record_problem(record, "no_shape", node->name,
                           "it is not airlike, yet has no face to draw");
        }
    }
    return record;
}

cJSON *record_refused_node(const refused_node *refused) {
    cJSON *record = start_record(&(skink_node){.drawtype = SKINK_DRAW_AIRLIKE},
                                 &(skink_node_material){0}, "", "");
    record_problem(record, "bad_definition", refused->name, refused->cause);
    return record;
}
