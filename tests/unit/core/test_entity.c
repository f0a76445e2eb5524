#include "support/made_images.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <math.h>
#include <skink/entity.h>

static skink_entity_mesh mesh_of(skink_entity_desc desc) {
    skink_entity_mesh mesh;
    skink_error error;
    ck_assert_msg(skink_entity_mesh_create(NULL, &desc, &mesh, &error) == SKINK_OK, "%s",
                  error.message);
    return mesh;
}

static bool is_at(const skink_vertex *vertex, double x, double y, double z) {
    const double *at = vertex->position;
    return fabs(at[0] - x) + fabs(at[1] - y) + fabs(at[2] - z) < 1e-6;
}

static void assert_corner(const skink_entity_face *face, double x, double y, double z, double u,
                          double v) {
    for (uint32_t i = 0; i < face->triangles.vertex_count; i++) {
        const skink_vertex *vertex = &face->triangles.vertices[i];
        if (is_at(vertex, x, y, z)) {
            ck_assert_double_eq_tol(vertex->uv[0], u, 1e-6);
            ck_assert_double_eq_tol(vertex->uv[1], v, 1e-6);
            return;
        }
    }
    ck_abort_msg("no corner at (%g, %g, %g)", x, y, z);
}

static void assert_bounds(const skink_entity_face *face, float left, float top, float right,
                          float bottom) {
    skink_uv_rect got = face->bounds;
    ck_assert_msg(got.left == left && got.top == top && got.right == right && got.bottom == bottom,
                  "got %g, %g to %g, %g", got.left, got.top, got.right, got.bottom);
}

// By the divergence theorem, so it is right only for a closed mesh that is wound outwards.
static double volume_of(const skink_entity_mesh *mesh, skink_finish finish) {
    double sum = 0;
    for (size_t f = 0; f < mesh->face_count; f++) {
        const skink_triangles *triangles = &mesh->faces[f].triangles;
        for (uint32_t i = 0; mesh->faces[f].finish == finish && i < triangles->index_count;
             i += 3) {
            const double *a = triangles->vertices[triangles->indices[i]].position;
            const double *b = triangles->vertices[triangles->indices[i + 1]].position;
            const double *c = triangles->vertices[triangles->indices[i + 2]].position;
            sum += a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
                   a[2] * (b[0] * c[1] - b[1] * c[0]);
        }
    }
    return sum / 6;
}

START_TEST(an_upright_sprite_has_luantis_two_quads) {
    skink_entity_mesh mesh =
        mesh_of((skink_entity_desc){SKINK_VISUAL_UPRIGHT_SPRITE, .visual_size = {2, 4, 9}});
    ck_assert_uint_eq(mesh.face_count, 2);
    assert_corner(&mesh.faces[0], -1, -2, 0, 1, 1);
    assert_corner(&mesh.faces[0], 1, 2, 0, 0, 0);
    assert_corner(&mesh.faces[1], 1, -2, 0, 1, 1);
    assert_corner(&mesh.faces[1], -1, 2, 0, 0, 0);
    ck_assert_float_eq(mesh.faces[0].triangles.vertices->normal[2], 1);
    ck_assert_float_eq(mesh.faces[1].triangles.vertices->normal[2], -1);
    ck_assert_uint_eq(mesh.faces[1].slot, 1);
    skink_entity_mesh_free(NULL, &mesh);
}

START_TEST(a_players_sprite_stands_on_its_feet_and_shows_one_cell) {
    skink_entity_mesh mesh =
        mesh_of((skink_entity_desc){SKINK_VISUAL_UPRIGHT_SPRITE, .is_player = true,
                                    .sheet_size = {4, 2}, .sheet_cell = {1, 3}});
    assert_corner(&mesh.faces[1], -0.5, 0, 0, 0.25, 1);
    assert_bounds(&mesh.faces[0], 0.25F, 0.5F, 0.5F, 1);
    assert_bounds(&mesh.faces[1], 0.25F, 0.5F, 0.5F, 1);
    skink_entity_mesh_free(NULL, &mesh);
}

START_TEST(a_sprite_faces_the_view_whatever_its_rotation) {
    skink_entity_mesh mesh = mesh_of(
        (skink_entity_desc){SKINK_VISUAL_SPRITE, .rotation = {10, 20, 30}, .visual_size = {2, 1},
                            .view_right = {0, 0, 1}, .view_up = {0, 1, 0}});
    assert_corner(mesh.faces, 0, 0.5, -1, 0, 0);
    ck_assert_int_eq(mesh.faces->finish, SKINK_FINISH_PLAIN);
    skink_entity_mesh_free(NULL, &mesh);
}

// Luanti turns by roll, then pitch, then yaw. A yaw of 90 degrees looks along -X.
START_TEST(rotations_are_luantis) {
    const struct {
        double degrees[3], local[3], world[3];
    } cases[] = {{{0, 90, 0}, {0, 0, 1}, {-1, 0, 0}},
                 {{90, 0, 0}, {0, 0, 1}, {0, 1, 0}},
                 {{0, 0, 90}, {0, 1, 0}, {1, 0, 0}},
                 {{90, 90, 90}, {1, 0, 0}, {-1, 0, 0}}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const double *turn = cases[i].degrees;
        skink_entity_desc desc = {SKINK_VISUAL_CUBE, .rotation = {turn[0], turn[1], turn[2]}};
        skink_vertex got;
        skink_entity_point(&desc, NULL, cases[i].local, got.position);
        ck_assert_msg(is_at(&got, cases[i].world[0], cases[i].world[1], cases[i].world[2]),
                      "case %zu", i);
    }
}

START_TEST(a_cube_has_a_slot_for_each_face_and_a_blended_one_no_maps) {
    skink_entity_mesh mesh =
        mesh_of((skink_entity_desc){SKINK_VISUAL_CUBE, .visual_size = {1, 2, 3}, .blended = true});
    ck_assert_double_eq_tol(volume_of(&mesh, SKINK_FINISH_PLAIN), 6, 1e-9);
    assert_corner(&mesh.faces[SKINK_FACE_TOP], -0.5, 1, 1.5, 0, 0);
    assert_corner(&mesh.faces[SKINK_FACE_BOTTOM], -0.5, -1, -1.5, 0, 0);
    assert_corner(&mesh.faces[SKINK_FACE_RIGHT], 0.5, 1, -1.5, 0, 0);
    ck_assert_uint_eq(mesh.faces[SKINK_FACE_FRONT].slot, SKINK_FACE_FRONT);
    skink_entity_mesh_free(NULL, &mesh);
}

START_TEST(a_mirrored_net_shows_each_texel_at_the_opposite_x) {
    skink_entity_box boxes[2] = {{.size = {2, 2, 2}}, {.size = {2, 2, 2}}};
    for (int i = 0; i < 2; i++) {
        skink_box_unwrap(&(skink_box_net){{16, 16}, {8, 12, 4}, {64, 32}, i == 1}, boxes[i].faces);
    }
    skink_entity_mesh mesh =
        mesh_of((skink_entity_desc){SKINK_VISUAL_BOXES, .boxes = boxes, .box_count = 2});
    assert_bounds(&mesh.faces[SKINK_FACE_FRONT], 20 / 64.0F, 20 / 32.0F, 28 / 64.0F, 1);
    assert_corner(&mesh.faces[SKINK_FACE_TOP], -1, 1, 1, 20 / 64.0, 0.5);
    assert_corner(&mesh.faces[SKINK_FACE_BOTTOM], -1, -1, 1, 28 / 64.0, 0.5);
    for (int face = 0; face < SKINK_FACE_COUNT; face++) {
        bool is_side = face == SKINK_FACE_RIGHT || face == SKINK_FACE_LEFT;
        int opposite = is_side ? SKINK_FACE_RIGHT + SKINK_FACE_LEFT - face : face;
        const skink_vertex *corner = mesh.faces[face].triangles.vertices;
        assert_corner(&mesh.faces[SKINK_FACE_COUNT + opposite], -corner->position[0],
                      corner->position[1], corner->position[2], corner->uv[0], corner->uv[1]);
    }
    skink_entity_mesh_free(NULL, &mesh);
}

START_TEST(an_items_edges_close_its_outline_and_read_only_drawn_pixels) {
    uint64_t seed = 1;
    skink_image image = noise_image(13, 9, 2, &seed);
    double drawn = 0;
    for (uint32_t i = 0; i < 13 * 9; i++) {
        drawn += texel_of(&image, i % 13, i / 13)[3] > 127;
    }
    skink_entity_mesh mesh = mesh_of((skink_entity_desc){SKINK_VISUAL_ITEM, .item_image = &image});
    // The front and the back would give the other third.
    ck_assert_double_eq_tol(volume_of(&mesh, SKINK_FINISH_SMOOTH), drawn / (13 * 9) * 0.1 * 2 / 3,
                            1e-9);
    const skink_triangles *edges = &mesh.faces[1].triangles;
    for (const skink_vertex *v = edges->vertices; v < edges->vertices + edges->vertex_count;
         v += 3) {
        double u = (v[0].uv[0] + v[1].uv[0] + v[2].uv[0]) / 3;
        double down = (v[0].uv[1] + v[1].uv[1] + v[2].uv[1]) / 3;
        ck_assert_int_gt(texel_of(&image, (uint32_t)(u * 13), (uint32_t)(down * 9))[3], 127);
    }
    skink_entity_mesh_free(NULL, &mesh);
    skink_image_free(NULL, &image);
}

// A quad whose triangles repeat their shared vertices, and between them one that differs in normal.
static const skink_model_vertex folded[] = {
    {{0, 0, 0}, {0, 0, -1}, {0, 0}},          {{1, 0, 0}, {0, 0, -1}, {0.5F, 0}},
    {{1, -1, 0}, {0, 0, -1}, {0.5F, 0.25F}},  {{1, 0, 0}, {1, 0, 0}, {0.5F, 0}},
    {{1, 0, 1}, {1, 0, 0}, {1, 0}},           {{1, -1, 0}, {1, 0, 0}, {0.5F, 0.25F}},
    {{-0.0F, 0, 0}, {0, 0, -1}, {0, 0}},      {{0, -1, 0}, {0, 0, -1}, {0, 0.5F}},
    {{-1, -1, 0}, {0, 0, -1}, {0.25F, 0.5F}},
};
static const uint32_t counting[] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
static const skink_model_part folded_part = {folded, counting, 9, 9, .tile = 7};
static const skink_model folded_model = {&folded_part, 1};

START_TEST(a_models_faces_are_its_joined_triangles) {
    skink_entity_mesh mesh =
        mesh_of((skink_entity_desc){SKINK_VISUAL_MESH, .model = &folded_model});
    ck_assert_uint_eq(mesh.face_count, 2);
    ck_assert_uint_eq(mesh.faces[0].triangles.index_count, 6);
    ck_assert_uint_eq(mesh.faces[0].slot, 7);
    assert_bounds(&mesh.faces[0], 0, 0, 0.5F, 0.5F);
    assert_bounds(&mesh.faces[1], 0.5F, 0, 1, 0.25F);
    skink_entity_mesh_free(NULL, &mesh);
}

START_TEST(what_cannot_be_drawn_is_refused) {
    skink_model_part short_part = {folded, counting, 8, 9};
    skink_model_part strays[] = {{folded, (uint32_t[]){3, 1, 2}, 3, 3},
                                 {folded, (uint32_t[]){0, 3, 2}, 3, 3},
                                 {folded, (uint32_t[]){0, 1, 3}, 3, 3}};
    const struct {
        skink_entity_desc desc;
        skink_status status;
    } cases[] = {
        {{SKINK_VISUAL_MESH}, SKINK_ERROR_ARGUMENT},
        {{SKINK_VISUAL_ITEM}, SKINK_ERROR_ARGUMENT},
        {{SKINK_VISUAL_ITEM, .item_image = &(skink_image){0}}, SKINK_ERROR_ARGUMENT},
        {{SKINK_VISUAL_ITEM + 1}, SKINK_ERROR_ARGUMENT},
        {{SKINK_VISUAL_CUBE, {NAN}}, SKINK_ERROR_INPUT},
        {{SKINK_VISUAL_MESH, .model = &(skink_model){&short_part, 1}}, SKINK_ERROR_INPUT},
        {{SKINK_VISUAL_MESH, .model = &(skink_model){&strays[0], 1}}, SKINK_ERROR_INPUT},
        {{SKINK_VISUAL_MESH, .model = &(skink_model){&strays[1], 1}}, SKINK_ERROR_INPUT},
        {{SKINK_VISUAL_MESH, .model = &(skink_model){&strays[2], 1}}, SKINK_ERROR_INPUT},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        skink_entity_mesh mesh;
        ck_assert_int_eq(skink_entity_mesh_create(NULL, &cases[i].desc, &mesh, NULL),
                         cases[i].status);
        ck_assert_ptr_null(mesh.vertices);
    }
}

static void mesh_every_visual(const skink_host *host) {
    skink_image image = {1, 1, (uint8_t[]){0, 0, 0, 255}};
    skink_entity_box box = {.size = {1, 1, 1}, .faces = {{0, 0, 1, 1}}};
    skink_entity_desc desc = {.visual_size = {3, 3, 3},
                              .model = &folded_model,
                              .boxes = &box,
                              .box_count = 1,
                              .item_image = &image,
                              .plate = &(skink_plate){SKINK_FACE_FRONT, 0.5}};
    for (; desc.visual <= SKINK_VISUAL_ITEM; desc.visual++) {
        skink_entity_mesh mesh;
        SWEPT_INTO(&mesh, skink_entity_mesh_create, host, &desc);
        for (size_t i = 0; i < mesh.face_count; i++) {
            skink_surface surface = {0};
            skink_surface_add(NULL, NULL, &mesh.faces[i].triangles, &surface, NULL);
            sweep_record_surface(&surface);
            SWEEP_RECORD(mesh.faces[i].bounds);
            skink_surface_free(NULL, &surface);
        }
        skink_entity_mesh_free(host, &mesh);
    }
}

START_TEST(every_visual_survives_each_refusal) {
    sweep_allocations(mesh_every_visual);
}

// A strip whose middle triangle comes last, so that it joins two faces that were apart.
START_TEST(a_late_triangle_joins_faces_in_any_order) {
    static const uint32_t orders[][9] = {{0, 1, 2, 3, 4, 5, 2, 3, 7}, {3, 4, 5, 0, 1, 2, 2, 3, 7}};
    for (int i = 0; i < 2; i++) {
        skink_model model = {&(skink_model_part){folded, orders[i], 9, 9}, 1};
        skink_entity_mesh mesh = mesh_of((skink_entity_desc){SKINK_VISUAL_MESH, .model = &model});
        ck_assert(mesh.face_count == 1 && mesh.faces[0].triangles.index_count == 9);
        skink_entity_mesh_free(NULL, &mesh);
    }
}

START_TEST(a_sprite_of_no_stated_size_is_one_node_and_takes_the_hosts_light) {
    const skink_vertex_light light = {{1, 2, 3, 4}, {5, 6, 7, 8}};
    skink_entity_mesh mesh = mesh_of((skink_entity_desc){
        SKINK_VISUAL_SPRITE, .view_right = {0, 0, 1}, .view_up = {0, 1, 0}, .light = &light});
    assert_corner(&mesh.faces[0], 0, 0.5, -0.5, 0, 0);
    assert_corner(&mesh.faces[0], 0, -0.5, 0.5, 1, 1);
    ck_assert_mem_eq(mesh.vertices[5].custom0, light.custom0, 4);
    ck_assert_mem_eq(mesh.vertices[5].custom2, light.custom2, 4);
    skink_entity_mesh_free(NULL, &mesh);
}

// Half a turn is the same either way round.
START_TEST(a_point_of_a_box_follows_the_box_and_then_the_entity) {
    const skink_entity_desc desc = {SKINK_VISUAL_BOXES, {10, 20, 30}, {0, 180, 0}, {2, 2, 2}};
    const skink_entity_box box = {.centre = {1, 0, 0}, .rotation = {180, 0, 0}};
    double world[3];
    skink_entity_point(&desc, &box, (double[]){1, 2, 3}, world);
    ck_assert(world[0] == 6 && world[1] == 16 && world[2] == 36);
}

TEST_SUITE(an_upright_sprite_has_luantis_two_quads,
           a_players_sprite_stands_on_its_feet_and_shows_one_cell,
           a_sprite_faces_the_view_whatever_its_rotation, rotations_are_luantis,
           a_cube_has_a_slot_for_each_face_and_a_blended_one_no_maps,
           a_mirrored_net_shows_each_texel_at_the_opposite_x,
           an_items_edges_close_its_outline_and_read_only_drawn_pixels,
           a_models_faces_are_its_joined_triangles, what_cannot_be_drawn_is_refused,
           every_visual_survives_each_refusal, a_late_triangle_joins_faces_in_any_order,
           a_sprite_of_no_stated_size_is_one_node_and_takes_the_hosts_light,
           a_point_of_a_box_follows_the_box_and_then_the_entity)
