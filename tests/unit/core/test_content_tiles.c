// Which tiles a node shows, and with what materials.
#include "support/made_images.h"
#include "support/stage.h"
#include "unit/suite.h"

#include <string.h>

static made_game game;

static void make_node(skink_node node) {
    free_game(&game);
    make_game((skink_content_desc){&node, 1}, &game);
}

static skink_side side_of(uint16_t content, uint8_t param2, skink_face face) {
    skink_side side;
    ck_assert(skink_content_side(game.content, (skink_voxel){content, 0, param2}, face,
                                 SKINK_TILES_BASE, &side));
    return side;
}

static const char *tile_on(skink_face face) {
    return skink_content_layer_source(game.content, side_of(0, 0, face).layer)->expression;
}

static size_t layer_count(void) {
    size_t count = 0;
    skink_content_layers(game.content, &count);
    return count;
}

START_TEST(a_drawtype_loads_the_tiles_that_it_shows_and_repeats_the_first) {
    static const struct {
        skink_drawtype drawtype;
        size_t shown;
    } cases[] = {
        {SKINK_DRAW_GLASSLIKE, 1}, {SKINK_DRAW_SIGNLIKE, 1}, {SKINK_DRAW_PLANTLIKE, 1},
        {SKINK_DRAW_FENCELIKE, 1}, {SKINK_DRAW_FIRELIKE, 1}, {SKINK_DRAW_TORCHLIKE, 3},
        {SKINK_DRAW_RAILLIKE, 4},  {SKINK_DRAW_NORMAL, 6},   {SKINK_DRAW_GLASSLIKE_FRAMED, 6}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const skink_node node = {"m:a", SIX_TILES, SPECIAL_TILES({"special.png"}),
                                 .drawtype = cases[i].drawtype};
        make_node(node);
        ck_assert_uint_eq(layer_count(), 1 + cases[i].shown);
        for (skink_face face = 0; face < SKINK_FACE_COUNT; face++) {
            ck_assert_str_eq(tile_on(face),
                             node.tiles->items[face < cases[i].shown ? face : 0].name);
        }
    }
}

START_TEST(only_framed_glass_is_a_tank) {
    skink_node node = {"m:a", TILES({"a.png"}), SPECIAL_TILES({"b.png"}),
                       PARAM2(GLASSLIKELIQUIDLEVEL)};
    make_node(node);
    ck_assert_uint_eq(layer_count(), 1 + 1);
    node.drawtype = SKINK_DRAW_GLASSLIKE_FRAMED;
    make_node(node);
    ck_assert_uint_eq(layer_count(), 1 + 2);
}

START_TEST(a_flowing_liquid_shows_its_special_tiles_without_overlays) {
    make_node((skink_node){"m:a", DRAWN_AS(FLOWINGLIQUID), TILES({"a.png"}), OVERLAYS({"b.png"}),
                           SPECIAL_TILES({"level.png"}, {"falling.png"})});
    ck_assert_uint_eq(layer_count(), 1 + 2);
    for (skink_face face = 0; face < SKINK_FACE_COUNT; face++) {
        ck_assert_str_eq(tile_on(face), face <= SKINK_FACE_BOTTOM ? "level.png" : "falling.png");
    }
}

START_TEST(leaves_and_plants_wave_their_own_way_whatever_the_value) {
    for (uint8_t waving = 0; waving <= (uint8_t)SKINK_WAVE_COUNT; waving++) {
        const skink_node nodes[] = {
            {"m:a", TILES({"a.png"}), DRAWN_AS(ALLFACES_OPTIONAL), .waving = waving},
            {"m:b", TILES({"a.png"}), DRAWN_AS(PLANTLIKE), .waving = waving},
            {"m:c", TILES({"a.png"}), DRAWN_AS(NODEBOX), .waving = waving}};
        make_game((skink_content_desc){NODES(nodes)}, &game);
        ck_assert_int_eq(side_of(0, 0, 0).material.wave, waving ? SKINK_WAVE_LEAVES : 0);
        ck_assert_int_eq(side_of(1, 0, 0).material.wave, waving ? SKINK_WAVE_PLANT : 0);
        ck_assert_int_eq(side_of(2, 0, 0).material.wave, waving % SKINK_WAVE_COUNT);
        free_game(&game);
    }
}

START_TEST(a_rooted_plant_sways_but_never_sinks) {
    for (uint8_t waving = SKINK_WAVE_PLANT; waving <= (uint8_t)SKINK_WAVE_LIQUID; waving++) {
        SET_STAGE({"m:kelp", TILES({"sand.png"}), SPECIAL_TILES({"kelp.png"}),
                   DRAWN_AS(PLANTLIKE_ROOTED), .waving = waving});
        show_alone(1, 0);
        ck_assert_int_eq(first_showing("kelp.png").material->wave, waving % SKINK_WAVE_LIQUID);
    }
}

// Rows of one texel each, of the given alphas.
#define CLEAR "#00000000"
#define VEILED "#00000080"
#define SOLID "#000000FF"
#define ROWS(a, b, c) "[fill:1x3:" CLEAR "^[fill:1x1:0,0:" a "^[fill:1x1:0,1:" b "^[fill:1x1:0,2:" c

START_TEST(a_blended_tile_is_glass_unless_it_is_blank_or_a_picture_with_holes) {
    static const struct {
        const char *name;
        skink_drawtype drawtype;
        skink_route route;
        skink_tile tile;
    } cases[] = {
        {"m:a", SKINK_DRAW_MESH, SKINK_ROUTE_CUTOUT, {ROWS(CLEAR, CLEAR, CLEAR)}},
        {"m:ice", SKINK_DRAW_NODEBOX, SKINK_ROUTE_CUTOUT, {ROWS(CLEAR, CLEAR, CLEAR)}},
        {"m:glass", SKINK_DRAW_MESH, SKINK_ROUTE_DOUBLE_SIDED, {ROWS(CLEAR, CLEAR, CLEAR), true}},
        {"m:glass",
         SKINK_DRAW_MESH,
         SKINK_ROUTE_STAINED_GLASS,
         {ROWS(CLEAR, CLEAR, VEILED), .animation = {SKINK_ANIMATION_VERTICAL_FRAMES, 1, 1, 1}}},
        {"m:a", SKINK_DRAW_MESH, SKINK_ROUTE_CUTOUT, {ROWS(CLEAR, SOLID, SOLID)}},
        {"m:a", SKINK_DRAW_MESH, SKINK_ROUTE_DOUBLE_SIDED, {ROWS(CLEAR, SOLID, SOLID), true}},
        {"m:a", SKINK_DRAW_MESH, SKINK_ROUTE_STAINED_GLASS, {ROWS(VEILED, SOLID, CLEAR)}},
        {"m:a", SKINK_DRAW_MESH, SKINK_ROUTE_STAINED_GLASS, {ROWS(CLEAR, SOLID, "#00000001")}},
        {"m:glass", SKINK_DRAW_MESH, SKINK_ROUTE_STAINED_GLASS, {ROWS(CLEAR, SOLID, SOLID)}},
        {"m:glass", SKINK_DRAW_MESH, SKINK_ROUTE_STAINED_GLASS, {ROWS(CLEAR, SOLID, SOLID), true}},
        {"m:ice", SKINK_DRAW_NODEBOX, SKINK_ROUTE_ICE, {ROWS(CLEAR, SOLID, SOLID)}},
        {"m:a", SKINK_DRAW_GLASSLIKE, SKINK_ROUTE_STAINED_GLASS, {ROWS(CLEAR, SOLID, SOLID)}},
        {"m:a",
         SKINK_DRAW_GLASSLIKE_FRAMED,
         SKINK_ROUTE_STAINED_GLASS,
         {ROWS(CLEAR, SOLID, SOLID)}},
        {"m:a",
         SKINK_DRAW_GLASSLIKE_FRAMED_OPTIONAL,
         SKINK_ROUTE_STAINED_GLASS,
         {ROWS(CLEAR, SOLID, SOLID)}},
        {"m:a", SKINK_DRAW_PLANTLIKE, SKINK_ROUTE_CUTOUT, {ROWS(CLEAR, CLEAR, SOLID)}},
        {"m:a", SKINK_DRAW_PLANTLIKE, SKINK_ROUTE_STAINED_GLASS, {ROWS(CLEAR, VEILED, SOLID)}},
        {"m:a", SKINK_DRAW_PLANTLIKE, SKINK_ROUTE_STAINED_GLASS, {ROWS(VEILED, SOLID, SOLID)}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        make_node((skink_node){cases[i].name, TILES(cases[i].tile), .drawtype = cases[i].drawtype,
                               .alpha_mode = SKINK_ALPHA_BLEND});
        skink_route route = side_of(0, 0, SKINK_FACE_TOP).material.route;
        ck_assert_msg(route == cases[i].route, "case %zu is %s", i, skink_route_name(route));
    }
}

START_TEST(the_placeholder_is_a_flat_magenta_checkerboard) {
    make_node((skink_node){"m:bare"});
    size_t count = 0;
    const skink_layer *layer = skink_content_layers(game.content, &count);
    const skink_image *albedo = layer->mips[SKINK_IMAGE_ALBEDO];
    ck_assert(count == 1 && albedo->width == 16 && albedo->height == 16);
    ck_assert_int_eq(layer->normal_origin, SKINK_ORIGIN_NEUTRAL);
    for (uint32_t i = 0; i < 16 * 16; i++) {
        uint8_t level = (i % 16 ^ i / 16) & 4 ? 32 : 255;
        ck_assert_mem_eq(texel_of(albedo, i % 16, i / 16), TEXEL(level, 0, level, 255), 4);
    }
}

START_TEST(a_node_without_tiles_or_a_definition_shows_the_placeholder_untinted) {
    make_node((skink_node){"m:bare", DRAWN_AS(PLANTLIKE), .color = {true, {1, 2, 3}}});
    for (uint16_t node = 0; node < 2; node++) {
        for (skink_face face = 0; face < SKINK_FACE_COUNT; face++) {
            skink_side side = side_of(node, 0, face);
            ck_assert(side.layer == 0 && side.material.route == SKINK_ROUTE_OPAQUE);
            ck_assert(side.material.double_sided == (node == 0) && !side.material.owns_light);
            ck_assert_mem_eq(side.tint, TEXEL(255, 255, 255, 255), 4);
            ck_assert(!skink_content_side(game.content, (skink_voxel){node}, face,
                                          SKINK_TILES_OVERLAY, &side));
        }
    }
    skink_side side = {.layer = 1};
    ck_assert(!skink_content_side(game.content, (skink_voxel){0}, SKINK_FACE_COUNT, 0, &side));
    ck_assert(side.layer == 0 && side.material.array == 0);
}

START_TEST(a_tint_is_opaque_and_the_faintest_light_is_its_nodes_own) {
    const skink_tint tint = {true, {1, 2, 3, 4}};
    make_node((skink_node){"m:a", TILES({"a.png", .color = {true, {5, 6, 7, 8}}}, {"a.png"}),
                           .color = tint, .light_source = 1});
    ck_assert_mem_eq(side_of(0, 0, SKINK_FACE_TOP).tint, TEXEL(5, 6, 7, 255), 4);
    ck_assert_mem_eq(side_of(0, 0, SKINK_FACE_LEFT).tint, TEXEL(1, 2, 3, 255), 4);
    ck_assert(side_of(0, 0, SKINK_FACE_TOP).material.owns_light);
}

// Three pixels get 85 values each, which leaves the last one white.
START_TEST(a_palette_serves_only_a_param2_of_colour) {
    for (skink_paramtype2 type = 0; type < SKINK_PARAM2_COUNT; type++) {
        make_node(
            (skink_node){"m:a", TILES({"a.png"}), .paramtype2 = type, .palette = "palette.png"});
        bool is_colour = type == SKINK_PARAM2_COLOR || type == SKINK_PARAM2_COLORFACEDIR ||
                         type == SKINK_PARAM2_COLORWALLMOUNTED || type == SKINK_PARAM2_COLOR4DIR ||
                         type == SKINK_PARAM2_COLORDEGROTATE;
        static const uint8_t values[] = {0, 84, 85, 254, 255};
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            uint8_t expected[] = {255, 255, 255, 255};
            for (int channel = 0; is_colour && values[i] < 255 && channel < 3; channel++) {
                expected[channel] = channel == values[i] / 85 ? 255 : 0;
            }
            ck_assert_mem_eq(side_of(0, values[i], SKINK_FACE_TOP).tint, expected, 4);
        }
    }
}

START_TEST(each_portal_layer_has_a_material_and_no_array) {
#define PORTAL_NODE(...)                                                                           \
    { "m:portal", TILES(__VA_ARGS__), .light_source = 9, .passable = true }
    const skink_node nodes[] = {PORTAL_NODE({"a.png"}, {"big.png"}),
                                PORTAL_NODE({"big.png"}, {"c.png"}),
                                {"m:stone", TILES({"big_stone.png"})}};
    make_game((skink_content_desc){NODES(nodes)}, &game);
    for (uint16_t i = 0; i < 4; i++) {
        skink_side side = side_of(i / 2, 0, i % 2);
        ck_assert(side.material.route == SKINK_ROUTE_PORTAL && side.material.array == 0);
        ck_assert_uint_eq(side.material.portal_layer, side.layer);
    }
    skink_material stone = side_of(2, 0, 0).material;
    ck_assert(stone.array == 1 && stone.portal_layer == 0);
    free_game(&game);
}

START_TEST(a_tile_that_does_not_repeat_is_never_shifted) {
    for (int clamps = 0; clamps < 4; clamps++) {
        make_node((skink_node){"m:sand", GROUPS({"sand", 1}), .footstep = "default_sand_footstep",
                               TILES({"sand.png", false, clamps & 1, clamps & 2})});
        size_t count = 0;
        ck_assert(skink_content_layers(game.content, &count)[1].takes_detail == (clamps == 0));
    }
}

START_TEST(a_special_tile_is_routed_by_its_own_culling) {
    SET_STAGE({"m:kelp", TILES({"sand.png"}), SPECIAL_TILES({"holes.png", .double_sided = true}),
               DRAWN_AS(PLANTLIKE_ROOTED)});
    show_alone(1, 0);
    ck_assert_int_eq(first_showing("holes.png").material->route, SKINK_ROUTE_DOUBLE_SIDED);
}

START_TEST(one_clear_frame_gives_alpha_to_every_frame) {
    make_node(
        (skink_node){"m:a", TILES({ROWS(SOLID, SOLID, CLEAR),
                                   .animation = {SKINK_ANIMATION_VERTICAL_FRAMES, 1, 1, 1}})});
    size_t count = 0;
    const skink_layer *layers = skink_content_layers(game.content, &count);
    ck_assert(count == 1 + 3 && layers[1].has_alpha && layers[2].has_alpha && layers[3].has_alpha);
}

START_TEST(a_tile_with_a_mistake_shows_what_luanti_draws_of_it) {
    make_node((skink_node){"m:a", TILES({"[fill:1x1:tan^[nonsense"})});
    size_t count = 0;
    const skink_layer *layers = skink_content_layers(game.content, &count);
    ck_assert_uint_eq(count, 1 + 1);
    ck_assert_mem_eq(layers[1].mips[SKINK_IMAGE_ALBEDO][0].rgba, TEXEL(210, 180, 140, 255), 4);
}

START_TEST(an_unnamed_palette_or_model_is_not_asked_for) {
    make_node((skink_node){"m:a", TILES({"a.png"}), PARAM2(COLOR), DRAWN_AS(MESH)});
    ck_assert_uint_eq(game.models_asked_for, 0);
    ck_assert_str_eq(game.warnings, "2 missing model \n");
    ck_assert_mem_eq(side_of(0, 0, SKINK_FACE_TOP).tint, TEXEL(255, 255, 255, 255), 4);
}

TEST_SUITE(a_drawtype_loads_the_tiles_that_it_shows_and_repeats_the_first,
           only_framed_glass_is_a_tank, a_flowing_liquid_shows_its_special_tiles_without_overlays,
           leaves_and_plants_wave_their_own_way_whatever_the_value,
           a_rooted_plant_sways_but_never_sinks,
           a_blended_tile_is_glass_unless_it_is_blank_or_a_picture_with_holes,
           the_placeholder_is_a_flat_magenta_checkerboard,
           a_node_without_tiles_or_a_definition_shows_the_placeholder_untinted,
           a_tint_is_opaque_and_the_faintest_light_is_its_nodes_own,
           a_palette_serves_only_a_param2_of_colour, each_portal_layer_has_a_material_and_no_array,
           a_tile_that_does_not_repeat_is_never_shifted,
           a_special_tile_is_routed_by_its_own_culling, one_clear_frame_gives_alpha_to_every_frame,
           a_tile_with_a_mistake_shows_what_luanti_draws_of_it,
           an_unnamed_palette_or_model_is_not_asked_for)
