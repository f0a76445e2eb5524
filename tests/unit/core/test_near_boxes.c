#include "support/stage.h"
#include "unit/suite.h"

#include <math.h>

#define H 0.5F
#define BOXES(...)                                                                                 \
    { (skink_box[]){__VA_ARGS__}, COUNT_OF(((skink_box[]){__VA_ARGS__})) }
#define BOXED(shape) DRAWN_AS(NODEBOX), .node_box = &(shape)

static const skink_box lower_half = {{-H, -H, -H}, {H, 0, H}};
static const skink_node_box slab = {SKINK_BOX_FIXED, {&lower_half, 1}};

START_TEST(a_box_shows_the_part_of_each_tile_that_a_cube_would) {
    const skink_node_box backwards = {SKINK_BOX_FIXED, BOXES({{0.25F, 0, H}, {-H, -H, 0}})};
    SET_STAGE({"m:box", SIX_TILES, BOXED(backwards)}, {"m:whole", SIX_TILES, DRAWN_AS(NODEBOX)},
              {"m:large", SIX_TILES, BOXED(slab), .visual_scale = 2});
    show_alone(1, 0);
    FIND_QUAD("top.png", {AT(-H, 0, H), 0, 0}, {AT(0.25, 0, H), 0.75F, 0},
              {AT(0.25, 0, 0), 0.75F, H}, {AT(-H, 0, 0), 0, H});
    FIND_QUAD("back.png", {AT(0.25, 0, H), 0.25F, H}, {AT(-H, 0, H), 1, H}, {AT(-H, -H, H), 1, 1},
              {AT(0.25, -H, H), 0.25F, 1});
    show_alone(2, 0);
    find_picture("front.png", AT(-H, H, -H), AT(H, H, -H), AT(-H, -H, -H));
    show_alone(3, 0);
    FIND_QUAD("front.png", {AT(-1, 0, -1), 0, H}, {AT(1, 0, -1), 1, H}, {AT(1, -1, -1), 1, 1},
              {AT(-1, -1, -1), 0, 1});
}

START_TEST(sides_without_area_are_left_out) {
    const skink_node_box odd = {SKINK_BOX_FIXED,
                                BOXES({{-H, 0, -H}, {H, 0, H}}, {{NAN, 0, 0}, {H, H, INFINITY}})};
    SET_STAGE({"m:sheet", SIX_TILES, BOXED(odd)});
    show_alone(1, 0);
    ck_assert_uint_eq(quads_showing(NULL), 2);
}

static size_t quads_of_pair(uint16_t one, uint16_t other, uint8_t other_param2) {
    empty_stage();
    put(0, 0, 0, one, 0);
    put(1, 0, 0, other, other_param2);
    mesh_stage();
    return quads_showing("box.png");
}

START_TEST(a_side_on_the_boundary_is_hidden_by_a_cube_or_an_opaque_twin) {
    const skink_node_box tall = {SKINK_BOX_FIXED, BOXES({{-H, -H, -H}, {H, 1, H}})};
    const skink_node_box deep = {SKINK_BOX_FIXED, BOXES({{-H, -0.6F, -H}, {H, 0, H}})};
    const skink_node_box short_of_it = {SKINK_BOX_FIXED, BOXES({{0, -H, -H}, {H, 0, H}})};
    SET_STAGE({"m:stone", TILES({"stone.png"})},
              {"m:slab", TILES({"box.png"}), BOXED(slab), PARAM2(FACEDIR)},
              {"m:clear", TILES({"box.png"}), BOXED(slab), .alpha_mode = SKINK_ALPHA_CLIP},
              {"m:tall", TILES({"box.png"}), BOXED(tall)},
              {"m:step", TILES({"box.png"}), BOXED(short_of_it)},
              {"m:deep", TILES({"box.png"}), BOXED(deep)});
    ck_assert_uint_eq(quads_of_pair(2, 1, 0), 5);
    ck_assert_uint_eq(quads_of_pair(2, 2, 0), 10);
    ck_assert_uint_eq(quads_of_pair(2, 2, 20), 12);
    ck_assert_uint_eq(quads_of_pair(3, 3, 0), 12);
    ck_assert_uint_eq(quads_of_pair(4, 1, 0), 6);
    ck_assert_uint_eq(quads_of_pair(5, 5, 0), 12);
    ck_assert_uint_eq(quads_of_pair(6, 1, 0), 6);
}

START_TEST(a_leveled_box_rises_by_64ths) {
    const skink_node_box snow = {SKINK_BOX_LEVELED, {&lower_half, 1}};
    SET_STAGE({"m:snow", TILES({"box.png"}), BOXED(snow), PARAM2(LEVELED), .leveled = 8},
              {"m:capped", TILES({"box.png"}), BOXED(snow), .leveled = 48, .leveled_max = 16});
    show_alone(1, 128 + 48);
    assert_bounds(NULL, AT(-H, -H, -H), AT(H, 0.25, H));
    show_alone(1, 1);
    assert_bounds(NULL, AT(-H, -H, -H), AT(H, 1 / 64.0 - H, H));
    show_alone(1, 0);
    assert_bounds(NULL, AT(-H, -H, -H), AT(H, -0.375, H));
    show_alone(2, 60);
    assert_bounds(NULL, AT(-H, -H, -H), AT(H, -0.25, H));
}

START_TEST(of_two_leveled_boxes_only_the_lower_has_its_side_covered) {
    const skink_node_box snow = {SKINK_BOX_LEVELED, {&lower_half, 1}};
    SET_STAGE({"m:snow", SIX_TILES, BOXED(snow), PARAM2(LEVELED)});
    put(0, 0, 0, 1, 8);
    put(1, 0, 0, 1, 9);
    mesh_stage();
    ck_assert_uint_eq(quads_showing("right.png"), 1);
    ck_assert_uint_eq(quads_showing("left.png"), 2);
}

START_TEST(a_wallmounted_box_goes_to_each_of_eight_places) {
    const skink_node_box sign = {SKINK_BOX_WALLMOUNTED,
                                 .wall_top = &(skink_box){{0.1F, 0.4F, 0.2F}, {0.3F, H, H}},
                                 .wall_bottom = &(skink_box){{0.1F, -H, 0.2F}, {0.3F, -0.4F, H}},
                                 .wall_side = &(skink_box){{-H, 0, 0.1F}, {-0.4F, 0.2F, 0.3F}}};
    const skink_node_box plates = {SKINK_BOX_WALLMOUNTED};
    SET_STAGE({"m:sign", SIX_TILES, BOXED(sign), PARAM2(WALLMOUNTED)},
              {"m:plate", SIX_TILES, BOXED(plates), PARAM2(WALLMOUNTED)});
    const vec3 bounds[WALL_COUNT][2] = {
        {AT(0.1, 0.4, 0.2), AT(0.3, H, H)},   {AT(0.1, -H, 0.2), AT(0.3, -0.4, H)},
        {AT(0.4, 0, -0.3), AT(H, 0.2, -0.1)}, {AT(-H, 0, 0.1), AT(-0.4, 0.2, 0.3)},
        {AT(0.1, 0, 0.4), AT(0.3, 0.2, H)},   {AT(-0.3, 0, -H), AT(-0.1, 0.2, -0.4)},
        {AT(-H, 0.4, 0.1), AT(-0.2, H, 0.3)}, {AT(0.2, -H, -0.3), AT(H, -0.4, -0.1)}};
    for (unsigned side = 0; side < WALL_COUNT; side++) {
        show_alone(1, (uint8_t)side);
        assert_bounds(NULL, bounds[side][0], bounds[side][1]);
    }
    show_alone(2, WALL_BACK);
    assert_bounds("top.png", AT(-H, -H, 0.4375), AT(H, H, 0.4375));
}

enum {
    WIRE = 1,
    SHY_WIRE,
    STONE,
    FURNACE,
    WOOD,
    LEVER,
    SOCKET,
};

// Each list's box reaches a height of its own, and an arm reaches towards +X.
static void set_wiring_stage(void) {
    skink_node_box wire = {SKINK_BOX_CONNECTED,
                           BOXES({{-0.1F, -0.1F, -0.1F}, {0.1F, 0.1F, 0.1F}}),
                           .connect[SKINK_FACE_RIGHT] = BOXES({{0, 0, 0}, {0.4F, 0.1F, 0.1F}}),
                           .disconnect[SKINK_FACE_TOP] = BOXES({{0, 0, 0}, {0.1F, 0.2F, 0.1F}}),
                           .disconnected = BOXES({{0, 0, 0}, {0.1F, 0.4F, 0.1F}}),
                           .disconnected_sides = BOXES({{0, 0, 0}, {0.1F, 0.3F, 0.1F}})};
    const char *const targets[] = {"group:wire", "group:grey", "m:furnace", "group:hard,wood"};
    SET_STAGE(
        {"m:wire", TILES({"wire.png"}), BOXED(wire), GROUPS({"wire", 1}), .connects_to = targets,
         .connects_to_count = 4},
        {"m:shy", TILES({"other.png"}), BOXED(wire), GROUPS({"wire", 1})},
        {"m:stone", TILES({"other.png"}), GROUPS({"hard", 1}, {"grey", 2})},
        {"m:furnace", TILES({"other.png"}), PARAM2(FACEDIR), .connect_sides = 1 << SKINK_FACE_BACK},
        {"m:wood", TILES({"other.png"}), GROUPS({"hard", 1}, {"grey", 0}, {"wood", 1})},
        {"m:lever", TILES({"other.png"}), GROUPS({"wire", 1}), PARAM2(4DIR),
         .connect_sides = 1 << SKINK_FACE_BACK},
        {"m:socket", TILES({"other.png"}), GROUPS({"wire", 1}),
         .connect_sides = 1 << SKINK_FACE_LEFT});
}

static void assert_wire_reaches(uint16_t neighbour, uint8_t param2, double x, double y) {
    put(8, 0, 0, neighbour, param2); // in the next block
    mesh_stage();
    assert_bounds("wire.png", AT(6.9, -0.1, -0.1), AT(7 + x, y, 0.1));
}

START_TEST(a_connected_box_reaches_for_those_that_will_have_it) {
    set_wiring_stage();
    put(7, 0, 0, WIRE, 0);
    assert_wire_reaches(0, 0, 0.1, 0.4);
    assert_wire_reaches(WIRE, 0, 0.4, 0.2);
    assert_wire_reaches(SHY_WIRE, 0, 0.1, 0.4);
    assert_wire_reaches(STONE, 0, 0.4, 0.2);
    assert_wire_reaches(WOOD, 0, 0.1, 0.4);
    assert_wire_reaches(FURNACE, 0, 0.1, 0.4);
    assert_wire_reaches(FURNACE, 3, 0.4, 0.2); // its back is to -X
    assert_wire_reaches(LEVER, 0, 0.1, 0.4);
    assert_wire_reaches(LEVER, 3, 0.4, 0.2);
    assert_wire_reaches(SOCKET, 3, 0.4, 0.2); // which param2 does not turn
    put(7, 1, 0, STONE, 0);
    assert_wire_reaches(0, 0, 0.1, 0.3);
    assert_wire_reaches(STONE, 0, 0.4, 0.1);
}

START_TEST(a_fence_has_two_bars_to_each_next_post) {
    SET_STAGE({"m:fence", TILES({"oak.png"}), DRAWN_AS(FENCELIKE)},
              {"m:other", TILES({"ash.png"}), DRAWN_AS(FENCELIKE)});
    show_alone(1, 0);
    FIND_QUAD("oak.png", {AT(0.125, H, -0.125), 1, 0}, {AT(0.125, H, 0.125), 1, 0.25F},
              {AT(0.125, -H, 0.125), 0, 0.25F}, {AT(0.125, -H, -0.125), 0, 0});
    put(1, 0, 0, 2, 0);
    put(0, 0, 1, 2, 0);
    mesh_stage();
    ck_assert_uint_eq(quads_showing("oak.png"), 5 * 6);
    ck_assert_uint_eq(quads_showing("ash.png"), 2 * 6);
    assert_bounds("oak.png", AT(-0.125, -H, -0.125), AT(0.875, H, 0.875));
    FIND_QUAD("oak.png", {AT(0.125, 0.3125, -0.0625), 0, 0.875F},
              {AT(0.875, 0.3125, -0.0625), 1, 0.875F}, {AT(0.875, 0.1875, -0.0625), 1, 1},
              {AT(0.125, 0.1875, -0.0625), 0, 1});
}

START_TEST(a_model_is_scaled_turned_and_tiled_by_part) {
    SET_STAGE(
        {"m:a", SIX_TILES, DRAWN_AS(MESH), .mesh = "wedge", PARAM2(DEGROTATE), .visual_scale = 2},
        {"m:b", SIX_TILES, OVERLAYS({"holes.png"}, {""}), DRAWN_AS(MESH), .mesh = "wedge",
         PARAM2(COLORDEGROTATE)});
    show_alone(1, 0);
    sighting corner = find_vertex("top.png", (seen_vertex){AT(1, 0, H), 1, 1});
    ck_assert(is_near(vec3_from(&corner.surface->normals[3 * corner.vertex]), AT(0, 0, -1)));
    find_vertex("bottom.png", (seen_vertex){AT(0, 1, 1), 1, 0});
    show_alone(1, 60); // a right angle, from +X towards +Z
    find_vertex("top.png", (seen_vertex){AT(-H, 0, 1), 1, 1});
    show_alone(2, 0xE0 + 12);
    find_vertex("top.png", (seen_vertex){AT(-H, 0, -0.25), 1, 1});
    find_vertex("holes.png", (seen_vertex){AT(-H, 0, -0.25), 1, 1});
    ck_assert_uint_eq(vertices_showing(NULL), 9);
}

// Luanti's level of a source is 8, and that of a flowing liquid the low three bits of param2.
START_TEST(a_leveled_box_of_liquid_has_the_liquids_level) {
    const skink_node_box puddle = {SKINK_BOX_LEVELED, {&lower_half, 1}};
    SET_STAGE({"m:source", TILES({"box.png"}), BOXED(puddle), .liquid_type = SKINK_LIQUID_SOURCE},
              {"m:flow", TILES({"box.png"}), BOXED(puddle), .liquid_type = SKINK_LIQUID_FLOWING},
              {"m:like_one", TILES({"box.png"}), BOXED(puddle), PARAM2(FLOWINGLIQUID)});
    for (uint16_t content = 1; content <= 3; content++) {
        show_alone(content, 8 + 4);
        assert_bounds(NULL, AT(-H, -H, -H), AT(H, (content == 1 ? 8 : 4) / 64.0 - H, H));
    }
}

START_TEST(boxes_that_are_turned_differently_hide_nothing_of_each_other) {
    SET_STAGE({"m:slab", TILES({"box.png"}), BOXED(slab), PARAM2(4DIR)},
              {"m:wall", TILES({"box.png"}), DRAWN_AS(NODEBOX), PARAM2(WALLMOUNTED)},
              {"m:dyed", TILES({"box.png"}), BOXED(slab), PARAM2(COLOR)});
    for (uint16_t content = 1; content <= 3; content++) {
        empty_stage();
        put(0, 0, 0, content, 0);
        put(1, 0, 0, content, 1);
        mesh_stage();
        ck_assert_uint_eq(quads_showing("box.png"), content == 3 ? 10 : 12);
    }
}

TEST_SUITE(a_box_shows_the_part_of_each_tile_that_a_cube_would, sides_without_area_are_left_out,
           a_side_on_the_boundary_is_hidden_by_a_cube_or_an_opaque_twin,
           a_leveled_box_rises_by_64ths, of_two_leveled_boxes_only_the_lower_has_its_side_covered,
           a_wallmounted_box_goes_to_each_of_eight_places,
           a_connected_box_reaches_for_those_that_will_have_it,
           a_fence_has_two_bars_to_each_next_post, a_model_is_scaled_turned_and_tiled_by_part,
           a_leveled_box_of_liquid_has_the_liquids_level,
           boxes_that_are_turned_differently_hide_nothing_of_each_other)
