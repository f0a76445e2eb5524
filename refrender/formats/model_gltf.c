// glTF and GLB. Luanti draws every node, whatever scene it is in. A primitive shows the tile of its
// base colour texture's index, or else of its own place in order.
#include "formats/gltf_data.h"
#include "formats/model_builder.h"
#include "support/text.h"

#include <float.h>
#include <stdlib.h>

enum {
    MODE_TRIANGLES = 4,
    GLB_HEADER_BYTES = 12,
    CHUNK_TYPE_BYTES = 4,
};

static const placement mirrored = {.x.x = 1, .y.y = 1, .z.z = -1};

typedef struct gltf_state {
    model_builder *built;
    gltf_data data;
    gltf_list nodes, meshes, materials;
    json_reader *reader;
    size_t primitives_seen;
} gltf_state;

// Keeps the first failure, whether it is the builder's or a field's.
#define UNLESS_FAILED(gltf, call) ((gltf)->reader->failed = (gltf)->reader->failed || !(call))

static uint32_t tile_of(const gltf_state *gltf, json_field primitive) {
    json_field index = field_member(primitive, "material");
    json_field material = index.value ? gltf_item(&gltf->materials, index, NULL) : index;
    json_field texture =
        field_member(field_member(material, "pbrMetallicRoughness"), "baseColorTexture");
    return (uint32_t)read_whole(field_member(texture, "index"), (double)gltf->built->parts.count, 0,
                                UINT32_MAX);
}

static size_t read_vertices(gltf_state *gltf, json_field attributes, const placement *place) {
    gltf_values positions = gltf_read_accessor(&gltf->data, field_member(attributes, "POSITION"), 3,
                                               MAX_MODEL_VERTICES);
    gltf_values normals =
        gltf_read_accessor(&gltf->data, field_member(attributes, "NORMAL"), 3, positions.count);
    gltf_values uvs =
        gltf_read_accessor(&gltf->data, field_member(attributes, "TEXCOORD_0"), 2, positions.count);
    for (size_t i = 0; i < positions.count; i++) {
        model_point point = {vector_from_floats(&positions.numbers[3 * i])};
        point.normal = i < normals.count ? vector_from_floats(&normals.numbers[3 * i]) : splat(0);
        point.uv =
            i < uvs.count ? (texture_point){uvs.numbers[2 * i], uvs.numbers[2 * i + 1]} : point.uv;
        UNLESS_FAILED(gltf, add_model_vertex(gltf->built, place, point, gltf->reader->why));
    }
    free(positions.numbers);
    free(normals.numbers);
    free(uvs.numbers);
    return positions.count;
}

// Mirroring has turned the triangles over, so each is reversed.
static void read_primitive(gltf_state *gltf, json_field primitive, const placement *place) {
    json_field attributes = field_member(primitive, "attributes");
    if (++gltf->primitives_seen > MAX_MODEL_PARTS) {
        complain(primitive, "past the limit of %d parts for a model", MAX_MODEL_PARTS);
    }
    if (!field_member(attributes, "POSITION").value ||
        read_whole(field_member(primitive, "mode"), MODE_TRIANGLES, 0, INFINITY) !=
            MODE_TRIANGLES) {
        return;
    }
    uint32_t tile = tile_of(gltf, primitive);
    UNLESS_FAILED(gltf, start_model_part(gltf->built, tile, gltf->reader->why));
    size_t first = gltf->built->pool.count;
    size_t vertex_count = read_vertices(gltf, attributes, place);
    gltf_values indices = gltf_read_accessor(&gltf->data, field_member(primitive, "indices"), 1,
                                             (size_t)3 * MAX_MODEL_TRIANGLES);
    for (size_t end = 3; end <= (indices.numbers ? indices.count : vertex_count); end += 3) {
        uint32_t corners[3];
        for (size_t i = 0; i < COUNT_OF(corners); i++) {
            double index = indices.numbers ? indices.numbers[end - 1 - i] : (double)(end - 1 - i);
            corners[i] = index >= 0 && index < UINT32_MAX ? (uint32_t)index : UINT32_MAX;
        }
        UNLESS_FAILED(gltf, add_model_triangle(gltf->built, first, corners, gltf->reader->why));
    }
    free(indices.numbers);
}

static placement placement_of(json_field node) {
    double numbers[MATRIX_NUMBERS] = {0, 0, 0, 1};
    if (field_member(node, "matrix").value) {
        read_numbers(field_member(node, "matrix"), MATRIX_NUMBERS, -DBL_MAX, DBL_MAX, numbers);
        return placement_of_matrix(numbers);
    }
    read_numbers(field_member(node, "rotation"), 4, -DBL_MAX, DBL_MAX, numbers);
    return placement_of_steps(
        read_vector(field_member(node, "scale"), splat(1), -DBL_MAX, DBL_MAX),
        (vector){numbers[0], numbers[1], numbers[2]}, numbers[3],
        read_vector(field_member(node, "translation"), splat(0), -DBL_MAX, DBL_MAX));
}

// A skin's joints place its mesh, and its node does not.
static void read_node(gltf_state *gltf, json_field node, const placement *parent, int depth) {
    if (UNLESS_FAILED(gltf, check_model_depth(depth, gltf->reader->why))) {
        return;
    }
    placement place = within(parent, placement_of(node));
    json_field index = field_member(node, "mesh");
    json_field mesh = index.value ? gltf_item(&gltf->meshes, index, NULL) : index;
    json_field primitives = field_member(mesh, "primitives");
    FOR_EACH_FIELD(primitive, primitives) {
        read_primitive(gltf, primitive, field_member(node, "skin").value ? &mirrored : &place);
    }
    json_field children = field_member(node, "children");
    FOR_EACH_FIELD(child, children) {
        read_node(gltf, gltf_item(&gltf->nodes, child, NULL), &place, depth + 1);
    }
}

static bool *find_children(const gltf_state *gltf) {
    bool *is_child = arena_allocate(gltf->reader->memory, gltf->nodes.count, sizeof *is_child);
    FOR_EACH_FIELD(node, gltf->nodes.field) {
        json_field children = field_member(node, "children");
        FOR_EACH_FIELD(child, children) {
            size_t place = 0;
            if (gltf_item(&gltf->nodes, child, &place).value && is_child[place]) {
                complain(child, "the nodes do not form a tree");
            } else if (place < gltf->nodes.count) {
                is_child[place] = true;
            }
        }
    }
    return is_child;
}

static bool read_document(byte_reader text, byte_reader embedded, model_builder *built,
                          failure *why) {
    cJSON *document = cJSON_ParseWithLength((const char *)text.next, text.left);
    json_reader reader = {&built->scratch, why, !cJSON_IsObject(document)};
    if (reader.failed) {
        cJSON_Delete(document);
        return FAIL(why, "malformed JSON");
    }
    json_field root = {document, &reader};
    gltf_state gltf = {built,
                       gltf_data_of(root, built->path, embedded),
                       gltf_list_at(root, "nodes"),
                       gltf_list_at(root, "meshes"),
                       gltf_list_at(root, "materials"),
                       &reader};
    const bool *is_child = find_children(&gltf);
    size_t place = 0;
    FOR_EACH_FIELD(node, gltf.nodes.field) {
        if (!reader.failed && !is_child[place++]) {
            read_node(&gltf, node, &mirrored, 0);
        }
    }
    built->is_in_tenths = true;
    cJSON_Delete(document);
    return !reader.failed;
}

bool read_gltf(char *bytes, size_t size, model_builder *built, failure *why) {
    return read_document((byte_reader){(const uint8_t *)bytes, size}, (byte_reader){0}, built, why);
}

static byte_reader take_chunk(byte_reader *from) {
    size_t size = take_word(from);
    take_bytes(from, CHUNK_TYPE_BYTES);
    return take_part(from, size);
}

bool read_glb(char *bytes, size_t size, model_builder *built, failure *why) {
    byte_reader from = {(const uint8_t *)bytes, size};
    take_bytes(&from, GLB_HEADER_BYTES);
    byte_reader text = take_chunk(&from);
    byte_reader embedded = has_more_bytes(&from) ? take_chunk(&from) : (byte_reader){0};
    return ((!from.overrun && starts_with(bytes, "glTF")) ||
            FAIL(why, "not a whole binary glTF file")) &&
           read_document(text, embedded, built, why);
}
