// A glTF is cut down to its geometry and measured, since assimp builds whatever the file asks for.
#include "formats/model_prepare.h"

#include "support/memory.h"

#include <cJSON.h>
#include <endian.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The items of a list by index, which cJSON would walk to each time.
typedef LIST(cJSON *) item_list;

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

// `keys` ends with NULL. It keeps only the first of each, which is the one that member() reads.
static void keep_only(cJSON *object, const char *const *keys) {
    cJSON *kept = or_exit(cJSON_CreateObject());
    for (; *keys; keys++) {
        cJSON_AddItemToObject(kept, *keys,
                              cJSON_DetachItemViaPointer(object, member(object, *keys)));
    }
    if (cJSON_IsObject(object)) {
        cJSON *dropped = object->child;
        object->child = kept->child;
        kept->child = dropped;
    }
    cJSON_Delete(kept);
}

#define KEEP_ONLY(object, ...) keep_only(object, (const char *const[]){__VA_ARGS__, NULL})

static void keep_geometry(cJSON *gltf) {
    KEEP_ONLY(gltf, "asset", "nodes", "meshes", "materials", "accessors", "bufferViews", "buffers");
    cJSON *item = NULL;
    cJSON_ArrayForEach (item, member(gltf, "nodes")) {
        bool is_skinned = member(item, "skin") != NULL;
        KEEP_ONLY(item, "children", "mesh", "matrix", "translation", "rotation", "scale");
        if (is_skinned) {
            cJSON_AddStringToObject(item, "name", SKINNED_NODE);
        }
    }
    cJSON_ArrayForEach (item, member(gltf, "meshes")) {
        KEEP_ONLY(item, "primitives");
        cJSON *primitive = NULL;
        cJSON_ArrayForEach (primitive, member(item, "primitives")) {
            KEEP_ONLY(primitive, "attributes", "indices", "material", "mode");
            KEEP_ONLY(member(primitive, "attributes"), "POSITION", "NORMAL", "TEXCOORD_0");
        }
    }
}

static item_list items_of(const cJSON *gltf, const char *key, arena *memory) {
    item_list list = {0};
    cJSON *item = NULL;
    cJSON_ArrayForEach (item, member(gltf, key)) {
        LIST_APPEND(&list, item);
    }
    arena_adopt(memory, list.items);
    return list;
}

static bool is_index(const cJSON *index, const item_list *list) {
    return cJSON_IsNumber(index) && index->valueint >= 0 && (size_t)index->valueint < list->count;
}

// NULL if there is none.
static const cJSON *item_at(const item_list *list, const cJSON *index) {
    return is_index(index, list) ? list->items[index->valueint] : NULL;
}

// With the values that a sparse one replaces.
static double accessor_length(const item_list *accessors, const cJSON *index) {
    const cJSON *accessor = item_at(accessors, index);
    return fmax(fmax(0, cJSON_GetNumberValue(member(accessor, "count"))),
                cJSON_GetNumberValue(member(member(accessor, "sparse"), "count")));
}

// A mesh counts once for each node that shows it.
static bool check_size(const cJSON *gltf, const item_list *nodes, arena *memory, failure *why) {
    item_list meshes = items_of(gltf, "meshes", memory);
    item_list accessors = items_of(gltf, "accessors", memory);
    size_t parts = nodes->count;
    double vertices = 0;
    double corners = 0;
    for (size_t i = 0; i < nodes->count && parts <= MAX_MODEL_PARTS; i++) {
        const cJSON *mesh = item_at(&meshes, member(nodes->items[i], "mesh"));
        const cJSON *primitive = NULL;
        cJSON_ArrayForEach (primitive, member(mesh, "primitives")) {
            double longest = 0;
            const cJSON *attribute = NULL;
            cJSON_ArrayForEach (attribute, member(primitive, "attributes")) {
                longest = fmax(longest, accessor_length(&accessors, attribute));
            }
            parts++;
            vertices += longest;
            corners += accessor_length(&accessors, member(primitive, "indices"));
        }
    }
    return check_model_parts(parts, why) && check_model_size(vertices, corners / 3, why);
}

// A root is its own parent.
static bool find_parents(const item_list *nodes, size_t *parents, failure *why) {
    for (size_t i = 0; i < nodes->count; i++) {
        parents[i] = i;
    }
    for (size_t i = 0; i < nodes->count; i++) {
        const cJSON *child = NULL;
        cJSON_ArrayForEach (child, member(nodes->items[i], "children")) {
            size_t index = (size_t)child->valueint;
            if (!is_index(child, nodes) || index == i || parents[index] != index) {
                return FAIL(why, "its nodes do not form a tree");
            }
            parents[index] = i;
        }
    }
    return true;
}

// Luanti draws every node, whatever scene it is in.
static bool put_all_in_one_scene(cJSON *gltf, const item_list *nodes, arena *memory, failure *why) {
    size_t *parents = arena_allocate(memory, nodes->count, sizeof *parents);
    if (!find_parents(nodes, parents, why)) {
        return false;
    }
    cJSON *scene = or_exit(cJSON_CreateObject());
    cJSON *roots = cJSON_AddArrayToObject(scene, "nodes");
    cJSON_AddItemToArray(cJSON_AddArrayToObject(gltf, "scenes"), scene);
    cJSON_AddNumberToObject(gltf, "scene", 0);
    for (size_t i = 0; i < nodes->count; i++) {
        int depth = 0;
        for (size_t at = i; parents[at] != at; at = parents[at]) {
            if (++depth > MAX_MODEL_DEPTH) {
                return FAIL(why, TOO_DEEP, MAX_MODEL_DEPTH);
            }
        }
        if (depth == 0) {
            cJSON_AddItemToArray(roots, cJSON_CreateNumber((double)i));
        }
    }
    return true;
}

// Release the result with cJSON_free().
static char *marked_json(const char *text, size_t size, failure *why) {
    cJSON *gltf = cJSON_ParseWithLength(text, size);
    keep_geometry(gltf);
    arena memory = {0};
    item_list nodes = items_of(gltf, "nodes", &memory);
    char *marked = NULL;
    if ((cJSON_IsObject(gltf) || FAIL(why, "malformed JSON")) &&
        check_model_parts((size_t)cJSON_GetArraySize(member(gltf, "materials")), why) &&
        check_size(gltf, &nodes, &memory, why) &&
        put_all_in_one_scene(gltf, &nodes, &memory, why)) {
        name_materials(gltf);
        marked = or_exit(cJSON_PrintUnformatted(gltf));
    }
    arena_free(&memory);
    cJSON_Delete(gltf);
    return marked;
}

bool prepare_gltf(model_bytes *file, failure *why) {
    char *json = marked_json(file->data, file->size, why);
    if (json) {
        replace_model_bytes(file, (model_bytes){format_text("%s", json), strlen(json)});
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
    replace_model_bytes(file, marked);
    return true;
}
