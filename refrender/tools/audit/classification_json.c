#include "formats/json.h"
#include "tools/audit/classification_parts.h"

#include <stdlib.h>

static void add_faces(cJSON *json, const skink_node *node, skink_tile_set set) {
    cJSON *faces = cJSON_AddArrayToObject(json, tile_set_name(set));
    for (size_t slot = 0; slot < SKINK_FACE_COUNT; slot++) {
        const skink_tile *tile = skink_node_tile(node, set, slot);
        cJSON *face = tile ? cJSON_CreateObject() : cJSON_CreateNull();
        if (tile) {
            cJSON_AddStringToObject(face, "route", route_name(node, set, slot));
            cJSON_AddNumberToObject(face, "gem_code", skink_gem_code(tile->name));
        }
        cJSON_AddItemToArray(faces, face);
    }
}

static cJSON *add_node(cJSON *nodes, const classified_game *game, const skink_node *node) {
    const skink_node_material *material = material_of(game, node);
    cJSON *json = cJSON_AddObjectToObject(nodes, node->name);
    cJSON_AddStringToObject(json, "class", class_name(material->material_class));
    cJSON_AddStringToObject(json, "signal", skink_signal_name(material->signal));
    cJSON_AddNumberToObject(json, "block_id", material->block_id);
    cJSON_AddStringToObject(json, "block", block_of(game, node));
    cJSON_AddBoolToObject(json, "owns_light", material->owns_light);
    for (skink_tile_set set = 0; set < SKINK_TILES_COUNT; set++) {
        if (node->tiles[set].count > 0) {
            add_faces(json, node, set);
        }
    }
    return json;
}

static void add_textures(cJSON *textures, const classified_game *game) {
    const skink_texture_material *texture = NULL;
    for (size_t i = 0; (texture = skink_material_table_texture(game->table, i)); i++) {
        cJSON *json = cJSON_AddObjectToObject(textures, texture->name);
        cJSON_AddStringToObject(json, "class", class_name(texture->material_class));
        cJSON_AddNumberToObject(json, "least_light", texture->least_light);
        cJSON_AddNumberToObject(json, "emission", texture->emission);
        cJSON_AddNumberToObject(json, "roughness_floor", texture->roughness_floor);
        cJSON_AddNumberToObject(json, "gem_code", texture->gem_code);
    }
}

cJSON *classification_json(const classified_game *game) {
    cJSON *json = or_exit(cJSON_CreateObject());
    cJSON *coverage = cJSON_AddObjectToObject(json, "coverage");
    for (skink_signal signal = 0; signal < SKINK_SIGNAL_COUNT; signal++) {
        cJSON_AddNumberToObject(coverage, skink_signal_name(signal),
                                (double)count_decided_by(game, signal));
    }
    cJSON *nodes = cJSON_AddObjectToObject(json, "nodes");
    for (size_t i = 0; i < game->dump.nodes.count; i++) {
        add_node(nodes, game, &game->dump.nodes.items[i]);
    }
    add_textures(cJSON_AddObjectToObject(json, "textures"), game);
    cJSON *aliases = cJSON_AddObjectToObject(json, "aliases");
    for (size_t i = 0; i < game->dump.aliases.count; i++) {
        const char *alias = game->dump.aliases.items[i].name;
        const skink_node *node = node_dump_find(&game->dump, alias);
        if (node) {
            cJSON_AddStringToObject(aliases, alias, node->name);
        }
    }
    return json;
}

cJSON *explanation_json(const classified_game *game, const skink_node *node,
                        const skink_verdict *verdict) {
    cJSON *json = or_exit(cJSON_CreateObject());
    cJSON *described = add_node(cJSON_AddObjectToObject(json, "nodes"), game, node);
    cJSON *votes = cJSON_AddArrayToObject(described, "votes");
    for (size_t i = 0; i < verdict->vote_count; i++) {
        const skink_vote *vote = &verdict->votes[i];
        char *pattern = format_text("%.*s", (int)vote->pattern_length, vote->pattern);
        cJSON *entry = json_append_object(votes);
        cJSON_AddStringToObject(entry, "signal", skink_signal_name(vote->signal));
        cJSON_AddStringToObject(entry, "pattern", pattern);
        cJSON_AddStringToObject(entry, "class", class_name(vote->material_class));
        cJSON_AddNumberToObject(entry, "points", vote->points);
        free(pattern);
    }
    return json;
}
