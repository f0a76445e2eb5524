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

TEST_SUITE(a_part_has_only_the_vertices_of_its_triangles, the_default_space_is_godots,
           another_client_picks_its_axes_winding_and_origin,
           tangents_follow_mirrored_turned_and_constant_uvs,
           a_frame_depends_only_on_the_positions_that_are_stored, broken_triangles_are_refused,
           a_surface_keeps_its_contents_as_it_grows_or_fails_to,
           a_part_shares_the_vertices_that_its_triangles_do_and_keeps_lavas_displacement,
           no_number_of_a_vertex_may_be_infinite)
