#include "support/stage.h"
#include "unit/suite.h"

#include <sys/mman.h>
#include <unistd.h>

#define H 0.5F
#define WATER(type, ...)                                                                           \
    .liquid_type = SKINK_LIQUID_##type, .liquid_source = "m:source",                               \
    .liquid_flowing = "m:flowing", .alpha_mode = SKINK_ALPHA_BLEND, __VA_ARGS__

enum {
    SOURCE = 1,
    FLOWING,
    STONE,
    GLASS,
};

static void set_water_stage(uint8_t range) {
    SET_STAGE(
        {"m:source", WATER(SOURCE, DRAWN_AS(LIQUID), TILES({"still.png", .double_sided = true}))},
        {"m:flowing", WATER(FLOWING, DRAWN_AS(FLOWINGLIQUID), TILES({"missing.png"}),
                            SPECIAL_TILES({"top.png"}, {"side.png"}), .liquid_range = range)},
        {"m:stone", TILES({"stone.png"})}, {"m:glass", TILES({"glass.png"}), DRAWN_AS(GLASSLIKE)});
    ck_assert_str_eq(stage.game.warnings, "");
}

static void lay_stone(void) {
    for (int i = 0; i < 7 * 7 * 2; i++) {
        put(i % 7 - 3, i / 49 - 1, i / 7 % 7 - 3, STONE, 0);
    }
}

START_TEST(a_source_has_no_faces_towards_its_own_liquid_or_a_solid) {
    set_water_stage(0);
    put(1, 0, 0, FLOWING, 7);
    put(0, -1, 0, STONE, 0);
    put(-1, 0, 0, GLASS, 0);
    put(0, 0, 0, SOURCE, 0);
    put(0, 0, 1, SOURCE, 0);
    mesh_stage();
    ck_assert_uint_eq(quads_showing("still.png"), 3 + 5);
    const skink_material *top =
        find_picture("still.png", AT(-H, H, H), AT(H, H, H), AT(-H, H, -H)).material;
    ck_assert(top->double_sided && top->route == SKINK_ROUTE_WATER);
    ck_assert(!find_picture("still.png", AT(-H, H, H), AT(-H, H, -H), AT(-H, -H, H))
                   .material->double_sided);
}

static void set_sea_stage(void) {
    set_water_stage(0);
    for (int i = 0; i < 18 * 48 * 18; i++) {
        put(i % 48 - 24, i / 48 % 18 - 9, i / 48 / 18 - 9, SOURCE, 0);
    }
}

START_TEST(a_sea_shows_the_sides_of_each_bubble_in_it_or_beside_it) {
    set_sea_stage();
    mesh_stage();
    ck_assert_uint_eq(quads_showing(NULL), 0);
    put(0, 0, 0, 0, 0);
    put(8, 3, 3, 0, 0); // these three are in other blocks
    put(-9, 5, 5, 0, 0);
    put(2, -9, 4, 0, 0);
    mesh_stage();
    ck_assert_uint_eq(quads_showing(NULL), 6 + 3);
}

START_TEST(a_level_is_a_share_of_the_liquids_range) {
    static const struct {
        uint8_t range, param2;
        double height;
    } cases[] = {{0, 0, -0.4375}, {0, 7, 0.4375}, {8, 8 + 4, 0.0625}, {2, 7, 0.25}, {2, 3, -0.25}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_water_stage(cases[i].range);
        lay_stone();
        put(0, 0, 0, FLOWING, cases[i].param2);
        mesh_stage();
        assert_bounds("top.png", AT(-H, cases[i].height, -H), AT(H, cases[i].height, H));
        ck_assert_uint_eq(quads_showing("side.png"), 0);
    }
}

// A channel from a source, through levels 7 and 5. Its corners are 0.5, the mean of 0.4375 and
// 0.1875, and 0.1875.
START_TEST(the_surface_slopes_and_its_image_runs_downhill) {
    set_water_stage(0);
    for (unsigned face = SKINK_FACE_RIGHT; face < SKINK_FACE_COUNT; face++) {
        vec3 flow = axes_of(face)->normal;
        vec3 left = AT(-flow.z, 0, flow.x);
        lay_stone();
        put((int)-flow.x, 0, (int)-flow.z, SOURCE, 0);
        put(0, 0, 0, FLOWING, 7);
        put((int)flow.x, 0, (int)flow.z, FLOWING, 5);
        mesh_stage();
        vec3 upper = vec3_plus(vec3_times(flow, -H), AT(0, H, 0));
        vec3 lower = vec3_plus(vec3_times(flow, H), AT(0, 0.3125, 0));
        vec3 aside = vec3_times(left, H);
        find_picture("top.png", vec3_minus(upper, aside), vec3_plus(upper, aside),
                     vec3_minus(lower, aside));
        find_vertex("top.png", (seen_vertex){vec3_plus(vec3_times(flow, 1.5F),
                                                       vec3_plus(aside, AT(0, 0.1875, 0))),
                                             1, 1});
    }
}

START_TEST(a_diagonal_flow_carries_its_image_from_node_to_node) {
    set_water_stage(0);
    for (int i = 0; i < 16; i++) {
        put(i % 4 - 1, 0, i / 4 - 1, FLOWING, (uint8_t)(7 - i % 4 - i / 4));
    }
    mesh_stage();
    // V is 0.5 + (x + z) / sqrt(2) at (8.5, 8.5), less the whole repeats up to either node's
    // centre.
    find_vertex("top.png", (seen_vertex){AT(H, 0.0625, H), H, 12.5208F - 11});
    find_vertex("top.png", (seen_vertex){AT(H, 0.0625, H), H, 12.5208F - 12});
}

START_TEST(a_lone_puddle_thins_to_its_edges_and_a_fall_is_full) {
    set_water_stage(0);
    show_alone(FLOWING, 7);
    assert_bounds(NULL, AT(-H, -H, -H), AT(H, -0.48, H));
    FIND_QUAD("side.png", {AT(-H, -0.48, -H), 1, 0.98F}, {AT(H, -0.48, -H), 0, 0.98F},
              {AT(H, -H, -H), 0, 1}, {AT(-H, -H, -H), 1, 1});
    find_picture("top.png", AT(-H, -H, -H), AT(H, -H, -H), AT(-H, -H, H));
    put(0, 1, 0, SOURCE, 0);
    mesh_stage();
    assert_bounds("side.png", AT(-H, -H, -H), AT(H, H, H));
    ck_assert_uint_eq(quads_showing("top.png"), 1);
}

START_TEST(two_liquids_show_each_other_a_face_and_the_unknown_none) {
    SET_STAGE({"m:source", WATER(SOURCE, DRAWN_AS(LIQUID), TILES({"water.png"}))},
              {"m:oil", DRAWN_AS(LIQUID), TILES({"oil.png", .double_sided = true}),
               .liquid_type = SKINK_LIQUID_SOURCE, .liquid_source = "m:oil"});
    put(0, 0, 0, 1, 0);
    put(1, 0, 0, 2, 0);
    mesh_stage();
    ck_assert(quads_showing("water.png") == 6 && quads_showing("oil.png") == 6);
    ck_assert(
        !find_picture("oil.png", AT(H, H, H), AT(H, H, -H), AT(H, -H, H)).material->double_sided);
    empty_stage();
    put(0, 7, 0, 1, 0);
    stage.map.blocks[SKINK_NEIGHBOURHOOD_CENTRE + 3] = NULL;
    mesh_stage();
    ck_assert_uint_eq(quads_showing("water.png"), 5);
}

START_TEST(a_shape_deep_in_a_sea_is_drawn_and_so_is_the_water_round_it) {
    set_sea_stage();
    put(0, 0, 0, GLASS, 0);
    mesh_stage();
    ck_assert(quads_showing("glass.png") == 6 && quads_showing("still.png") == 6);
}

START_TEST(a_sea_has_no_faces_towards_blocks_that_are_not_there) {
    set_sea_stage();
    stage.map = (skink_neighbourhood){.blocks[SKINK_NEIGHBOURHOOD_CENTRE] =
                                          stage.voxels[SKINK_NEIGHBOURHOOD_CENTRE]};
    mesh_stage();
    ck_assert_uint_eq(quads_showing(NULL), 0);
}

// A sea is compared a row at a time. Each block here ends where a page that cannot be read begins.
START_TEST(a_sea_is_not_read_past_the_end_of_a_block) {
    set_water_stage(0);
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t readable = (sizeof *stage.voxels + page - 1) / page * page;
    char *memory =
        mmap(NULL, readable + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ck_assert(memory != MAP_FAILED && mprotect(memory + readable, page, PROT_NONE) == 0);
    skink_voxel *sea = (skink_voxel *)(memory + readable) - SKINK_BLOCK_VOXELS;
    for (int i = 0; i < SKINK_BLOCK_VOXELS; i++) {
        sea[i] = (skink_voxel){SOURCE};
    }
    for (int block = 0; block < SKINK_NEIGHBOURHOOD_BLOCKS; block++) {
        stage.map.blocks[block] = sea;
    }
    mesh_stage();
    ck_assert_uint_eq(quads_showing(NULL), 0);
    munmap(memory, readable + page);
}

// As in Luanti, a corner that no node of the liquid touches is at the height of the node's centre.
START_TEST(a_node_that_is_no_part_of_the_liquid_it_names_is_half_full) {
    SET_STAGE({"m:source", WATER(SOURCE, DRAWN_AS(LIQUID), TILES({"still.png"}))},
              {"m:flowing", WATER(FLOWING, DRAWN_AS(FLOWINGLIQUID), TILES({"still.png"}))},
              {"m:stone", TILES({"stone.png"})},
              {"m:stray", WATER(FLOWING, DRAWN_AS(FLOWINGLIQUID), SPECIAL_TILES({"top.png"}))});
    lay_stone();
    put(0, 0, 0, STONE + 1, 7);
    mesh_stage();
    assert_bounds("top.png", AT(-H, 0, -H), AT(H, 0, H));
}

TEST_SUITE(a_sea_shows_the_sides_of_each_bubble_in_it_or_beside_it,
           a_source_has_no_faces_towards_its_own_liquid_or_a_solid,
           a_level_is_a_share_of_the_liquids_range, the_surface_slopes_and_its_image_runs_downhill,
           a_diagonal_flow_carries_its_image_from_node_to_node,
           a_lone_puddle_thins_to_its_edges_and_a_fall_is_full,
           two_liquids_show_each_other_a_face_and_the_unknown_none,
           a_shape_deep_in_a_sea_is_drawn_and_so_is_the_water_round_it,
           a_sea_has_no_faces_towards_blocks_that_are_not_there,
           a_sea_is_not_read_past_the_end_of_a_block,
           a_node_that_is_no_part_of_the_liquid_it_names_is_half_full)
