#include "assets/model_prepare.h"

#include "assets/text_lines.h"
#include "support/name_table.h"

#include <cJSON.h>
#include <endian.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void replace_bytes(model_bytes *file, model_bytes with) {
    free(file->data);
    *file = with;
}

// ---- OBJ

typedef struct obj_state {
    const char *group;
    bool has_material;
    bool has_changed; // since the last face
    name_table tiles; // by the group that each is for
} obj_state;

// Before any `usemtl`, a group that comes again goes back to its tile. After one, every change of
// group or material starts a new tile, provided that some group is named.
static unsigned tile_for_face(obj_state *obj) {
    bool is_new = obj->has_material && *obj->group;
    char *key =
        is_new ? format_text("%zu ", obj->tiles.names.count) : format_text("%s", obj->group);
    size_t tile = name_table_add(&obj->tiles, key);
    free(key);
    return (unsigned)tile;
}

// Luanti reads ".5", and takes a missing number as 0; assimp refuses both.
static void copy_numbers(const char *keyword, int count, char *numbers, FILE *out) {
    fputs(keyword, out);
    for (int i = 0; i < count; i++) {
        fprintf(out, " %.9g", strtod(numbers, &numbers));
    }
    fputc('\n', out);
}

static void copy_obj_line(obj_state *obj, char *line, FILE *out) {
    line[strcspn(line, "#")] = '\0';
    const char *keyword = strsep(&line, " \t");
    char *rest = line ? trim_blanks(line) : "";
    if (strcmp(keyword, "g") == 0) {
        obj->group = *rest ? strsep(&rest, " \t") : "default";
        obj->has_changed = true;
    } else if (strcmp(keyword, "usemtl") == 0) {
        obj->has_material = *rest != '\0';
        obj->has_changed = true;
    } else if (strcmp(keyword, "f") == 0) {
        if (obj->has_changed) {
            fprintf(out, "usemtl " TILE_MATERIAL "\n", tile_for_face(obj));
        }
        obj->has_changed = false;
        fprintf(out, "f %s\n", rest);
    } else if (strcmp(keyword, "v") == 0 || strcmp(keyword, "vn") == 0) {
        copy_numbers(keyword, 3, rest, out);
    } else if (strcmp(keyword, "vt") == 0) {
        copy_numbers(keyword, 2, rest, out);
    }
}

bool prepare_obj(model_bytes *file, failure *why) {
    text_lines lines;
    if (!text_lines_of(file->data, file->size, &lines, why)) {
        return false;
    }
    model_bytes marked = {0};
    FILE *out = or_exit(open_memstream(&marked.data, &marked.size));
    fputs("o the_whole_model\n", out);
    obj_state obj = {.group = "", .has_changed = true};
    for (char *line; (line = text_lines_next(&lines));) {
        copy_obj_line(&obj, line, out);
    }
    fclose(out);
    name_table_free(&obj.tiles);
    replace_bytes(file, marked);
    return true;
}

// ---- B3D

enum {
    MAX_B3D_DEPTH = 256,
    B3D_PLACEMENT_BYTES = 40, // a node's position, scale and rotation
};

typedef struct b3d_header {
    char tag[4];
    uint32_t size; // little-endian
} b3d_header;

// Where a chunk's own chunks start: its size if it has none.
static size_t inner_chunks_offset(const char *tag, const char *body, size_t size) {
    if (memcmp(tag, "NODE", 4) == 0) {
        return strnlen(body, size) + 1 + B3D_PLACEMENT_BYTES;
    }
    return memcmp(tag, "BB3D", 4) == 0 || memcmp(tag, "MESH", 4) == 0 ? sizeof(int32_t) : size;
}

// Gives the size of the chunk at `bytes` with its header, or 0 if it or one within it does not fit.
static size_t checked_chunk_size(const char *bytes, size_t room, int depth) {
    b3d_header header;
    if (room < sizeof header || depth > MAX_B3D_DEPTH) {
        return 0;
    }
    memcpy(&header, bytes, sizeof header);
    const char *body = bytes + sizeof header;
    size_t size = le32toh(header.size);
    if (size > room - sizeof header) {
        return 0;
    }
    size_t at = inner_chunks_offset(header.tag, body, size);
    for (size_t inner = 1; at < size && inner > 0; at += inner) {
        inner = checked_chunk_size(body + at, size - at, depth + 1);
    }
    return at == size ? sizeof header + size : 0;
}

bool prepare_b3d(model_bytes *file, failure *why) {
    return checked_chunk_size(file->data, file->size, 0) > 0 ||
           FAIL(why, "not a whole B3D file: its chunks do not fit in each other");
}

// ---- glTF

static cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static void name_materials(cJSON *gltf) {
    cJSON *named = or_exit(cJSON_CreateArray());
    const cJSON *material = NULL;
    cJSON_ArrayForEach (material, member(gltf, "materials")) {
        const cJSON *texture = member(member(material, "pbrMetallicRoughness"), "baseColorTexture");
        const cJSON *index = member(texture, "index");
        cJSON *plain = or_exit(cJSON_CreateObject());
        if (cJSON_IsNumber(index)) {
            char *name = format_text(TILE_MATERIAL, (unsigned)index->valueint);
            cJSON_AddStringToObject(plain, "name", name);
            free(name);
        }
        cJSON_AddItemToArray(named, plain);
    }
    cJSON_DeleteItemFromObjectCaseSensitive(gltf, "materials");
    cJSON_AddItemToObject(gltf, "materials", named);
}

static bool find_children(const cJSON *nodes, int count, bool *is_child, failure *why) {
    const cJSON *node = NULL;
    cJSON_ArrayForEach (node, nodes) {
        const cJSON *child = NULL;
        cJSON_ArrayForEach (child, member(node, "children")) {
            int index = child->valueint;
            if (!cJSON_IsNumber(child) || index < 0 || index >= count || is_child[index]) {
                return FAIL(why, "its nodes do not form a tree");
            }
            is_child[index] = true;
        }
    }
    return true;
}

// Luanti draws every node, whatever scene it is in.
static bool put_all_in_one_scene(cJSON *gltf, failure *why) {
    const cJSON *nodes = member(gltf, "nodes");
    int count = cJSON_GetArraySize(nodes);
    bool *is_child = allocate((size_t)count + 1, sizeof *is_child);
    bool ok = find_children(nodes, count, is_child, why);
    cJSON *scene = or_exit(cJSON_CreateObject());
    cJSON *roots = cJSON_AddArrayToObject(scene, "nodes");
    for (int i = 0; i < count; i++) {
        if (!is_child[i]) {
            cJSON_AddItemToArray(roots, cJSON_CreateNumber(i));
        }
    }
    cJSON_AddItemToArray(cJSON_AddArrayToObject(gltf, "scenes"), scene);
    cJSON_AddNumberToObject(gltf, "scene", 0);
    free(is_child);
    return ok;
}

// Release the result with cJSON_free().
static char *marked_json(const char *text, size_t size, failure *why) {
    static const char *const unused[] = {"scene",    "scenes",     "textures", "images",
                                         "samplers", "animations", "cameras"};
    cJSON *gltf = cJSON_ParseWithLength(text, size);
    for (size_t i = 0; i < COUNT_OF(unused); i++) {
        cJSON_DeleteItemFromObjectCaseSensitive(gltf, unused[i]);
    }
    char *marked = NULL;
    if ((cJSON_IsObject(gltf) || FAIL(why, "malformed JSON")) && put_all_in_one_scene(gltf, why)) {
        name_materials(gltf);
        marked = or_exit(cJSON_PrintUnformatted(gltf));
    }
    cJSON_Delete(gltf);
    return marked;
}

bool prepare_gltf(model_bytes *file, failure *why) {
    char *json = marked_json(file->data, file->size, why);
    if (json) {
        replace_bytes(file, (model_bytes){format_text("%s", json), strlen(json)});
        cJSON_free(json);
    }
    return json != NULL;
}

// Its JSON follows, padded to a whole word, and then the binary chunk. Numbers are little-endian.
typedef struct glb_header {
    char magic[4];
    uint32_t version;
    uint32_t file_size;
    uint32_t json_size;
    char json_type[4];
} glb_header;

bool prepare_glb(model_bytes *file, failure *why) {
    glb_header header = {0};
    if (file->size >= sizeof header) {
        memcpy(&header, file->data, sizeof header);
    }
    size_t json_end = sizeof header + le32toh(header.json_size);
    if (memcmp(header.magic, "glTF", sizeof header.magic) != 0 || json_end > file->size) {
        return FAIL(why, "not a whole binary glTF file");
    }
    char *json = marked_json(file->data + sizeof header, json_end - sizeof header, why);
    if (!json) {
        return false;
    }
    size_t padded = (strlen(json) + sizeof(uint32_t) - 1) / sizeof(uint32_t) * sizeof(uint32_t);
    header.json_size = htole32((uint32_t)padded);
    header.file_size = htole32((uint32_t)(sizeof header + padded + file->size - json_end));
    model_bytes marked = {0};
    FILE *out = or_exit(open_memstream(&marked.data, &marked.size));
    fwrite(&header, sizeof header, 1, out);
    fprintf(out, "%-*s", (int)padded, json);
    fwrite(file->data + json_end, 1, file->size - json_end, out);
    fclose(out);
    cJSON_free(json);
    replace_bytes(file, marked);
    return true;
}
