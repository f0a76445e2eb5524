#include "base/vec3.h"
#include "support/made_images.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <math.h>
#include <skink/mesh.h>
#include <string.h>

static const uint32_t quad_indices[] = {0, 1, 2, 2, 3, 0};

// The -Z face of the node at (10, 0, 5), upright: top left first, then clockwise.
static const skink_vertex wall[] = {
    {{9.5, 0.5, 4.5}, .uv = {0, 0}, .color = {1, 2, 3, 4}, .custom0 = {5, 6, 7, 8}},
    {{10.5, 0.5, 4.5}, .uv = {1, 0}},
    {{10.5, -0.5, 4.5}, .uv = {1, 1}},
    {{9.5, -0.5, 4.5}, .uv = {0, 1}},
};

static skink_surface surface_of(const skink_vertex *vertices, const skink_mesh_space *space) {
    skink_triangles quad = {vertices, quad_indices, 4, 6, .layer = 3, .block_id = 9};
    skink_surface surface = {0};
    ck_assert_int_eq(skink_surface_add(NULL, space, &quad, &surface, NULL), SKINK_OK);
    return surface;
}

static void assert_vector(const float *actual, float x, float y, float z) {
    ck_assert_msg(actual[0] == x && actual[1] == y && actual[2] == z, "got (%g, %g, %g)", actual[0],
                  actual[1], actual[2]);
}

static void assert_frame(const skink_surface *surface, const float right[3], const float up[3]) {
    const float *n = surface->normals;
    const float *t = surface->tangents;
    float binormal[] = {t[3] * (n[1] * t[2] - n[2] * t[1]), t[3] * (n[2] * t[0] - n[0] * t[2]),
                        t[3] * (n[0] * t[1] - n[1] * t[0])};
    assert_vector(t, right[0], right[1], right[2]);
    assert_vector(binormal, up[0], up[1], up[2]);
}

START_TEST(the_default_space_is_godots) {
    skink_surface surface = surface_of(wall, NULL);
    assert_vector(surface.positions, 9.5F, 0.5F, -4.5F);
    assert_vector(surface.normals, 0, 0, 1);
    assert_frame(&surface, (float[]){1, 0, 0}, (float[]){0, 1, 0});
    ck_assert_mem_eq(surface.indices, quad_indices, sizeof quad_indices);
    ck_assert(surface.uv2s[0] == 3 && surface.uv2s[1] == 9);
    ck_assert_mem_eq(surface.colors, wall[0].color, 4);
    ck_assert_mem_eq(surface.custom0, wall[0].custom0, 4);
    skink_surface_free(NULL, &surface);
}

START_TEST(another_client_picks_its_axes_winding_and_origin) {
    skink_mesh_space space = {{10, 0, 5}, .left_handed = true, .counter_clockwise = true};
    skink_surface surface = surface_of(wall, &space);
    assert_vector(surface.positions, -0.5F, 0.5F, -0.5F);
    assert_vector(surface.normals, 0, 0, -1);
    assert_frame(&surface, (float[]){1, 0, 0}, (float[]){0, 1, 0});
    ck_assert_mem_eq(surface.indices, ((uint32_t[]){0, 2, 1, 2, 0, 3}), sizeof quad_indices);
    skink_surface_free(NULL, &surface);
}

static void assert_uvs_give_frame(const float uvs[4][2], const float right[3], const float up[3]) {
    skink_vertex vertices[4];
    for (int i = 0; i < 4; i++) {
        vertices[i] = wall[i];
        memcpy(vertices[i].uv, uvs[i], sizeof uvs[i]);
    }
    skink_surface surface = surface_of(vertices, NULL);
    assert_frame(&surface, right, up);
    skink_surface_free(NULL, &surface);
}

START_TEST(tangents_follow_mirrored_turned_and_constant_uvs) {
    assert_uvs_give_frame((const float[4][2]){{1, 0}, {0, 0}, {0, 1}, {1, 1}}, (float[]){-1, 0, 0},
                          (float[]){0, 1, 0});
    assert_uvs_give_frame((const float[4][2]){{1, 0}, {1, 1}, {0, 1}, {0, 0}}, (float[]){0, 1, 0},
                          (float[]){-1, 0, 0});
    assert_uvs_give_frame((const float[4][2]){{0}}, (float[]){1, 0, 0}, (float[]){0, 1, 0});
}

// The offset is lost when a position is rounded to a float, so it must not reach the tangents.
START_TEST(a_frame_depends_only_on_the_positions_that_are_stored) {
    skink_vertex nudged[4];
    memcpy(nudged, wall, sizeof nudged);
    nudged[1].position[1] += 1e-9;
    skink_surface surface = surface_of(nudged, NULL);
    assert_frame(&surface, (float[]){1, 0, 0}, (float[]){0, 1, 0});
    skink_surface_free(NULL, &surface);
}

START_TEST(broken_triangles_are_refused) {
    skink_surface surface = {0};
    skink_error error;
    skink_vertex lost[] = {{.position = {NAN}}, {.uv = {0}}, {.uv = {0}}};
    const skink_triangles broken[] = {
        {wall, quad_indices, 4, 5}, {wall, quad_indices, 3, 6}, {lost, quad_indices, 3, 3}};
    const char *causes[] = {"whole triangles", "index 3", "vertex 0"};
    for (int i = 0; i < 3; i++) {
        ck_assert_int_eq(skink_surface_add(NULL, NULL, &broken[i], &surface, &error),
                         SKINK_ERROR_INPUT);
        ck_assert_msg(strstr(error.message, causes[i]), "%s", error.message);
    }
    ck_assert_int_eq(surface.vertex_count, 0);
}

static void add_many_quads(const skink_host *host) {
    skink_triangles quad = {wall, quad_indices, 4, 6};
    skink_surface surface = {0};
    for (uint32_t quads = 0; quads < 9; quads++) {
        while (SWEPT_TRY(skink_surface_add, host, NULL, &quad, &surface)) {
            ck_assert(surface.vertex_count == 4 * quads && surface.index_count == 6 * quads);
        }
    }
    for (uint32_t first = 0; first < surface.vertex_count; first += 4) {
        assert_vector(&surface.positions[3 * first], 9.5F, 0.5F, -4.5F);
        ck_assert_int_eq(surface.custom0[4 * first], 5);
        ck_assert_int_eq(surface.indices[first / 4 * 6 + 4], first + 3);
    }
    sweep_record_surface(&surface);
    skink_surface_free(host, &surface);
}

START_TEST(a_surface_keeps_its_contents_as_it_grows_or_fails_to) {
    sweep_allocations(add_many_quads);
}

static void select_a_triangle(const skink_host *host) {
    skink_surface whole = {0};
    skink_surface part;
    SWEPT(skink_surface_add, host, NULL, &(skink_triangles){wall, quad_indices, 4, 6}, &whole);
    SWEPT_INTO(&part, skink_surface_select, host, &whole, (bool[]){false, true});
    ck_assert_int_eq(part.vertex_capacity, sweep_goes_on() ? 3 : 0);
    for (size_t i = 0; whole.indices && i < part.index_count; i++) {
        ck_assert_mem_eq(&part.positions[3 * part.indices[i]],
                         &whole.positions[3 * whole.indices[3 + i]], 3 * sizeof(float));
    }
    sweep_record_surface(&part);
    skink_surface_free(host, &whole);
    skink_surface_free(host, &part);
}

START_TEST(a_part_has_only_the_vertices_of_its_triangles) {
    sweep_allocations(select_a_triangle);
}

START_TEST(a_part_shares_the_vertices_that_its_triangles_do_and_keeps_lavas_displacement) {
    skink_surface whole = surface_of(wall, NULL);
    skink_surface part;
    const bool both[] = {true, true};
    ck_assert_int_eq(skink_surface_select(NULL, &whole, both, &part, NULL), SKINK_OK);
    ck_assert(part.vertex_count == 4 && part.index_count == 6);
    ck_assert_mem_eq(&part.positions[3 * part.indices[3]], &whole.positions[3 * whole.indices[3]],
                     3 * sizeof(float));
    skink_surface_free(NULL, &part);
    whole.custom1 = whole.normals;
    ck_assert_int_eq(skink_surface_select(NULL, &whole, both, &part, NULL), SKINK_OK);
    ck_assert_mem_eq(part.custom1, part.normals, 4 * 3 * sizeof(float));
    skink_surface_free(NULL, &part);
    skink_surface_free(NULL, &whole);
}

START_TEST(no_number_of_a_vertex_may_be_infinite) {
    for (size_t i = 0; i < 8; i++) {
        skink_vertex three[3] = {wall[0], wall[1], wall[2]};
        three[2].position[i % 3] += i < 3 ? INFINITY : 0;
        three[2].normal[i % 3] += i / 3 == 1 ? INFINITY : 0;
        three[2].uv[i % 2] += i >= 6 ? INFINITY : 0;
        const skink_triangles broken = {three, (uint32_t[]){0, 1, 2}, 3, 3};
        ck_assert_int_eq(skink_surface_add(NULL, NULL, &broken, &(skink_surface){0}, NULL),
                         SKINK_ERROR_INPUT);
    }
}

START_TEST(a_position_that_overflows_a_float_is_not_finite) {
    const skink_vertex far[] = {{{1e39, 0, 0}}, {{0, -1e39, 0}}, {{0, 0, 1e39}}};
    for (int i = 0; i < 3; i++) {
        const skink_triangles broken = {&far[i], (uint32_t[]){0, 0, 0}, 1, 3};
        ck_assert_int_eq(skink_surface_add(NULL, NULL, &broken, &(skink_surface){0}, NULL),
                         SKINK_ERROR_INPUT);
    }
}

START_TEST(any_index_may_be_the_stray_one) {
    for (int i = 0; i < 3; i++) {
        uint32_t indices[] = {0, 1, 2};
        indices[i] = 3;
        const skink_triangles broken = {wall, indices, 3, 3};
        ck_assert_int_eq(skink_surface_add(NULL, NULL, &broken, &(skink_surface){0}, NULL),
                         SKINK_ERROR_INPUT);
    }
}

static const skink_mesh_space luantis = {.left_handed = true};

static dvec3 widened(const float *values) {
    return (dvec3){{values[0], values[1], values[2]}};
}

static bool points_along(const float *unit, dvec3 direction) {
    return dvec3_length(dvec3_moved(widened(unit), direction, -1 / dvec3_length(direction))) < 1e-5;
}

static double seeded_eighths(uint64_t *seed) {
    return seeded_below(seed, 17) / 8.0 - 1;
}

// Any UVs lie on a plane where a step in U is `across`, and one in V is `down`.
START_TEST(a_frame_follows_the_image_however_it_lies_on_a_plane) {
    const dvec3 across = {{1, 2, -3}};
    const dvec3 down = {{-2, 0.5, 1}};
    const dvec3 front = dvec3_cross(across, down);
    for (uint64_t seed = 1, round = 0; round < 60; round++) {
        skink_vertex v[3];
        for (int i = 0; i < 3; i++) {
            v[i] = (skink_vertex){.normal = {(float)front.x, (float)front.y, (float)front.z}};
            v[i].uv[0] = (float)seeded_eighths(&seed);
            v[i].uv[1] = (float)seeded_eighths(&seed);
            dvec3 at = dvec3_moved(dvec3_times(across, v[i].uv[0]), down, v[i].uv[1]);
            memcpy(v[i].position, at.at, sizeof at);
        }
        dvec3 first = dvec3_from(v[0].position);
        if (dvec3_length(dvec3_cross(dvec3_moved(dvec3_from(v[1].position), first, -1),
                                     dvec3_moved(dvec3_from(v[2].position), first, -1))) == 0) {
            continue;
        }
        skink_surface surface = {0};
        skink_surface_add(NULL, &luantis, &(skink_triangles){v, quad_indices, 3, 3}, &surface,
                          NULL);
        for (size_t i = 0; i < 3; i++) {
            ck_assert(points_along(&surface.normals[3 * i], front));
            ck_assert(points_along(&surface.tangents[4 * i], across));
            ck_assert_float_eq(surface.tangents[4 * i + 3], -1); // the cross product points down
        }
        skink_surface_free(NULL, &surface);
    }
}

// Two slopes of a roof.
START_TEST(a_shared_vertex_takes_the_mean_normal_of_its_triangles) {
    const skink_vertex roof[] = {{{0, 1, 0}, .uv = {0, 0}},
                                 {{0, 1, 1}, .uv = {0, 1}},
                                 {{1, 0, 0}, .uv = {1, 0}},
                                 {{-1, 0, 0}, .uv = {1, 0}}};
    skink_surface surface = {0};
    skink_surface_add(NULL, &luantis,
                      &(skink_triangles){roof, (uint32_t[]){0, 1, 2, 0, 3, 1}, 4, 6}, &surface,
                      NULL);
    assert_vector(surface.normals, 0, 1, 0);
    skink_surface_free(NULL, &surface);
}

START_TEST(a_tangent_is_square_to_a_stated_normal) {
    skink_vertex leaning[4];
    for (int i = 0; i < 4; i++) {
        leaning[i] = wall[i];
        memcpy(leaning[i].normal, (float[]){3, 0, -4}, sizeof leaning[i].normal);
    }
    skink_surface surface = surface_of(leaning, &luantis);
    ck_assert(points_along(surface.normals, (dvec3){{3, 0, -4}}));
    ck_assert(points_along(surface.tangents, (dvec3){{4, 0, 3}}));
    skink_surface_free(NULL, &surface);
}

START_TEST(a_face_without_area_or_uvs_looks_up_or_as_stated_with_a_level_tangent) {
    skink_surface surface = surface_of((skink_vertex[4]){[1].normal = {1, 2, 2}}, &luantis);
    assert_vector(surface.normals, 0, 1, 0);
    assert_vector(surface.tangents, 1, 0, 0);
    ck_assert(points_along(&surface.tangents[4], (dvec3){{-2, 0, 1}}));
    skink_surface_free(NULL, &surface);
}

START_TEST(every_vertex_keeps_its_own_values_and_counts_from_the_origin) {
    skink_vertex vertices[4];
    for (uint8_t i = 0; i < 4; i++) {
        vertices[i] = (skink_vertex){.uv = {i, (float)i + 0.5F},
                                     .color = {i, 1, 2, 3},
                                     .custom0 = {4, i, 5, 6},
                                     .custom2 = {7, 8, 9, i}};
    }
    skink_surface whole = surface_of(vertices, &(skink_mesh_space){{1, 2, 3}});
    skink_surface part;
    ck_assert(!skink_surface_select(NULL, &whole, (bool[]){true, true}, &part, NULL));
    for (size_t i = 0; i < 4; i++) {
        assert_vector(&part.positions[3 * i], -1, -2, 3);
        ck_assert_mem_eq(&part.uvs[2 * i], vertices[i].uv, sizeof vertices[i].uv);
        ck_assert(part.uv2s[2 * i] == 3 && part.uv2s[2 * i + 1] == 9);
        ck_assert_mem_eq(&part.colors[4 * i], vertices[i].color, 4);
        ck_assert_mem_eq(&part.custom0[4 * i], vertices[i].custom0, 4);
        ck_assert_mem_eq(&part.custom2[4 * i], vertices[i].custom2, 4);
    }
    ck_assert_mem_eq(part.indices, quad_indices, sizeof quad_indices);
    ck_assert(part.vertex_capacity == 4 && part.index_capacity == 6);
    skink_surface_free(NULL, &whole);
    skink_surface_free(NULL, &part);
}

// U runs along X on one triangle and, mirrored, along Y on the other.
START_TEST(a_mirrored_triangle_counts_as_much_towards_a_shared_tangent) {
    const skink_vertex fan[] = {{{0, 0, 0}, .uv = {0, 0}},
                                {{1, 0, 0}, .uv = {1, 0}},
                                {{0, -1, 0}, .uv = {0, 1}},
                                {{-1, 0, 0}, .uv = {0, 1}},
                                {{0, 1, 0}, .uv = {1, 0}}};
    skink_surface surface = {0};
    skink_surface_add(NULL, &luantis, &(skink_triangles){fan, (uint32_t[]){0, 1, 2, 0, 3, 4}, 5, 6},
                      &surface, NULL);
    ck_assert(points_along(surface.tangents, (dvec3){{1, 1, 0}}));
    skink_surface_free(NULL, &surface);
}

START_TEST(a_part_may_have_one_vertex_or_none) {
    skink_surface whole = {0};
    skink_surface part;
    ck_assert(!skink_surface_select(NULL, &whole, NULL, &part, NULL) && !part.positions);
    for (int i = 0; i < 2; i++) {
        const skink_triangles point = {&wall[i], (uint32_t[]){0, 0, 0}, 1, 3};
        ck_assert(!skink_surface_add(NULL, NULL, &point, &whole, NULL));
    }
    whole.custom1 = whole.positions;
    ck_assert(!skink_surface_select(NULL, &whole, (bool[]){false, false}, &part, NULL));
    ck_assert_ptr_null(part.positions);
    ck_assert(!skink_surface_select(NULL, &whole, (bool[]){true, false}, &part, NULL));
    ck_assert(part.vertex_count == 1 && part.index_count == 3 && part.index_capacity == 3);
    assert_vector(part.custom1, 9.5F, 0.5F, -4.5F);
    skink_surface_free(NULL, &whole);
    skink_surface_free(NULL, &part);
    ck_assert_ptr_null(part.positions);
}

TEST_SUITE(a_part_has_only_the_vertices_of_its_triangles, the_default_space_is_godots,
           another_client_picks_its_axes_winding_and_origin,
           tangents_follow_mirrored_turned_and_constant_uvs,
           a_frame_depends_only_on_the_positions_that_are_stored, broken_triangles_are_refused,
           a_surface_keeps_its_contents_as_it_grows_or_fails_to,
           a_part_shares_the_vertices_that_its_triangles_do_and_keeps_lavas_displacement,
           no_number_of_a_vertex_may_be_infinite, a_position_that_overflows_a_float_is_not_finite,
           any_index_may_be_the_stray_one, a_frame_follows_the_image_however_it_lies_on_a_plane,
           a_shared_vertex_takes_the_mean_normal_of_its_triangles,
           a_tangent_is_square_to_a_stated_normal,
           a_face_without_area_or_uvs_looks_up_or_as_stated_with_a_level_tangent,
           every_vertex_keeps_its_own_values_and_counts_from_the_origin,
           a_mirrored_triangle_counts_as_much_towards_a_shared_tangent,
           a_part_may_have_one_vertex_or_none)
