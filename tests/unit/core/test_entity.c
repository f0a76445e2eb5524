#include "support/made_images.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <float.h>
#include <math.h>
#include <skink/entity.h>
#include <string.h>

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
    ck_assert(mesh.faces->finish == SKINK_FINISH_PLAIN && mesh.faces->slot == 0);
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
        ck_assert(!mesh.faces && !mesh.vertices);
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

// How far inside the outline an edge's vertex reads, in pixels. Along the edge it reads where it
// is.
static bool reads_its_own_pixel(double outline, double read, float outwards) {
    double inside = (outline - read) * outwards;
    return fabs(outline - round(outline)) < 1e-6 &&
           (outwards == 0 ? fabs(outline - read) < 1e-5 : fabs(fabs(inside - 0.5) - 0.4) < 1e-5);
}

START_TEST(an_items_edges_lie_on_its_pixels_and_read_a_tenth_inside_them) {
    uint64_t seed = 2;
    skink_image image = noise_image(7, 5, 2, &seed);
    skink_entity_mesh mesh = mesh_of((skink_entity_desc){SKINK_VISUAL_ITEM, .item_image = &image});
    const skink_triangles *edges = &mesh.faces[1].triangles;
    for (const skink_vertex *v = edges->vertices; v < edges->vertices + edges->vertex_count; v++) {
        ck_assert(reads_its_own_pixel((0.5 + v->position[0]) * 7, v->uv[0] * 7, v->normal[0]));
        ck_assert(reads_its_own_pixel((0.5 - v->position[1]) * 5, v->uv[1] * 5, -v->normal[1]));
        ck_assert_double_eq_tol(fabs(v->position[2]), 0.05, 1e-9);
    }
    skink_entity_mesh_free(NULL, &mesh);
    skink_image_free(NULL, &image);
}

START_TEST(a_full_item_is_a_slab_whose_back_lines_up_with_its_front) {
    skink_image image = flat_image(4, 2, TEXEL(0, 0, 0, 255));
    skink_entity_mesh mesh = mesh_of((skink_entity_desc){SKINK_VISUAL_ITEM, .item_image = &image});
    ck_assert(mesh.face_count == 2 && mesh.vertex_count == 6 * 6);
    for (int side = -1; side <= 1; side += 2) {
        assert_corner(mesh.faces, -0.5, 0.5, side * 0.05, 0, 0);
        assert_corner(mesh.faces, 0.5, -0.5, side * 0.05, 1, 1);
    }
    ck_assert_int_eq(mesh.faces[0].finish, SKINK_FINISH_MAPPED);
    ck_assert(mesh.faces[0].slot == 0 && mesh.faces[1].slot == 0);
    skink_entity_mesh_free(NULL, &mesh);
    skink_image_free(NULL, &image);
}

START_TEST(a_clear_item_has_no_face_for_its_edges) {
    const skink_image clear = {1, 1, (uint8_t[SKINK_PIXEL_BYTES]){0}};
    skink_entity_mesh mesh = mesh_of((skink_entity_desc){SKINK_VISUAL_ITEM, .item_image = &clear});
    ck_assert_uint_eq(mesh.face_count, 1);
    skink_entity_mesh_free(NULL, &mesh);
}

enum {
    SOUP_TRIANGLES = 14,
    SOUP_INDICES = 3 * SOUP_TRIANGLES,
    SOUP_VERTICES = 70,
};

// Gives each triangle the least number among those that it is joined to.
static void flood_faces(const uint32_t *indices, uint32_t *faces) {
    for (uint32_t i = 0; i < SOUP_TRIANGLES; i++) {
        faces[i] = i;
    }
    for (int turn = 0; turn < SOUP_TRIANGLES * SOUP_INDICES * SOUP_INDICES; turn++) {
        int a = turn % SOUP_INDICES;
        int b = turn / SOUP_INDICES % SOUP_INDICES;
        if (indices[a] == indices[b] && faces[a / 3] < faces[b / 3]) {
            faces[b / 3] = faces[a / 3];
        }
    }
}

// A vertex's X is its index.
static void assert_faces_of_soup(const skink_entity_mesh *mesh, const uint32_t *indices) {
    uint32_t faces[SOUP_TRIANGLES];
    flood_faces(indices, faces);
    size_t count = 0;
    for (uint32_t first = 0; first < SOUP_TRIANGLES; first++) {
        if (faces[first] != first) {
            continue;
        }
        const skink_triangles *face = &mesh->faces[count++].triangles;
        uint32_t at = 0;
        bool is_in_order = true;
        for (int i = 0; i < SOUP_INDICES; i++) {
            is_in_order &= faces[i / 3] != first || face->vertices[at++].position[0] == indices[i];
        }
        ck_assert(is_in_order && at == face->vertex_count);
    }
    ck_assert_uint_eq(mesh->face_count, count);
}

START_TEST(faces_and_their_triangles_keep_the_models_order) {
    skink_model_vertex vertices[SOUP_VERTICES];
    for (int i = 0; i < SOUP_VERTICES; i++) {
        vertices[i] = (skink_model_vertex){{(float)i}};
    }
    for (uint64_t seed = 1, round = 0; round < 40; round++) {
        uint32_t indices[SOUP_INDICES];
        for (int i = 0; i < SOUP_INDICES; i++) {
            indices[i] = seeded_below(&seed, SOUP_VERTICES);
        }
        skink_model model = {&(skink_model_part){vertices, indices, SOUP_VERTICES, SOUP_INDICES},
                             1};
        skink_entity_mesh mesh = mesh_of((skink_entity_desc){SKINK_VISUAL_MESH, .model = &model});
        assert_faces_of_soup(&mesh, indices);
        skink_entity_mesh_free(NULL, &mesh);
    }
}

// Halving X doubles a normal's X beside the rest: (3, 8, 0) becomes (6, 8, 0).
START_TEST(a_stretched_models_normals_stay_square_to_it_and_a_lacking_one_stays_zero) {
    const skink_model_vertex vertices[] = {{.normal = {3, 8, 0}}, {.normal = {0, 0, 0.25F}}, {{0}}};
    const skink_model model = {&(skink_model_part){vertices, counting, 3, 3}, 1};
    skink_entity_mesh mesh = mesh_of(
        (skink_entity_desc){SKINK_VISUAL_MESH, .visual_size = {0.5, 1, 1}, .model = &model});
    const float expected[3][3] = {{0.6F, 0.8F, 0}, {0, 0, 1}, {0}};
    for (int i = 0; i < 9; i++) {
        ck_assert_float_eq(mesh.vertices[i / 3].normal[i % 3], expected[i / 3][i % 3]);
    }
    skink_entity_mesh_free(NULL, &mesh);
}

START_TEST(no_number_of_a_vertex_may_be_infinite_or_overflow) {
    skink_entity_mesh mesh;
    for (int i = 0; i < 2; i++) {
        skink_entity_box box = {.size = {1, 1, 1}, .faces = {{0, 0, 1, 1}}};
        *(i ? &box.faces->right : &box.faces->bottom) = INFINITY;
        skink_entity_desc desc = {SKINK_VISUAL_BOXES, .boxes = &box, .box_count = 1};
        ck_assert_int_eq(skink_entity_mesh_create(NULL, &desc, &mesh, NULL), SKINK_ERROR_INPUT);
        desc = (skink_entity_desc){SKINK_VISUAL_CUBE};
        desc.position[i] = desc.position[i + 1] = DBL_MAX;
        ck_assert_int_eq(skink_entity_mesh_create(NULL, &desc, &mesh, NULL), SKINK_ERROR_INPUT);
    }
}

START_TEST(a_size_along_one_axis_flattens_the_others) {
    for (int axis = 0; axis < 3; axis++) {
        skink_entity_desc desc = {SKINK_VISUAL_CUBE};
        desc.visual_size[axis] = 1;
        skink_vertex got;
        skink_entity_point(&desc, NULL, (double[]){1, 1, 1}, got.position);
        ck_assert(is_at(&got, axis == 0, axis == 1, axis == 2));
    }
}

// The strip of sides runs left, front, right and back, with the top and bottom above it.
START_TEST(a_net_is_laid_out_as_minecrafts) {
    static const skink_uv_rect texels[SKINK_FACE_COUNT] = {
        [SKINK_FACE_TOP] = {19, 10, 27, 13},   [SKINK_FACE_BOTTOM] = {27, 13, 35, 10},
        [SKINK_FACE_LEFT] = {16, 13, 19, 25},  [SKINK_FACE_FRONT] = {19, 13, 27, 25},
        [SKINK_FACE_RIGHT] = {27, 13, 30, 25}, [SKINK_FACE_BACK] = {30, 13, 38, 25}};
    skink_uv_rect faces[SKINK_FACE_COUNT];
    skink_box_unwrap(&(skink_box_net){{16, 10}, {8, 12, 3}, {64, 32}}, faces);
    for (int face = 0; face < SKINK_FACE_COUNT; face++) {
        skink_uv_rect got = faces[face];
        got = (skink_uv_rect){got.left * 64, got.top * 32, got.right * 64, got.bottom * 32};
        ck_assert_mem_eq(&got, &texels[face], sizeof got);
    }
}

START_TEST(a_boxs_face_that_shows_no_area_is_left_out) {
    const skink_entity_box box = {
        .size = {1, 1, 1}, .faces = {{0, 0, 0, 1}, {0, 0, 1, 0}, {0, 0, 1, 1}}, .slot = 3};
    skink_entity_mesh mesh =
        mesh_of((skink_entity_desc){SKINK_VISUAL_BOXES, .boxes = &box, .box_count = 1});
    ck_assert(mesh.face_count == 1 && mesh.faces->slot == 3);
    skink_entity_mesh_free(NULL, &mesh);
}

START_TEST(only_a_plate_lies_on_a_wall) {
    skink_entity_desc desc = {.model = &folded_model,
                              .item_image = &(skink_image){1, 1, (uint8_t[]){0, 0, 0, 255}}};
    for (; desc.visual <= SKINK_VISUAL_ITEM; desc.visual++) {
        skink_entity_mesh mesh = mesh_of(desc);
        for (size_t i = 0; i < mesh.face_count; i++) {
            ck_assert(!mesh.faces[i].on_wall);
        }
        skink_entity_mesh_free(NULL, &mesh);
    }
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
           a_point_of_a_box_follows_the_box_and_then_the_entity,
           an_items_edges_lie_on_its_pixels_and_read_a_tenth_inside_them,
           a_full_item_is_a_slab_whose_back_lines_up_with_its_front,
           a_clear_item_has_no_face_for_its_edges, faces_and_their_triangles_keep_the_models_order,
           a_stretched_models_normals_stay_square_to_it_and_a_lacking_one_stays_zero,
           no_number_of_a_vertex_may_be_infinite_or_overflow,
           a_size_along_one_axis_flattens_the_others, a_net_is_laid_out_as_minecrafts,
           a_boxs_face_that_shows_no_area_is_left_out, only_a_plate_lies_on_a_wall)
