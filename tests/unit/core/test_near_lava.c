#include "support/stage.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <math.h>
#include <string.h>

#define H 0.5F
#define LAVA(type, ...)                                                                            \
    .liquid_type = SKINK_LIQUID_##type, .liquid_source = "m:source",                               \
    .liquid_flowing = "m:flowing", .light_source = 13, __VA_ARGS__

enum {
    SOURCE = 1,
    FLOWING,
    STONE,
    STATUE,
    FALLING = 15, // param2
    FACE_VERTICES = 4 * 4,
};

static const vec3 up = {0, 1, 0};
static const vec3 front = {0, 0, -1};
static const vec3 any_way = {0};

static void set_lava_stage(void) {
    SET_STAGE(
        {"m:source", LAVA(SOURCE, DRAWN_AS(LIQUID), TILES({"still.png"}), OVERLAYS({"holes.png"}))},
        {"m:flowing", LAVA(FLOWING, DRAWN_AS(FLOWINGLIQUID), TILES({"still.png"}),
                           SPECIAL_TILES({"still.png"}, {"still.png"}))},
        {"m:stone", TILES({"stone.png"})},
        {"m:statue", TILES({"a.png"}), DRAWN_AS(MESH), .mesh = "wedge"});
}

static void fill(const int from[3], const int to[3], uint16_t content, uint8_t param2) {
    for (int z = from[2]; z <= to[2]; z++) {
        for (int y = from[1]; y <= to[1]; y++) {
            for (int x = from[0]; x <= to[0]; x++) {
                put(x, y, z, content, param2);
            }
        }
    }
}
#define FILL(x0, y0, z0, x1, y1, z1, ...)                                                          \
    fill((int[]){x0, y0, z0}, (int[]){x1, y1, z1}, __VA_ARGS__)

static const skink_surface *lava(void) {
    sighting seen = first_showing("still.png");
    ck_assert_int_eq(seen.material->route, SKINK_ROUTE_LAVA);
    return seen.surface;
}

static size_t vertex_at(vec3 position, vec3 facing) {
    const skink_surface *surface = lava();
    size_t i = 0;
    while (
        i < surface->vertex_count &&
        !(is_near(vec3_from(&surface->positions[3 * i]), position) &&
          vec3_dot(vec3_from(&surface->normals[3 * i]), facing) >= H * vec3_dot(facing, facing))) {
        i++;
    }
    ck_assert_msg(i < surface->vertex_count, "no vertex at (%g, %g, %g)", position.x, position.y,
                  position.z);
    return i;
}

static int coverage_at(vec3 position, vec3 facing) {
    return lava()->colors[4 * vertex_at(position, facing) + 3];
}

static bool flows(vec3 position, vec3 facing, float right, float down) {
    const float *uv = &lava()->uvs[2 * vertex_at(position, facing)];
    return is_near(AT(uv[0], uv[1], 0), AT(right, down, 0));
}

static bool rises(vec3 position, vec3 facing, vec3 direction) {
    return is_near(vec3_from(&lava()->custom1[3 * vertex_at(position, facing)]), direction);
}

START_TEST(a_pools_crust_tapers_to_its_banks) {
    set_lava_stage();
    FILL(-2, -1, -2, 2, 0, 2, STONE, 0);
    FILL(-1, 0, -1, 1, 0, 1, SOURCE, 0);
    mesh_stage();
    ck_assert_uint_eq(vertices_showing("still.png"), 9UL * FACE_VERTICES);
    ck_assert_uint_eq(vertices_showing("holes.png"), 0);
    for (int third = 0; third <= 3; third++) {
        ck_assert_int_eq(coverage_at(AT(1.5 - third / 3.0, H, H), up), 85L * third);
    }
    ck_assert(flows(AT(H, H, H), up, 0, 0) && rises(AT(H, H, H), up, up));
    ck_assert_mem_eq(lava()->colors, ((uint8_t[]){255, 255, 255}), 3);
    ck_assert_ptr_null(first_showing("stone.png").surface->custom1);
}

START_TEST(lava_runs_downhill_and_falls) {
    set_lava_stage();
    put(0, 0, 0, SOURCE, 0);
    put(1, 0, 0, FLOWING, 5);
    put(4, 0, 0, SOURCE, 0);
    put(4, 0, 1, FLOWING, 5);
    FILL(-4, -2, 0, -4, 2, 0, FLOWING, FALLING);
    mesh_stage();
    ck_assert(flows(AT(H, H, H), up, 0.25F, 0));
    ck_assert(flows(AT(H, H, -H), front, 0.25F, 0));
    ck_assert(flows(AT(H - 1 / 3.0, H, H), up, 0.25F * 2 / 3, 0));
    ck_assert(flows(AT(4.5, H, H), up, 0, -0.25F)); // the image's top is towards +Z
    ck_assert_int_eq(coverage_at(AT(H, H, H), up), 0);

    vec3 edge = AT(-3.5, H, -H);
    ck_assert(flows(edge, front, 0, 0.5F));
    ck_assert(rises(edge, front, AT(sqrt(0.5), 0, -sqrt(0.5))));
    ck_assert_int_eq(coverage_at(edge, front), 255);
}

START_TEST(subdivision_keeps_the_light_of_the_corners) {
    set_lava_stage();
    put(1, 1, 0, STONE, 0);
    put(0, 0, 0, SOURCE, 0);
    mesh_stage();
    const skink_surface *surface = lava();
    const uint8_t *const arrays[] = {surface->custom0 + SKINK_LIGHT_OCCLUSION, surface->custom2};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        int open = arrays[i][4 * vertex_at(AT(-H, H, H), up)];
        int shaded = arrays[i][4 * vertex_at(AT(H, H, H), up)];
        ck_assert_int_lt(shaded, open);
        ck_assert_int_eq(arrays[i][4 * vertex_at(AT(H - 1 / 3.0, H, H), up)],
                         lround((2 * shaded + open) / 3.0));
    }
    ck_assert_int_eq(surface->custom2[4 * 5 + 3], 255);
}

static void scatter_lava(void) {
    uint32_t state = 1;
    for (int i = 0; i < 6 * 4 * 4; i++) {
        state = state * 1664525 + 1013904223;
        put(5 + i % 6, i / 6 % 4, i / 24, (uint16_t)((state >> 24) % 3),
            (uint8_t)(state >> 16 & 7));
    }
}

static void add_block(skink_near_mesher *mesher, const skink_mesh_space *space, int x,
                      skink_mesh *mesh) {
    skink_neighbourhood map = {.position = {x}};
    for (int i = 0; i < SKINK_NEIGHBOURHOOD_BLOCKS; i++) {
        map.blocks[i] = i % 3 + x < 3 ? stage.map.blocks[i + x] : NULL;
    }
    skink_mesh part = {0};
    ck_assert(!skink_near_mesh(mesher, &map, &(skink_block_options){*space}, &part, NULL));
    ck_assert(!skink_mesh_add(NULL, &part, mesh, NULL));
    skink_mesh_free(NULL, &part);
}

START_TEST(faces_that_meet_agree_bit_for_bit_even_across_blocks) {
    set_lava_stage();
    scatter_lava();
    add_block(stage.mesher, &(skink_mesh_space){0}, 0, &stage.mesh);
    add_block(stage.mesher, &(skink_mesh_space){0}, 1, &stage.mesh);
    assert_consistent(&stage.mesh, &(skink_mesh_space){0});
    const skink_surface *surface = lava();
    const uint32_t *positions = (const uint32_t *)surface->positions;
    const uint32_t *directions = (const uint32_t *)surface->custom1;
    size_t meetings = 0;
    size_t disagreements = 0;
    for (size_t a = 0; a < surface->vertex_count; a++) {
        for (size_t b = 0; b < a; b++) {
            if (is_near(vec3_from(&surface->positions[3 * a]),
                        vec3_from(&surface->positions[3 * b]))) {
                meetings++;
                disagreements +=
                    memcmp(&positions[3 * a], &positions[3 * b], sizeof(vec3)) != 0 ||
                    memcmp(&directions[3 * a], &directions[3 * b], sizeof(vec3)) != 0 ||
                    surface->colors[4 * a + 3] != surface->colors[4 * b + 3];
            }
        }
    }
    ck_assert_uint_gt(meetings, surface->vertex_count / 4);
    ck_assert_uint_eq(disagreements, 0);
}

START_TEST(the_direction_is_mirrored_with_the_space) {
    set_lava_stage();
    show_alone(SOURCE, 0);
    vec3 direction = vec3_from(lava()->custom1);
    skink_mesh_clear(&stage.mesh);
    add_block(stage.mesher, &(skink_mesh_space){0}, 0, &stage.mesh);
    ck_assert(direction.z != 0 &&
              is_near(vec3_from(lava()->custom1), AT(direction.x, direction.y, -direction.z)));
}

START_TEST(directions_follow_a_surface_as_it_grows_and_is_reused) {
    set_lava_stage();
    show_alone(SOURCE, 0);
    skink_surface *surface = &stage.mesh.surfaces[0].surface;
    vec3 first = vec3_from(surface->custom1);
    const skink_vertex corners[] = {{{0, 0, 0}}, {{0, 1, 0}}, {{1, 0, 0}}};
    skink_triangles extra = {corners, (uint32_t[]){0, 1, 2}, 3, 3};
    ck_assert_int_eq(skink_surface_add(NULL, NULL, &extra, surface, NULL), SKINK_OK);
    ck_assert(is_near(vec3_from(surface->custom1), first));
    ck_assert(
        is_near(vec3_from(&surface->custom1[3UL * (surface->vertex_count - 1)]), AT(0, 0, 0)));

    const float *memory = surface->positions;
    show_alone(STONE, 0);
    ck_assert_ptr_null(first_showing("stone.png").surface->custom1);
    show_alone(SOURCE, 0);
    ck_assert(lava()->positions == memory && is_near(vec3_from(lava()->custom1), first));
}

static void mesh_lava(const skink_host *host) {
    skink_near_mesher *mesher = NULL;
    skink_mesh mesh = {0};
    SWEPT_INTO(&mesher, skink_near_mesher_create, host, stage.game.content, NULL);
    for (int i = 0; i < 2; i++) {
        SWEPT(skink_near_mesh, mesher, &stage.map, NULL, &mesh);
    }
    sweep_record_mesh(&mesh);
    skink_mesh_free(host, &mesh);
    skink_near_mesher_free(mesher);
}

START_TEST(lava_survives_each_refusal_of_memory) {
    set_lava_stage();
    scatter_lava();
    sweep_allocations(mesh_lava);
}

START_TEST(a_marked_mesh_names_each_vertexs_node_and_has_plain_lava) {
    set_lava_stage();
    skink_near_mesher_free(stage.mesher);
    ck_assert_int_eq(skink_near_mesher_create(NULL, stage.game.content,
                                              &(skink_near_options){.marks_nodes = true},
                                              &stage.mesher, NULL),
                     SKINK_OK);
    put(1, 2, 3, SOURCE, 0);
    put(-4, 0, 0, STONE, 0);
    put(0, -5, 0, FLOWING, 3);
    put(5, -2, 6, STATUE, 0);
    mesh_stage();
    ck_assert_uint_eq(quads_showing("still.png"), 2 * SKINK_FACE_COUNT);
    for (size_t i = 0; i < stage.mesh.surface_count; i++) {
        const skink_surface *surface = &stage.mesh.surfaces[i].surface;
        for (size_t vertex = 0; vertex < surface->vertex_count; vertex++) {
            const uint8_t *mark = &surface->custom0[4 * vertex];
            for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
                float middle = (float)(mark[axis] - STAGE_MIDDLE);
                ck_assert_float_le(fabsf(surface->positions[3 * vertex + axis] - middle), H);
            }
        }
    }
}

// Lava at those of the eight nodes round the corner (H, H, H) that have a bit in `wet`. Returns the
// way out of it from that corner, at any length.
static vec3 surround_corner(unsigned wet) {
    vec3 outwards = {0};
    for (int i = 0; i < 8; i++) {
        int x = i & 1;
        int z = i >> 1 & 1;
        int y = i >> 2;
        bool is_wet = wet >> i & 1;
        put(x, y, z, is_wet ? SOURCE : 0, 0);
        outwards = vec3_plus(outwards, vec3_times(AT(H - x, H - y, H - z), is_wet));
    }
    return outwards;
}

static vec3 unit(vec3 v) {
    return vec3_times(v, 1 / sqrtf(vec3_dot(v, v)));
}

START_TEST(a_corner_has_crust_and_a_way_out_by_the_eight_nodes_round_it) {
    set_lava_stage();
    for (unsigned wet = 3; wet < UINT8_MAX; wet += 3) { // a third of the ways
        vec3 outwards = surround_corner(wet);
        mesh_stage();
        size_t corner = vertex_at(AT(H, H, H), any_way);
        bool is_surrounded = wet == 0x0F || wet == 0xF0;
        bool goes_on = wet & 0x0F && wet & 0xF0;
        ck_assert_int_eq(lava()->colors[4 * corner + 3], is_surrounded || goes_on ? 255 : 0);
        ck_assert(is_near(vec3_from(&lava()->custom1[3 * corner]),
                          is_near(outwards, AT(0, 0, 0)) ? up : unit(outwards)));
    }
}

START_TEST(a_corner_with_no_way_out_rises_and_blends_like_any_other) {
    set_lava_stage();
    surround_corner(0x81); // two nodes that touch only there
    mesh_stage();
    vec3 far_end = unit(AT(-1, 1, 1));
    ck_assert(rises(AT(H, H, H), up, up));
    ck_assert(rises(AT(H - 1 / 3.0, H, H), up, unit(vec3_plus(vec3_times(up, 2), far_end))));
}

START_TEST(crust_needs_lava_on_all_four_sides_and_no_solid_or_unknown_map) {
    set_lava_stage();
    for (unsigned dry = 0; dry < 4; dry++) {
        surround_corner(0x0F ^ 1U << dry);
        mesh_stage();
        ck_assert_int_eq(coverage_at(AT(H, H, H), up), 0);
    }
    surround_corner(0x0F);
    put(1, 1, 1, STONE, 0);
    FILL(0, 7, 7, 1, 7, 8, SOURCE, 0);
    stage.map.blocks[SKINK_NEIGHBOURHOOD_CENTRE + 3 + 9] = NULL;
    mesh_stage();
    ck_assert_int_eq(coverage_at(AT(H, H, H), up), 0);
    ck_assert_int_eq(coverage_at(AT(H, 7.5, 7.5), up), 0);
}

START_TEST(lava_falls_where_a_flowing_node_lies_under_more_of_it) {
    set_lava_stage();
    put(0, 1, 0, SOURCE, 0);
    put(0, 0, 0, FLOWING, FALLING);
    put(0, -1, 0, SOURCE, 0);
    mesh_stage();
    ck_assert(flows(AT(H, H, -H), front, 0, 0.5F));
    ck_assert(flows(AT(H, -H, -H), front, 0, 0));
}

START_TEST(a_warped_face_is_square_to_both_its_diagonals) {
    set_lava_stage();
    scatter_lava();
    mesh_stage();
    const skink_surface *surface = lava();
    for (size_t first = 0; first < surface->vertex_count; first += FACE_VERTICES) {
        const vec3 *grid = (const vec3 *)surface->positions + first;
        vec3 normal = vec3_from(&surface->normals[3 * first]);
        ck_assert_float_eq_tol(vec3_dot(normal, vec3_minus(grid[15], grid[0])), 0, 1e-4F);
        ck_assert_float_eq_tol(vec3_dot(normal, vec3_minus(grid[12], grid[3])), 0, 1e-4F);
    }
}

START_TEST(a_lone_face_of_lava_is_nine_whole_cells_and_gives_light) {
    set_lava_stage();
    FILL(-1, -1, -1, 1, 0, 1, STONE, 0);
    put(0, 0, 0, SOURCE, 0);
    mesh_stage();
    const skink_surface *surface = lava();
    ck_assert_uint_eq(surface->index_count, 9 * 6);
    for (const uint32_t *at = surface->indices; at < surface->indices + 9 * 6; at += 3) {
        const vec3 *points = (const vec3 *)surface->positions;
        vec3 twice_area = vec3_cross(vec3_minus(points[at[1]], points[at[0]]),
                                     vec3_minus(points[at[2]], points[at[0]]));
        ck_assert(is_near(twice_area, AT(0, 1 / 9.0, 0)));
    }
    ck_assert(rises(AT(H, H, H), up, unit(AT(1, 1, 1))));
    ck_assert_uint_eq(stage.mesh.light_count, 1);
}

TEST_SUITE(a_marked_mesh_names_each_vertexs_node_and_has_plain_lava,
           a_pools_crust_tapers_to_its_banks, lava_runs_downhill_and_falls,
           subdivision_keeps_the_light_of_the_corners,
           faces_that_meet_agree_bit_for_bit_even_across_blocks,
           the_direction_is_mirrored_with_the_space,
           directions_follow_a_surface_as_it_grows_and_is_reused,
           lava_survives_each_refusal_of_memory,
           a_corner_has_crust_and_a_way_out_by_the_eight_nodes_round_it,
           a_corner_with_no_way_out_rises_and_blends_like_any_other,
           crust_needs_lava_on_all_four_sides_and_no_solid_or_unknown_map,
           lava_falls_where_a_flowing_node_lies_under_more_of_it,
           a_warped_face_is_square_to_both_its_diagonals,
           a_lone_face_of_lava_is_nine_whole_cells_and_gives_light)
