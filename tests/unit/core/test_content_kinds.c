// What content makes of a definition's names, numbers and boxes.
#include "content/content.h"
#include "support/made_game.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <limits.h>
#include <stdio.h>

static made_game game;

static node_kind kind_from(skink_node node) {
    node_kind kind;
    ck_assert_int_eq(skink_kind_init(&node, false, &kind, NULL), SKINK_OK);
    return kind;
}

START_TEST(only_some_drawtypes_take_a_scale_and_only_a_sound_one) {
    const uint32_t scaled =
        SKINK_DRAW_BIT(SKINK_DRAW_PLANTLIKE) | SKINK_DRAW_BIT(SKINK_DRAW_SIGNLIKE) |
        SKINK_DRAW_BIT(SKINK_DRAW_TORCHLIKE) | SKINK_DRAW_BIT(SKINK_DRAW_FIRELIKE) |
        SKINK_DRAW_BIT(SKINK_DRAW_MESH) | SKINK_DRAW_BIT(SKINK_DRAW_NODEBOX) |
        SKINK_DRAW_BIT(SKINK_DRAW_ALLFACES);
    for (skink_drawtype type = 0; type < SKINK_DRAW_COUNT; type++) {
        ck_assert_float_eq(
            kind_from((skink_node){.drawtype = type, .visual_scale = 0.5F}).visual_scale,
            scaled & SKINK_DRAW_BIT(type) ? 0.5F : 1);
    }
    const float unsound[] = {0, -2, NAN, 32769};
    for (size_t i = 0; i < COUNT_OF(unsound); i++) {
        ck_assert_float_eq(
            kind_from((skink_node){DRAWN_AS(MESH), .visual_scale = unsound[i]}).visual_scale, 1);
    }
}

START_TEST(a_liquid_names_the_first_node_of_a_name_and_none_with_an_empty_one) {
    const skink_node nodes[] = {{"", .liquid_source = ""},
                                {"m:water", .liquid_source = "m:water", .liquid_flowing = "m:flow"},
                                {"m:water", .liquid_source = "m:gone"},
                                {"m:flow"}};
    make_game((skink_content_desc){NODES(nodes)}, &game);
    const node_kind *kinds = game.content->kinds;
    ck_assert(kinds[0].liquid_source == NO_KIND && kinds[0].liquid_flowing == NO_KIND);
    ck_assert(kinds[1].liquid_source == 1 && kinds[1].liquid_flowing == 3);
    ck_assert(kinds[2].liquid_source == NO_KIND);
    free_game(&game);
}

static void assert_box(const skink_box *box, skink_box expected) {
    ck_assert_mem_eq(box, &expected, sizeof expected);
}

START_TEST(a_wallmounted_box_defaults_to_plates_a_sixteenth_thick) {
    const skink_node nodes[] = {{"m:a", TILES({"a.png"}), DRAWN_AS(NODEBOX),
                                 .node_box = &(skink_node_box){SKINK_BOX_WALLMOUNTED}}};
    make_game((skink_content_desc){NODES(nodes)}, &game);
    const skink_node_box *shape = &game.content->kinds->boxes->shape;
    const float face = 0.5F - 1 / 16.0F;
    assert_box(shape->wall_top, (skink_box){{-0.5F, face, -0.5F}, {0.5F, 0.5F, 0.5F}});
    assert_box(shape->wall_bottom, (skink_box){{-0.5F, -0.5F, -0.5F}, {0.5F, -face, 0.5F}});
    assert_box(shape->wall_side, (skink_box){{-0.5F, -0.5F, -0.5F}, {-face, 0.5F, 0.5F}});
    free_game(&game);
}

START_TEST(every_box_is_copied_in_order_and_one_out_of_reach_becomes_a_point) {
    skink_box boxes[7];
    for (int i = 0; i < 7; i++) {
        boxes[i] = (skink_box){{4, 2, 6}, {1, 5, 3}};
        if (i > 0) {
            (i % 2 ? boxes[i].min : boxes[i].max)[i % 3] = 32769;
        }
    }
    const skink_box_list list = {boxes, 7};
    skink_node_box given = {SKINK_BOX_CONNECTED, list, .disconnected = list,
                            .disconnected_sides = list};
    for (int face = 0; face < SKINK_FACE_COUNT; face++) {
        given.connect[face] = given.disconnect[face] = list;
    }
    const skink_node nodes[] = {{"m:a", TILES({"a.png"}), DRAWN_AS(NODEBOX), .node_box = &given}};
    make_game((skink_content_desc){NODES(nodes)}, &game);
    const skink_node_box *shape = &game.content->kinds->boxes->shape;
    for (int face = 0; face < SKINK_FACE_COUNT; face++) {
        const skink_box_list lists[] = {shape->fixed, shape->disconnected,
                                        shape->disconnected_sides, shape->connect[face],
                                        shape->disconnect[face]};
        for (size_t i = 0; i < COUNT_OF(lists); i++) {
            assert_box(lists[i].items, (skink_box){{1, 2, 3}, {4, 5, 6}});
            assert_box(&lists[i].items[1 + face], (skink_box){0});
        }
    }
    free_game(&game);
}

START_TEST(a_node_connects_to_its_names_and_to_the_members_of_its_groups) {
    enum {
        COUNT = 21
    };
    static const char *const targets[] = {"m:0", "group:wall", "m:17", "group:none", "m:gone"};
    char names[COUNT][16];
    skink_group groups[COUNT][2];
    skink_node nodes[COUNT];
    for (int i = 0; i < COUNT; i++) {
        (void)snprintf(names[i], sizeof names[i], "m:%d", i);
        groups[i][i % 2] = (skink_group){"wall", i % 3 == 1};
        groups[i][1 - i % 2] = (skink_group){"m:0", 1};
        nodes[i] = (skink_node){names[i], .groups = groups[i], .group_count = 2, DRAWN_AS(AIRLIKE)};
    }
    nodes[0] =
        (skink_node){"m:0", DRAWN_AS(NODEBOX), .node_box = &(skink_node_box){SKINK_BOX_CONNECTED},
                     .connects_to = targets, .connects_to_count = COUNT_OF(targets)};
    make_game((skink_content_desc){NODES(nodes)}, &game);
    for (int i = 0; i < COUNT; i++) {
        bool connects = game.content->kinds->connects_to[i / CHAR_BIT] >> i % CHAR_BIT & 1;
        ck_assert_msg(connects == (i == 0 || i == 17 || i % 3 == 1), "node %d", i);
    }
    free_game(&game);
}

// Luanti's steps are of 1.5 degrees, or with a colour in the top three bits, of 15.
START_TEST(a_degrotation_wraps_at_a_whole_turn) {
    for (int param2 = 0; param2 < 256; param2++) {
        ck_assert(skink_degrotation(TURNING_DEGROTATE, param2) == fmod(param2 * 1.5, 360));
        ck_assert(skink_degrotation(TURNING_COARSE_DEGROTATE, param2) == (param2 & 31) * 15 % 360);
        ck_assert(skink_degrotation(TURNING_FACEDIR, param2) == 0);
    }
}

START_TEST(air_and_unknown_map_are_told_by_name_and_never_drawn) {
    ck_assert_int_eq(kind_from((skink_node){"air"}).drawtype, SKINK_DRAW_AIRLIKE);
    ck_assert_int_eq(kind_from((skink_node){"ignore"}).drawtype, SKINK_DRAW_AIRLIKE);
}

START_TEST(only_a_node_box_of_the_connected_type_connects) {
    const skink_node_box connected = {SKINK_BOX_CONNECTED};
    ck_assert(kind_from((skink_node){DRAWN_AS(NODEBOX), .node_box = &connected}).is_connected);
    ck_assert(!kind_from((skink_node){DRAWN_AS(MESH), .node_box = &connected}).is_connected);
    ck_assert(!kind_from((skink_node){DRAWN_AS(NODEBOX)}).is_connected);
}

START_TEST(leaves_are_no_solid_to_light_and_an_unknown_node_is_a_solid_cube) {
    const skink_node nodes[] = {{"m:leaves", TILES({"a.png"}), DRAWN_AS(ALLFACES_OPTIONAL),
                                 .paramtype = SKINK_PARAM_LIGHT}};
    make_game((skink_content_desc){NODES(nodes), .needed = &nodes->name, .needed_count = 1}, &game);
    ck_assert_str_eq(game.warnings, "");
    ck_assert(!skink_content_light_table(game.content).items->solid);
    ck_assert(kind_of(game.content, 1)->is_solid && kind_of(game.content, 1)->is_prepared);
    free_game(&game);
}

START_TEST(a_tile_aligned_to_the_world_spans_one_node_by_default) {
    const skink_node nodes[] = {{"m:a", TILES({"a.png", .align_style = SKINK_ALIGN_WORLD})}};
    make_game((skink_content_desc){NODES(nodes)}, &game);
    ck_assert_uint_eq(game.content->kinds->tiles->world_span, 1);
    free_game(&game);
}

static void build_a_plain_box(const skink_host *host) {
    const skink_node nodes[] = {{"m:box", TILES({"[fill:1x1:tan^[nonsense"}), DRAWN_AS(NODEBOX)}};
    skink_content_desc desc = {NODES(nodes)};
    furnish_game(host, &desc, &game);
    SWEPT_INTO(&game.content, skink_content_create, host, &desc);
    SWEPT(skink_content_build, game.content, 0);
    if (sweep_goes_on()) {
        SWEEP_RECORD(*game.content->kinds->boxes->shape.wall_top);
        sweep_record_text(game.warnings);
    }
    free_game(&game);
}

START_TEST(a_box_that_connects_to_nothing_survives_each_refusal) {
    sweep_allocations(build_a_plain_box);
}

TEST_SUITE(only_some_drawtypes_take_a_scale_and_only_a_sound_one,
           a_liquid_names_the_first_node_of_a_name_and_none_with_an_empty_one,
           a_wallmounted_box_defaults_to_plates_a_sixteenth_thick,
           every_box_is_copied_in_order_and_one_out_of_reach_becomes_a_point,
           a_node_connects_to_its_names_and_to_the_members_of_its_groups,
           a_degrotation_wraps_at_a_whole_turn,
           air_and_unknown_map_are_told_by_name_and_never_drawn,
           only_a_node_box_of_the_connected_type_connects,
           leaves_are_no_solid_to_light_and_an_unknown_node_is_a_solid_cube,
           a_tile_aligned_to_the_world_spans_one_node_by_default,
           a_box_that_connects_to_nothing_survives_each_refusal)
