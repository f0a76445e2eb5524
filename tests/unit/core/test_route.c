#include "support/nodes.h"
#include "unit/suite.h"

#include <skink/route.h>
#include <string.h>

#define CLIP .alpha_mode = SKINK_ALPHA_CLIP
#define BLEND .alpha_mode = SKINK_ALPHA_BLEND
#define SOURCE DRAWN_AS(LIQUID), .liquid_type = SKINK_LIQUID_SOURCE
#define BOTH_SIDES TILES({"a.png", .double_sided = true})

static const char *route(const skink_node *node, skink_tile_set set, bool has_alpha) {
    return skink_route_name(skink_route_of(node, set, 0, has_alpha));
}

START_TEST(each_kind_of_face_has_its_route) {
    const struct {
        const char *route;
        skink_node node;
    } examples[] = {
        {"opaque", {"m:glass"}},
        {"cutout", {"m:quicksand", DRAWN_AS(GLASSLIKE)}},
        {"cutout", {"glass:panel", CLIP}},
        {"double_sided", {"m:fern", DRAWN_AS(PLANTLIKE), BOTH_SIDES}},
        {"clear_glass", {"m:red_pane", CLIP}},
        {"clear_glass", {"m:a", DRAWN_AS(GLASSLIKE), GROUPS({"material_glass", 1})}},
        {"double_sided_glass", {"m:door_glass", CLIP, BOTH_SIDES}},
        {"double_sided", {"m:glass_bottle", DRAWN_AS(PLANTLIKE), BOTH_SIDES}},
        {"stained_glass", {"m:slime", BLEND}},
        {"emissive", {"m:glass", CLIP, .light_source = 6}},
        {"clear_glass", {"m:glass", CLIP, .light_source = 5}},
        {"ice", {"m:glass", CLIP, GROUPS({"ice", 1})}},
        {"ice", {"m:thin_ice", DRAWN_AS(LIQUID)}},
        {"ice", {"m:a", BLEND, .footstep = "m_ice_footstep"}},
        {"opaque", {"m:packed_ice", GROUPS({"ice", 1})}},
        {"stained_glass", {"m:ice", BLEND, DRAWN_AS(MESH)}},
        {"stained_glass", {"m:lattice", BLEND}},
        {"water", {"m:ice_water", SOURCE, BLEND}},
        {"water", {"m:glow_water", SOURCE, BLEND, .light_source = 8}},
        {"lava", {"m:molten", SOURCE, .light_source = 13}},
        {"lava", {"m:cold_lava", SOURCE, BLEND}},
        {"lava", {"m:a", SOURCE, BLEND, GROUPS({"lava", 1})}},
        {"clear_glass", {"m:a", CLIP, GROUPS({NULL, 1}, {"glass", 1})}},
        {"opaque", {"m:wisp", .passable = true, .light_source = 1}},
        {"portal", {"m:portal", BLEND, .passable = true, .light_source = 5}},
        {"portal", {"m:portal", .passable = true, .light_source = 1}},
        {"opaque", {"m:portal", .passable = true}},
        {"end_portal", {"m:a_end", GROUPS({"portal", 1}), .light_source = 14}},
        {"end_portal", {"m:portal_gateway", GROUPS({"portal", 1}), .light_source = 14}},
        {"opaque", {"m:end_portal_frame", GROUPS({"portal", 1}), .light_source = 1}},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        const char *found = route(&examples[i].node, SKINK_TILES_BASE, true);
        ck_assert_msg(strcmp(found, examples[i].route) == 0, "example %zu is %s", i, found);
    }
}

START_TEST(the_route_follows_the_tile) {
    ck_assert_str_eq(route(&(skink_node){"m:leaves", CLIP}, SKINK_TILES_BASE, false), "opaque");
    ck_assert_str_eq(route(&(skink_node){"m:turf"}, SKINK_TILES_OVERLAY, true), "cutout");
    skink_node rooted = {"m:kelp", DRAWN_AS(PLANTLIKE_ROOTED), TILES({"a.png"}),
                         SPECIAL_TILES({"b.png", .double_sided = true})};
    ck_assert_str_eq(route(&rooted, SKINK_TILES_BASE, false), "opaque");
    ck_assert_str_eq(route(&rooted, SKINK_TILES_BASE, true), "cutout");
    ck_assert_str_eq(route(&rooted, SKINK_TILES_SPECIAL, true), "double_sided");
}

START_TEST(emission_starts_at_light_6) {
    ck_assert_double_eq(skink_emission_of_light(5), 0);
    ck_assert_double_eq_tol(skink_emission_of_light(6), 0.45 * 36 / 196, 1e-12);
    ck_assert_double_eq(skink_emission_of_light(14), 0.45);
    ck_assert_double_eq(skink_emission_of_light(UINT8_MAX), 0.998);
}

START_TEST(gems_are_named_by_the_whole_tile) {
    const struct {
        const char *tile;
        int code;
    } examples[] = {
        {"stone.png^mineral_diamond.png", 1},
        {"diamond_block_lamp.png", 2},
        {"emeralds_ore.png", 5},
        {"emerald_lattice.png", 5},
        {"budding_amethyst.png", 10},
        {"amethyst_calcite_block.png", 0},
        {"amethyst_bud.png", 0},
        {"mese_block.png", 14},
        {"mesecons_switch.png", 0},
        {"mese_meselamp.png", 0},
        {"nether_quartz_ore.png", 17},
        {"quartz_block.png", 0},
        {"quartz_pillar.png", 0},
        {"quartzite.png", 0},
        {"stone.png", 0},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        int code = skink_gem_code(examples[i].tile);
        ck_assert_msg(code == examples[i].code, "%s has code %d", examples[i].tile, code);
    }
    ck_assert_int_eq(skink_gem_code(NULL), 0);
}

START_TEST(the_last_tile_repeats_but_a_special_one_does_not) {
    const skink_node node = {TILES({"a.png"}, {NULL}, {"c.png"}), SPECIAL_TILES({"d.png"})};
    ck_assert_str_eq(skink_node_tile(&node, SKINK_TILES_BASE, 5)->name, "c.png");
    ck_assert_ptr_null(skink_node_tile(&node, SKINK_TILES_BASE, 1));
    ck_assert_ptr_null(skink_node_tile(&node, SKINK_TILES_BASE, 6));
    ck_assert_ptr_null(skink_node_tile(&node, SKINK_TILES_SPECIAL, 1));
    ck_assert_ptr_null(skink_node_tile(&node, SKINK_TILES_COUNT, 0));
    ck_assert_ptr_null(skink_route_name(SKINK_ROUTE_COUNT));
}

START_TEST(waving_cuts_out_plants_leaves_and_shapes) {
    static const struct {
        skink_drawtype drawtype;
        const char *by_waving; // "c" for a cut-out
    } rows[] = {{SKINK_DRAW_PLANTLIKE, "-ccc"},
                {SKINK_DRAW_ALLFACES_OPTIONAL, "-ccc"},
                {SKINK_DRAW_NODEBOX, "-cc-"},
                {SKINK_DRAW_MESH, "-cc-"},
                {SKINK_DRAW_NORMAL, "----"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        for (uint8_t waving = 0; waving < 4; waving++) {
            const skink_node node = {
                .drawtype = rows[i].drawtype, .waving = waving, .alpha_mode = SKINK_ALPHA_BLEND};
            ck_assert_int_eq(skink_node_alpha_mode(&node), rows[i].by_waving[waving] == 'c'
                                                               ? SKINK_ALPHA_CLIP
                                                               : SKINK_ALPHA_BLEND);
        }
    }
}

TEST_SUITE(each_kind_of_face_has_its_route, the_route_follows_the_tile, emission_starts_at_light_6,
           gems_are_named_by_the_whole_tile, the_last_tile_repeats_but_a_special_one_does_not,
           waving_cuts_out_plants_leaves_and_shapes)
