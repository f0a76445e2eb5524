#include "formats/model.h"
#include "support/files.h"
#include "support/scratch_folder.h"
#include "unit/suite.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TOLERANCE 1e-5f

static arena memory;

static skink_model read_as(const char *path, model_use use) {
    skink_model model;
    failure why = {0};
    ck_assert_msg(model_read_file(path, use, &model, &memory, &why), "%s", why.message);
    return model;
}

static skink_model read_model(const char *path) {
    return read_as(path, MODEL_FOR_NODE);
}

static void assert_refused(const char *path, const char *cause) {
    skink_model model;
    failure why = {0};
    ck_assert(!model_read_file(path, MODEL_FOR_NODE, &model, &memory, &why));
    ck_assert_msg(strstr(why.message, path) && strstr(why.message, cause), "%s", why.message);
    ck_assert_uint_eq(model.part_count, 0);
}

static void assert_values(const float *found, const float *expected, size_t count) {
    for (size_t i = 0; i < count; i++) {
        ck_assert_float_eq_tol(found[i], expected[i], TOLERANCE);
    }
}

// The first triangle, starting from whichever corner.
static void assert_triangle(skink_model model, const skink_model_vertex expected[3]) {
    const skink_model_part *part = &model.parts[0];
    size_t first = 0;
    while (first < 2 &&
           fabsf(part->vertices[part->indices[first]].uv[0] - expected->uv[0]) > 0.01) {
        first++;
    }
    for (size_t i = 0; i < 3; i++) {
        const skink_model_vertex *found = &part->vertices[part->indices[(first + i) % 3]];
        assert_values(found->position, expected[i].position, 3);
        assert_values(found->normal, expected[i].normal, 3);
        assert_values(found->uv, expected[i].uv, 2);
    }
}

// A digit for each triangle.
static const char *tiles_of(skink_model model) {
    char *tiles = arena_allocate(&memory, 32, 1);
    for (size_t i = 0; i < model.part_count; i++) {
        memset(tiles + strlen(tiles), '0' + (int)model.parts[i].tile,
               model.parts[i].index_count / 3);
    }
    return tiles;
}

static const char *put_bytes(const char *path, const void *bytes, size_t size) {
    failure why;
    ck_assert(write_file(path, bytes, size, &why));
    return path;
}

// ---- OBJ

#define OBJ_VERTICES                                                                               \
    "v 1 0 3\nv 2 0 3\nv 1 1 3\nv 0 1 3\nvt .1 .2\nvt .5 .2\nvt .3 .9\nvn .6 0 .8\n"
#define FACE "f 1/1/1 2/2/1 3/3/1\n"

static const skink_model_vertex obj_triangle[] = {{{-1, 0, 3}, {-0.6f, 0, 0.8f}, {0.1f, 0.8f}},
                                                  {{-1, 1, 3}, {-0.6f, 0, 0.8f}, {0.3f, 0.1f}},
                                                  {{-2, 0, 3}, {-0.6f, 0, 0.8f}, {0.5f, 0.8f}}};

static const char *obj_tiles(const char *faces) {
    char *text = arena_adopt(&memory, format_text(OBJ_VERTICES "%s", faces));
    return tiles_of(read_model(put_text("m.obj", text)));
}

START_TEST(an_obj_is_mirrored_in_x_and_measured_in_nodes) {
    enter_scratch_folder();
    assert_triangle(read_model(put_text("m.obj", OBJ_VERTICES FACE)), obj_triangle);
    ck_assert_float_eq(read_as("m.obj", MODEL_FOR_ENTITY).parts[0].vertices[0].position[2], 0.3f);
}

START_TEST(an_obj_may_be_untidy) {
    enter_scratch_folder();
    put_text("M.OBJ", "\xEF\xBB\xBFv 1 0 3 \r\n# caf\xE9\r\nmtllib gone.mtl\r\n\tv  2\t0 3\r\n\r\n"
                      "v 1 1 3 # c\rvt .1 .2\nvt .5 .2\nvt .3 .9 0\nvn .6 0 .8\nl 1 2\ns off\n"
                      "f -3/1/1 -2/2/1 -1/3/1");
    assert_triangle(read_model("M.OBJ"), obj_triangle);
}

START_TEST(an_objs_tiles_follow_its_groups) {
    enter_scratch_folder();
    ck_assert_str_eq(obj_tiles("f 1 2 3 4\n"), "00");
    ck_assert_str_eq(obj_tiles("o a\nusemtl a\n" FACE "o b\nusemtl b\n" FACE), "00");
    ck_assert_str_eq(obj_tiles(FACE "g empty\ng b\n" FACE "g a\n" FACE "g b c\n" FACE), "0121");
    ck_assert_str_eq(obj_tiles("g a\nusemtl m\n" FACE "usemtl n\n" FACE "g a\n" FACE), "012");
}

START_TEST(an_index_of_a_uv_or_a_normal_that_is_not_there_gives_zero) {
    enter_scratch_folder();
    static const char text[] = OBJ_VERTICES "f 1/9/0 2/0/1 3/3/7\0 4\n\0";
    assert_triangle(read_model(put_bytes("m.obj", text, sizeof text)),
                    (skink_model_vertex[]){{{-1, 1, 3}, {0}, {0.3f, 0.1f}},
                                           {{-2, 0, 3}, {-0.6f, 0, 0.8f}},
                                           {{-1, 0, 3}}});
}

// ---- B3D

typedef struct byte_writer {
    char bytes[1024];
    size_t size;
} byte_writer;

static void put(byte_writer *out, const void *bytes, size_t size) {
    memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

#define PUT(out, type, ...) put(out, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

static size_t begin_chunk(byte_writer *out, const char *tag) {
    put(out, tag, 4);
    PUT(out, int32_t, 0);
    return out->size;
}

static void end_chunk(byte_writer *out, size_t start) {
    int32_t size = (int32_t)(out->size - start);
    memcpy(out->bytes + start - sizeof size, &size, sizeof size);
}

static void put_b3d_mesh(byte_writer *out) {
    size_t mesh = begin_chunk(out, "MESH");
    PUT(out, int32_t, -1);
    size_t vertices = begin_chunk(out, "VRTS");
    PUT(out, int32_t, 1, 1, 2); // with normals, and one pair of UVs
    PUT(out, float, 1, 0, 0, 0, 0, 1, 0.1f, 0.2f);
    PUT(out, float, 2, 0, 0, 0, 0, 1, 0.5f, 0.2f);
    PUT(out, float, 1, 1, 0, 0, 0, 1, 0.3f, 0.9f);
    end_chunk(out, vertices);
    for (int i = 0; i < 2; i++) {
        size_t triangles = begin_chunk(out, "TRIS");
        PUT(out, int32_t, -1, 0, 1, 2);
        end_chunk(out, triangles);
    }
    end_chunk(out, mesh);
}

static byte_writer make_b3d(bool with_bone) {
    byte_writer out = {0};
    size_t file = begin_chunk(&out, "BB3D");
    PUT(&out, int32_t, 1);
    size_t node = begin_chunk(&out, "NODE");
    put(&out, "n", 2);
    // Moved along z, doubled, and given a quarter turn that takes +x to +z.
    PUT(&out, float, 0, 0, 5, 2, 2, 2, (float)M_SQRT1_2, 0, (float)M_SQRT1_2, 0);
    put_b3d_mesh(&out);
    if (with_bone) {
        size_t bone = begin_chunk(&out, "BONE");
        PUT(&out, int32_t, 0);
        PUT(&out, float, 1);
        end_chunk(&out, bone);
    }
    end_chunk(&out, node);
    end_chunk(&out, file);
    return out;
}

START_TEST(a_b3d_keeps_its_axes_and_has_a_tile_for_each_run_of_triangles) {
    enter_scratch_folder();
    byte_writer file = make_b3d(false);
    skink_model model = read_model(put_bytes("m.b3d", file.bytes, file.size));
    assert_triangle(model, (skink_model_vertex[]){{{0, 0, 7}, {-1, 0, 0}, {0.1f, 0.2f}},
                                                  {{0, 0, 9}, {-1, 0, 0}, {0.5f, 0.2f}},
                                                  {{0, 2, 7}, {-1, 0, 0}, {0.3f, 0.9f}}});
    ck_assert_str_eq(tiles_of(model), "01");
}

START_TEST(a_b3d_with_bones_is_in_tenths_of_a_node) {
    enter_scratch_folder();
    byte_writer file = make_b3d(true);
    skink_model model = read_model(put_bytes("m.b3d", file.bytes, file.size));
    assert_values(model.parts[0].vertices[0].position, (float[]){0, 0, 0.7f}, 3);
}

static void put_b3d_brushes(byte_writer *out) {
    size_t textures = begin_chunk(out, "TEXS");
    put(out, "t", 2);
    PUT(out, float, 0, 0, 0, 0, 2, 3, 0);
    end_chunk(out, textures);
    size_t brushes = begin_chunk(out, "BRUS");
    PUT(out, int32_t, 1);
    for (int32_t texture = 0; texture < 2; texture++) { // the second is not listed
        put(out, "b", 2);
        PUT(out, int32_t, 0, 0, 0, 0, 0, 0, 0, texture);
    }
    end_chunk(out, brushes);
}

START_TEST(a_b3d_may_have_many_roots_and_a_brush_scales_its_uvs) {
    enter_scratch_folder();
    byte_writer out = {0};
    size_t file = begin_chunk(&out, "BB3D");
    PUT(&out, int32_t, 1);
    put_b3d_brushes(&out);
    for (int32_t brush = 0; brush < 2; brush++) {
        size_t node = begin_chunk(&out, "NODE");
        put(&out, "n", 2);
        PUT(&out, float, 0, (float)brush, 0, 1, 1, 1, 1, 0, 0, 0);
        put_b3d_mesh(&out);
        memcpy(out.bytes + out.size - 4 * sizeof brush, &brush, sizeof brush); // of the last run
        end_chunk(&out, node);
    }
    end_chunk(&out, file);
    skink_model model = read_model(put_bytes("m.b3d", out.bytes, out.size));
    ck_assert_str_eq(tiles_of(model), "0123");
    assert_values(model.parts[1].vertices->uv, (float[]){0.2f, 0.6f}, 2);
    assert_values(model.parts[3].vertices->uv, (float[]){0.1f, 0.2f}, 2);
    assert_values(model.parts[3].vertices->position, (float[]){1, 1, 0}, 3);
}

// ---- X

#define X_START                                                                                    \
    "xof 0303txt 0032\ntemplate Mesh { <3D82AB44-62DA> DWORD nVertices; [...] }\n"                 \
    "Frame 2nd { FrameTransformMatrix { 2,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1;; } // a { comment\n"   \
    "Frame { Mesh quad{4; 0;0;0;, 0;1;0;, 1;1;0;, 1;0;0;; 2; 3;0,1,2;, 4;3,2,1,0;;\n"              \
    "MeshNormals { 1; 0;0;-1;; 2; 3;0,0,0;, 4;0,0,0,0;; }\n"                                       \
    "MeshTextureCoords { 4; .1;.9;, .2;.1;, .8;.1;, .9;.9;; }\n"                                   \
    "MeshMaterialList { 3; 2; 0, 2;; { named } Material { TextureFilename { \"a}.png\"; } } }\n"

static const skink_model_vertex x_triangle[] = {{{0, 0, 5}, {0, 0, -1}, {0.1f, 0.9f}},
                                                {{0, 1, 5}, {0, 0, -1}, {0.2f, 0.1f}},
                                                {{2, 1, 5}, {0, 0, -1}, {0.8f, 0.1f}}};

START_TEST(an_x_is_placed_by_its_frames_and_has_a_tile_for_each_material) {
    enter_scratch_folder();
    skink_model model =
        read_model(put_text("m.x", X_START "}}}} Mesh { 3; 0;0;0;,1;0;0;,0;1;0;; 1; 3;0,1,2;; }"));
    assert_triangle(model, x_triangle);
    ck_assert_str_eq(tiles_of(model), "0223");
    assert_refused(put_text("m.x", X_START), "not a whole DirectX");
}

START_TEST(a_skinned_x_is_in_tenths_and_only_an_entity_poses_it) {
    enter_scratch_folder();
    put_text("m.x", X_START "SkinWeights { \"bone\"; 1; 0; 1; } }}}");
    assert_values(read_model("m.x").parts->vertices[2].position, (float[]){0.1f, 0.1f, 0}, 3);
    assert_values(read_as("m.x", MODEL_FOR_ENTITY).parts->vertices[2].position,
                  (float[]){0.2f, 0.1f, 0.5f}, 3);
}

static void put_x_token(byte_writer *out, uint16_t code, uint32_t count) {
    PUT(out, uint16_t, code);
    PUT(out, uint32_t, count);
}

START_TEST(an_x_may_be_binary) {
    enter_scratch_folder();
    enum {
        NAME = 1,
        INTEGER = 3,
        INTEGERS = 6,
        FLOATS = 7,
        OPEN = 10,
        CLOSE = 11
    };
    byte_writer out = {0};
    put(&out, "xof 0303bin 0064", 16);
    put_x_token(&out, NAME, 4);
    put(&out, "Mesh", 4);
    PUT(&out, uint16_t, OPEN);
    put_x_token(&out, INTEGER, 3);
    put_x_token(&out, FLOATS, 9);
    PUT(&out, double, 0, 0, 5, 0, 1, 5, 2, 1, 5);
    put_x_token(&out, INTEGERS, 5);
    PUT(&out, uint32_t, 1, 3, 0, 1, 2);
    PUT(&out, uint16_t, CLOSE);
    assert_triangle(read_model(put_bytes("m.x", out.bytes, out.size)),
                    (skink_model_vertex[]){{{0, 0, 5}}, {{0, 1, 5}}, {{2, 1, 5}}});
}

// ---- glTF

static const float gltf_buffer[] = {0, 0,    0,    10,   0,    0,    0,   10,
                                    0, 0.1f, 0.2f, 0.5f, 0.2f, 0.3f, 0.9f};

static const skink_model_vertex gltf_triangle[] = {{{1, 0, -3}, {0}, {0.1f, 0.2f}},
                                                   {{1, 1, -3}, {0}, {0.3f, 0.9f}},
                                                   {{2, 0, -3}, {0}, {0.5f, 0.2f}}};

#define GLTF_NODES                                                                                 \
    "[{'translation': [10, 0, 0], 'children': [1]}, {'translation': [0, 0, 30], 'mesh': 0}]"
#define GLTF_FACE "'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}"

// It has no scene and no images, and its materials are not in the order of its textures.
static char *gltf_text(const char *nodes, const char *uri_member) {
    char *text = format_text(
        "{'asset': {'version': '2.0'}, 'nodes': %s, 'buffers': [{%s 'byteLength': 60}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 60}], 'textures': [{}, {}, {}, {}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
        " {'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': 'VEC2'}],"
        "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}},"
        " {'pbrMetallicRoughness': {'baseColorTexture': {'index': 3}}}],"
        "'meshes': [{'primitives': [{" GLTF_FACE ", 'material': 1},"
        " {" GLTF_FACE ", 'material': 0}, {" GLTF_FACE "}]}]}",
        nodes, uri_member);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return arena_adopt(&memory, text);
}

static const char *put_gltf(const char *nodes, const char *uri) {
    char *member = arena_adopt(&memory, format_text("'uri': '%s',", uri));
    return put_text("models/m.gltf", gltf_text(nodes, member));
}

START_TEST(a_gltf_is_mirrored_in_z_and_its_tiles_follow_its_textures) {
    enter_scratch_folder();
    const char *path = put_gltf(GLTF_NODES, "m.bin");
    put_bytes("models/m.bin", gltf_buffer, sizeof gltf_buffer);
    assert_triangle(read_model(path), gltf_triangle);
    ck_assert_str_eq(tiles_of(read_model(path)), "302");
}

START_TEST(a_skinned_mesh_is_not_moved_by_its_node) {
    enter_scratch_folder();
    const char *path = put_gltf("[{'translation': [9, 9, 9], 'mesh': 0, 'skin': 0}]", "m.bin");
    put_bytes("models/m.bin", gltf_buffer, sizeof gltf_buffer);
    assert_values(read_model(path).parts[0].vertices[1].position, (float[]){1, 0, 0}, 3);
}

START_TEST(a_gltf_may_have_uvs_in_bytes_and_sparse_positions) {
    enter_scratch_folder();
    // The bytes are 0 255 51 102 255 0, 1, 0, and the floats 10 20 30.
    skink_model model = read_model(put_text(
        "m.gltf",
        "{\"nodes\": [{\"mesh\": 0}], \"meshes\": [{\"primitives\": [{\"attributes\": "
        "{\"POSITION\": 0, \"TEXCOORD_0\": 1}}]}], \"bufferViews\": [{\"buffer\": 0, "
        "\"byteLength\": 20}],"
        "\"buffers\": [{\"uri\": "
        "\"data:application/octet-stream;base64,AP8zZv8AAQAAACBBAACgQQAA8EE=\"}],"
        "\"accessors\": [{\"componentType\": 5126, \"count\": 3, \"sparse\": {\"count\": 1,"
        "\"indices\": {\"bufferView\": 0, \"byteOffset\": 6, \"componentType\": 5121},"
        "\"values\": {\"bufferView\": 0, \"byteOffset\": 8}}},"
        "{\"bufferView\": 0, \"componentType\": 5121, \"normalized\": true, \"count\": 3}]}"));
    assert_triangle(model, (skink_model_vertex[]){
                               {.uv = {1, 0}}, {{1, 2, -3}, .uv = {0.2f, 0.4f}}, {.uv = {0, 1}}});
}

START_TEST(a_buffers_name_may_have_spaces_and_accents) {
    enter_scratch_folder();
    put_text("models/clé 1.bin", "");
    put_bytes("models/clé 1.bin", gltf_buffer, sizeof gltf_buffer);
    assert_triangle(read_model(put_gltf(GLTF_NODES, "clé 1.bin")), gltf_triangle);
    assert_triangle(read_model(put_gltf(GLTF_NODES, "cl%C3%A9%201.bin")), gltf_triangle);
}

START_TEST(a_glb_is_the_same) {
    enter_scratch_folder();
    enum {
        JSON_BYTES = 900,
        HEADER_BYTES = 28
    };
    byte_writer out = {0};
    put(&out, "glTF", 4);
    PUT(&out, uint32_t, 2, HEADER_BYTES + JSON_BYTES + sizeof gltf_buffer, JSON_BYTES);
    put(&out, arena_adopt(&memory, format_text("JSON%-*s", JSON_BYTES, gltf_text(GLTF_NODES, ""))),
        4 + JSON_BYTES);
    PUT(&out, uint32_t, sizeof gltf_buffer);
    put(&out, "BIN", 4);
    put(&out, gltf_buffer, sizeof gltf_buffer);
    skink_model model = read_model(put_bytes("m.glb", out.bytes, out.size));
    assert_triangle(model, gltf_triangle);
    ck_assert_str_eq(tiles_of(model), "302");
    assert_refused(put_bytes("m.glb", out.bytes, JSON_BYTES), "not a whole");
}

START_TEST(a_model_reads_nothing_outside_its_folder) {
    enter_scratch_folder();
    put_bytes("outside.bin", gltf_buffer, sizeof gltf_buffer);
    assert_refused(put_gltf(GLTF_NODES, "../outside.bin"), "outside.bin");
    assert_refused(put_gltf(GLTF_NODES, "outside.bin"), "outside.bin");
    assert_refused(put_gltf(GLTF_NODES, arena_adopt(&memory, realpath("outside.bin", NULL))),
                   "outside.bin");
    assert_refused(put_gltf(GLTF_NODES, "..%2Foutside.bin"), "outside.bin");
    assert_refused(put_gltf(GLTF_NODES, "..\\\\outside.bin"), "outside.bin");
    ck_assert_int_eq(symlink("../outside.bin", "models/link.bin"), 0);
    assert_refused(put_gltf(GLTF_NODES, "link.bin"), "link.bin");
}

START_TEST(bad_models_are_refused_by_name) {
    enter_scratch_folder();
    assert_refused("absent.obj", "No such file");
    assert_refused(put_text("m.3ds", "MM"), "not an OBJ, B3D, X or glTF");
    assert_refused(put_text("m.x", "xof 0303tzip0032"), "compressed");
    assert_refused(put_text("m.obj", ""), "no faces");
    assert_refused(put_text("m.obj", OBJ_VERTICES "f 1 2 9\n"), "index");
    assert_refused(put_text("m.obj", "v 1e99 0 0\n" OBJ_VERTICES FACE), "finite");
    assert_refused(put_text("m.gltf", "{"), "malformed JSON");
    assert_refused(put_gltf("[{'children': [1, 1]}, {'mesh': 0}]", "m.bin"), "tree");
    byte_writer file = make_b3d(false);
    for (size_t size = 0; size < file.size; size += 7) {
        assert_refused(put_bytes("m.b3d", file.bytes, size), "not a whole B3D");
    }
    char *vertices = memmem(file.bytes, file.size, "VRTS", 4);
    vertices[7] = 0x7F; // gigabytes
    assert_refused(put_bytes("m.b3d", file.bytes, file.size), "not a whole B3D");
}

TEST_SUITE(an_obj_is_mirrored_in_x_and_measured_in_nodes, an_obj_may_be_untidy,
           an_objs_tiles_follow_its_groups,
           an_index_of_a_uv_or_a_normal_that_is_not_there_gives_zero,
           a_b3d_may_have_many_roots_and_a_brush_scales_its_uvs,
           an_x_is_placed_by_its_frames_and_has_a_tile_for_each_material,
           a_skinned_x_is_in_tenths_and_only_an_entity_poses_it, an_x_may_be_binary,
           a_gltf_may_have_uvs_in_bytes_and_sparse_positions,
           a_b3d_keeps_its_axes_and_has_a_tile_for_each_run_of_triangles,
           a_b3d_with_bones_is_in_tenths_of_a_node,
           a_gltf_is_mirrored_in_z_and_its_tiles_follow_its_textures, a_glb_is_the_same,
           a_skinned_mesh_is_not_moved_by_its_node, a_buffers_name_may_have_spaces_and_accents,
           a_model_reads_nothing_outside_its_folder, bad_models_are_refused_by_name)
