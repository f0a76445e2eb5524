// How a mesh keeps its surfaces, and a surface its arrays.
#include "mesh/mesh.h"
#include "mesh/surface.h"
#include "support/made_game.h"
#include "support/sweep.h"
#include "unit/suite.h"

static void *refuse(void *user, size_t bytes) {
    (void)user, (void)bytes;
    return NULL;
}

static void release_nothing(void *user, void *block) {
    (void)user, (void)block;
}

static const skink_host full_host = {.allocator = {refuse, release_nothing}};

START_TEST(a_surface_may_ask_for_memory_up_to_its_limit) {
    const uint32_t most = 1 << 26;
    skink_surface surface = {0};
    ck_assert_int_eq(skink_surface_reserve(&full_host, &surface, most, most, NULL),
                     SKINK_ERROR_MEMORY);
    ck_assert_int_eq(skink_surface_reserve(&full_host, &surface, most + 1, 0, NULL),
                     SKINK_ERROR_LIMIT);
    ck_assert_int_eq(skink_surface_reserve(&full_host, &surface, 0, most + 1, NULL),
                     SKINK_ERROR_LIMIT);
}

static const skink_triangles triangle = {(const skink_vertex[3]){0}, (const uint32_t[]){0, 1, 2}, 3,
                                         3};

static skink_surface *add_triangle(skink_mesh *mesh, skink_material material) {
    skink_surface *surface = skink_mesh_surface(NULL, mesh, &material, NULL);
    if (skink_surface_add(NULL, NULL, &triangle, surface, NULL) != SKINK_OK) {
        ck_abort_msg("the triangle was refused");
    }
    return surface;
}

static void displace(skink_surface *surface, float direction) {
    ck_assert(!skink_surface_reserve_displaced(NULL, surface, 0, 0, NULL));
    skink_surface_displace(surface);
    for (size_t i = 0; direction != 0 && i < 3 * (size_t)surface->vertex_count; i++) {
        surface->custom1[i] = direction;
    }
}

// A vertex is 14 floats and 12 bytes, and lava's has three floats more.
START_TEST(a_mesh_counts_the_bytes_of_its_vertices_and_indices) {
    skink_mesh mesh = {0};
    ck_assert_uint_eq(skink_mesh_bytes(&mesh), 0);
    add_triangle(&mesh, (skink_material){0});
    ck_assert_uint_eq(skink_mesh_bytes(&mesh), 3 * 68 + 3 * 4);
    displace(add_triangle(&mesh, (skink_material){.route = SKINK_ROUTE_LAVA}), 1);
    ck_assert_uint_eq(skink_mesh_bytes(&mesh), 3 * 68 + 3 * 80 + 6 * 4);
    skink_mesh_free(NULL, &mesh);
}

START_TEST(a_cleared_mesh_keeps_the_memory_of_each_material) {
    skink_mesh part = {0};
    skink_mesh mesh = {0};
    add_triangle(&part, (skink_material){.route = SKINK_ROUTE_CUTOUT});
    displace(add_triangle(&part, (skink_material){.route = SKINK_ROUTE_LAVA}), 1);
    ck_assert(!skink_mesh_add(NULL, &part, &mesh, NULL));
    skink_mesh_clear(&mesh);
    ck_assert_mem_eq(&mesh.reach, &(skink_node_range){0}, sizeof mesh.reach);
    const skink_mesh lava = {&part.surfaces[1], 1};
    ck_assert(!skink_mesh_add(&full_host, &lava, &mesh, NULL));
    ck_assert(meshes_match(&mesh, &lava));
    skink_mesh_free(NULL, &part);
    skink_mesh_free(NULL, &mesh);
}

START_TEST(a_vertex_that_came_without_a_direction_has_none) {
    skink_mesh parts[2] = {0};
    skink_mesh mesh = {0};
    add_triangle(&parts[0], (skink_material){0});
    displace(add_triangle(&parts[1], (skink_material){0}), 1);
    for (int i = 0; i < 9; i++) { // leaves other values in its memory
        ck_assert(!skink_mesh_add(NULL, &parts[1], &mesh, NULL));
    }
    skink_mesh_clear(&mesh);
    for (int i = 0; i < 20; i++) {
        ck_assert(!skink_mesh_add(NULL, &parts[i % 2], &mesh, NULL));
    }
    for (int i = 0; i < 20 * 9; i++) {
        ck_assert_float_eq(mesh.surfaces->surface.custom1[i], i / 9 % 2);
    }
    skink_mesh_free(NULL, &parts[0]);
    skink_mesh_free(NULL, &parts[1]);
    skink_mesh_free(NULL, &mesh);
}

// Numbered in the order of drawing. No material has both an array and a portal's layer.
static skink_material material_numbered(uint32_t number) {
    static const uint32_t images[] = {0, 1, UINT32_MAX};
    static const skink_route routes[] = {SKINK_ROUTE_OPAQUE, SKINK_ROUTE_PORTAL,
                                         SKINK_ROUTE_EMISSIVE};
    skink_material material = {.wave = number & 1 ? SKINK_WAVE_LIQUID : SKINK_WAVE_NONE,
                               .is_flat_color = number & 2,
                               .is_far = number & 4,
                               .owns_light = number & 8,
                               .double_sided = number & 16,
                               .route = routes[number / 96 % 3],
                               .is_overlay = number / 288};
    *(material.route == SKINK_ROUTE_PORTAL ? &material.portal_layer : &material.array) =
        images[number / 32 % 3];
    return material;
}

START_TEST(each_material_has_its_own_surface_by_route_with_overlays_last) {
    const uint32_t count = 2 * 3 * 3 * 32;
    skink_mesh in_order = {0};
    skink_mesh shuffled = {0};
    for (uint32_t i = 0; i < count; i++) {
        add_triangle(&in_order, material_numbered(i));
        add_triangle(&shuffled, material_numbered((i * 247 + 5) % count));
    }
    skink_mesh_sort(&shuffled);
    ck_assert_uint_eq(shuffled.surface_count, count);
    ck_assert(meshes_match(&shuffled, &in_order));
    skink_mesh_free(NULL, &in_order);
    skink_mesh_free(NULL, &shuffled);
}

static void gather_two_materials(const skink_host *host) {
    skink_mesh part = {0};
    skink_mesh mesh = {0};
    add_triangle(&part, (skink_material){.route = SKINK_ROUTE_CUTOUT});
    add_triangle(&part, (skink_material){.route = SKINK_ROUTE_OPAQUE});
    SWEPT(skink_mesh_add, host, &part, &mesh);
    ck_assert(!sweep_goes_on() ||
              (mesh.surfaces && mesh.surfaces->material.route == SKINK_ROUTE_OPAQUE));
    sweep_record_mesh(&mesh);
    skink_mesh_free(NULL, &part);
    skink_mesh_free(host, &mesh);
}

START_TEST(gathering_sorts_the_surfaces_and_survives_each_refusal) {
    sweep_allocations(gather_two_materials);
}

TEST_SUITE(a_surface_may_ask_for_memory_up_to_its_limit,
           a_mesh_counts_the_bytes_of_its_vertices_and_indices,
           a_vertex_that_came_without_a_direction_has_none,
           each_material_has_its_own_surface_by_route_with_overlays_last,
           a_cleared_mesh_keeps_the_memory_of_each_material,
           gathering_sorts_the_surfaces_and_survives_each_refusal)
