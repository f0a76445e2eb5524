// Each rule for companions, against pixels that follow from the rule.
#include "support/composing.h"
#include "unit/suite.h"

#define GREY 0x808080FFU
#define STONE_N 0x6496C8B4U // 100, 150, 200, 180
#define STONE_S 0x28E61EFFU // smoothness 40, metal 230, porosity 30
#define GEM_N 0xC832FF64U   // 200, 50, 255, 100
#define GEM_S 0xF014C880U   // smoothness 240, F0 20, scattering 200, emission 128
#define FLAT NEUTRAL_NORMAL
#define ROUGH NEUTRAL_SPECULAR

// Four different normals.
#define N1 0x10203040U
#define N2 0x50607080U
#define N3 0x90A0B0C0U
#define N4 0xD0E0F0FFU

// Each is 4x1. The gem and the cloth cover by 0, 127, 128 and 255; the cloth has no maps.
static void add_materials(void) {
    start_composing(NULL, NULL);
    ADD_ALBEDO("stone.png", 4, 1, GREY);
    ADD_NORMAL("stone.png", 4, 1, STONE_N);
    ADD_SPECULAR("stone.png", 4, 1, STONE_S);
    ADD_ALBEDO("gem.png", 4, 1, 0x00FFFF00, 0x00FFFF7F, 0x00FFFF80, 0x00FFFFFF);
    ADD_NORMAL("gem.png", 4, 1, GEM_N);
    ADD_SPECULAR("gem.png", 4, 1, GEM_S);
    ADD_ALBEDO("cloth.png", 4, 1, 0xFF000000, 0xFF00007F, 0xFF000080, 0xFF0000FF);
    ADD_ALBEDO("plain.png", 4, 1, GREY);
    // One texel, with a map twice as fine.
    ADD_ALBEDO("fine.png", 1, 1, GREY);
    ADD_NORMAL("fine.png", 2, 2, N1, N2, N3, N4);
}

#define GEM_ON_STONE_N STONE_N, 0x9664E38C, 0x9664E48C, GEM_N
#define GEM_ON_STONE_S STONE_S, 0x8CE61EFF, 0x8C14C880, GEM_S

START_TEST(normals_and_smoothness_mix_and_the_rest_is_taken_whole) {
    add_materials();
    ASSERT_IMAGE(composed("stone.png^gem.png")->normal, 4, 1, GEM_ON_STONE_N);
    ASSERT_IMAGE(composed("stone.png^gem.png")->specular, 4, 1, GEM_ON_STONE_S);
}

START_TEST(a_layer_without_maps_is_neutral_where_it_covers) {
    add_materials();
    const skink_texture *clothed = composed("stone.png^cloth.png");
    ASSERT_IMAGE(clothed->normal, 4, 1, STONE_N, 0x728BE3D9, 0x728BE4DA, FLAT);
    ASSERT_IMAGE(clothed->specular, 4, 1, STONE_S, 0x14E61EFF, 0x140A00FF, ROUGH);
    ASSERT_IMAGE(composed("plain.png^gem.png")->specular, 4, 1, ROUGH, 0x780A00FF, 0x7814C880,
                 GEM_S);
}

START_TEST(no_maps_in_any_part_gives_no_companion) {
    add_materials();
    const skink_texture *texture = composed("plain.png^cloth.png^[mask:gem.png");
    ck_assert(!texture->normal && !texture->specular);
    ck_assert_ptr_null(composed("fine.png^plain.png")->specular);
    ck_assert_ptr_null(composed("[combine:1x1:1,0=stone.png:0,1=stone.png")->normal);
    ck_assert_ptr_null(composed_with("stone.png", SKINK_COMPOSE_NO_COMPANIONS)->normal);
}

START_TEST(colour_changes_neither_a_map_nor_its_cover) {
    static const char *const tinted[] = {
        "stone.png^(gem.png^[colorize:#ff0000D0)",
        "stone.png^(gem.png^[colorizehsl:90)^[colorize:red:100",
        "stone.png^[brighten^(gem.png^[multiply:red^[screen:blue^[hsl:40^[contrast:50)",
        "stone.png^gem.png^[invert:rgb^[overlay:fine.png^[hardlight:fine.png",
    };
    add_materials();
    for (size_t i = 0; i < sizeof tinted / sizeof *tinted; i++) {
        ASSERT_IMAGE(composed(tinted[i])->normal, 4, 1, GEM_ON_STONE_N);
        ASSERT_IMAGE(composed(tinted[i])->specular, 4, 1, GEM_ON_STONE_S);
    }
}

START_TEST(alpha_modifiers_change_the_cover) {
    add_materials();
    ADD_ALBEDO("left.png", 2, 1, 0xFFFFFFFF, 0xFFFFFF00);
    ASSERT_IMAGE(composed("plain.png^(stone.png^[opacity:180)")->specular, 4, 1, 0x1CE61EFF);
    ASSERT_IMAGE(composed("plain.png^(stone.png^[opacity:127)")->specular, 4, 1, 0x140A00FF);
    ASSERT_IMAGE(composed("stone.png^(gem.png^[noalpha)")->normal, 4, 1, GEM_N);
    ASSERT_IMAGE(composed("stone.png^(gem.png^[invert:a)")->normal, 4, 1, GEM_N, 0x9664E48C,
                 0x9664E38C, STONE_N);
    ASSERT_IMAGE(composed("stone.png^(gem.png^[makealpha:0,255,255)")->normal, 4, 1, STONE_N);
    ASSERT_IMAGE(composed("stone.png^(gem.png^[invert:r^[makealpha:255,255,255)")->normal, 4, 1,
                 STONE_N);
    ASSERT_IMAGE(composed("stone.png^(plain.png^[hardlight:left.png)")->normal, 4, 1, FLAT, FLAT,
                 STONE_N, STONE_N);
    ASSERT_IMAGE(composed("stone.png^[mask:left.png")->normal, 4, 1, STONE_N);
    ASSERT_IMAGE(composed("plain.png^(stone.png^[mask:left.png)")->normal, 4, 1, STONE_N, STONE_N,
                 FLAT, FLAT);
}

START_TEST(a_mask_falls_back_on_its_parts_name) {
    add_materials();
    ADD_ALBEDO("stone_mask.png", 4, 1, GREY);
    ADD_SPECULAR("stone_mask.png", 4, 1, GEM_S);
    const skink_texture *texture = composed("plain.png^(stone_mask.png^[colorize:#123456FF:alpha)");
    ASSERT_IMAGE(texture->normal, 4, 1, STONE_N);
    ASSERT_IMAGE(texture->specular, 4, 1, GEM_S);
}

START_TEST(a_file_is_stretched_and_a_group_goes_into_the_corner) {
    add_materials();
    ASSERT_IMAGE(composed("stone.png^fine.png")->normal, 4, 2, N1, N1, N2, N2, N3, N3, N4, N4);
    ASSERT_IMAGE(composed("stone.png^(fine.png)")->normal, 8, 2,               //
                 N1, N2, STONE_N, STONE_N, STONE_N, STONE_N, STONE_N, STONE_N, //
                 N3, N4, STONE_N, STONE_N, STONE_N, STONE_N, STONE_N, STONE_N);
}

START_TEST(combine_places_maps_at_the_finest_scale) {
    add_materials();
    ASSERT_IMAGE(composed("[combine:3x1:1,0=fine.png:2,0=stone.png")->normal, 6, 2, //
                 FLAT, FLAT, N1, N2, STONE_N, STONE_N,                              //
                 FLAT, FLAT, N3, N4, STONE_N, STONE_N);
    ASSERT_IMAGE(composed("[combine:2x1:-3,0=gem.png")->specular, 2, 1, GEM_S, ROUGH);
    ASSERT_IMAGE(composed("stone.png^[combine:1x1:-2,0=gem.png")->normal, 4, 1, 0x9664E48C, GEM_N,
                 STONE_N, STONE_N);
    ASSERT_IMAGE(composed("[combine:2x1:0,0=[combine\\:2x1\\:1,0=fine.png\\^[brighten")->normal, 4,
                 2, FLAT, FLAT, N1, N2, FLAT, FLAT, N3, N4);
}

START_TEST(a_translucent_part_on_a_canvas_is_faded_only_once) {
    add_materials();
    ASSERT_IMAGE(composed("stone.png^([combine:4x1:0,0=gem.png)")->normal, 4, 1, GEM_ON_STONE_N);
}

START_TEST(the_faintest_part_is_taken_whole_over_a_transparent_texel) {
    add_materials();
    ASSERT_IMAGE(composed("[combine:4x1:0,0=stone.png\\^[opacity\\:1")->normal, 4, 1, STONE_N);
}

START_TEST(transforms_turn_the_tangent) {
    static const struct {
        const char *expression;
        uint32_t normal;
    } turns[] = {
        {"one.png^[transformI", 0x10203040},    {"one.png^[transformR90", 0xDF103040},
        {"one.png^[transformR180", 0xEFDF3040}, {"one.png^[transformR270", 0x20EF3040},
        {"one.png^[transformFX", 0xEF203040},   {"one.png^[transformFXR90", 0xDFEF3040},
        {"one.png^[transformFY", 0x10DF3040},   {"one.png^[transformFY^[transformR90", 0x20103040},
    };
    start_composing(NULL, NULL);
    ADD_ALBEDO("one.png", 1, 1, GREY);
    ADD_NORMAL("one.png", 1, 1, N1);
    ADD_SPECULAR("one.png", 2, 1, STONE_S, GEM_S);
    for (size_t i = 0; i < sizeof turns / sizeof *turns; i++) {
        ASSERT_IMAGE(composed(turns[i].expression)->normal, 1, 1, turns[i].normal);
    }
    ASSERT_IMAGE(composed("one.png^[transformR90")->specular, 1, 2, GEM_S, STONE_S);
}

START_TEST(resize_keeps_a_maps_scale_and_never_loses_its_pixels) {
    add_materials();
    ADD_ALBEDO("big.png", 2, 2, GREY);
    ADD_NORMAL("big.png", 2, 2, N1, N2, N3, N4);
    ASSERT_IMAGE(composed("fine.png^[resize:2x1")->normal, 4, 2, N1, N1, N2, N2, N3, N3, N4, N4);
    ASSERT_IMAGE(composed("big.png^[resize:1x1")->normal, 2, 2, N1, N2, N3, N4);
    ASSERT_IMAGE(composed("[combine:2x1:1,0=big.png\\^[resize\\:1x1")->normal, 4, 2, FLAT, FLAT, N1,
                 N2, FLAT, FLAT, N3, N4);
    // Twice as wide as this, the map would pass the limit on a side.
    ASSERT_IMAGE(composed("fine.png^[resize:23000x1")->normal, 2, 2, N1, N2, N3, N4);
}

START_TEST(maps_of_any_size_line_up_with_their_art) {
    add_materials();
    ADD_ALBEDO("coarse.png", 4, 1, GREY);
    ADD_NORMAL("coarse.png", 2, 1, N1, N2);
    ADD_ALBEDO("odd.png", 2, 1, GREY);
    ADD_NORMAL("odd.png", 3, 1, N1, N2, N3);
    ASSERT_IMAGE(composed("coarse.png")->normal, 2, 1, N1, N2);
    ASSERT_IMAGE(composed("coarse.png^[fill:1x1:1,0:red")->normal, 4, 1, N1, FLAT, N2, N2);
    ASSERT_IMAGE(composed("coarse.png^[sheet:4x1:1,0")->normal, 1, 1, N1);
    ASSERT_IMAGE(composed("[combine:4x1:2,0=odd.png")->normal, 6, 1, FLAT, FLAT, FLAT, N1, N2, N3);
}

START_TEST(frames_and_cells_are_cut_from_the_maps) {
    start_composing(NULL, NULL);
    ADD_ALBEDO("strip.png", 1, 2, GREY);
    ADD_NORMAL("strip.png", 2, 4, FLAT, FLAT, FLAT, FLAT, N1, N2, N3, N4);
    ADD_SPECULAR("strip.png", 2, 2, N4, N3, N2, N1); // a still
    ASSERT_IMAGE(composed("strip.png^[verticalframe:2:1")->normal, 2, 2, N1, N2, N3, N4);
    ASSERT_IMAGE(composed("strip.png^[verticalframe:2:1")->specular, 2, 2, N4, N3, N2, N1);
    ASSERT_IMAGE(composed("strip.png")->specular, 2, 2, N4, N3, N2, N1);
    ADD_ALBEDO("sheet.png", 2, 2, GREY);
    ADD_NORMAL("sheet.png", 4, 2, FLAT, FLAT, N1, N2, FLAT, FLAT, N3, N4);
    ASSERT_IMAGE(composed("sheet.png^[sheet:2x2:1,1")->normal, 2, 1, N3, N4);
}

START_TEST(fills_and_inline_images_are_neutral_layers) {
    add_materials();
    ASSERT_IMAGE(composed("stone.png^[fill:2x9:1,0:red")->specular, 4, 1, STONE_S, ROUGH, ROUGH,
                 STONE_S);
    ASSERT_IMAGE(composed("stone.png^[png:AAAAgA==")->normal, 4, 1, 0x728BE4DA);
    ck_assert_ptr_null(composed("[png:AAAAgA==")->normal);
}

START_TEST(lowpart_brings_the_lower_rows_of_its_maps) {
    start_composing(NULL, NULL);
    ADD_ALBEDO("furnace.png", 1, 2, GREY);
    ADD_NORMAL("furnace.png", 1, 2, STONE_N);
    ADD_ALBEDO("fire.png", 1, 2, GREY);
    ADD_NORMAL("fire.png", 1, 4, N1, N2, N3, N4);
    ASSERT_IMAGE(composed("furnace.png^[lowpart:50:fire.png")->normal, 1, 4, STONE_N, STONE_N, N3,
                 N4);
    ASSERT_IMAGE(composed("[lowpart:50:fire.png")->normal, 1, 4, FLAT, FLAT, N3, N4);
}

START_TEST(a_crack_is_a_layer_with_its_own_maps) {
    start_composing(NULL, NULL);
    ADD_ALBEDO("crack_anylength.png", 2, 4, 0, 0, 0, 0, 0xFF, 0, 0, 0xFF);
    ADD_NORMAL("crack_anylength.png", 2, 4, FLAT, FLAT, FLAT, FLAT, N1, N2, N3, N4);
    ADD_ALBEDO("leaf.png", 2, 2, GREY, GREY, GREY, 0x80808080);
    ADD_NORMAL("leaf.png", 2, 2, STONE_N);
    ADD_SPECULAR("leaf.png", 2, 2, STONE_S);
    ASSERT_IMAGE(composed("leaf.png^[crack:1:1")->normal, 2, 2, N1, STONE_N, STONE_N, N4);
    ASSERT_IMAGE(composed("leaf.png^[crack:1:1")->specular, 2, 2, ROUGH, STONE_S, STONE_S, ROUGH);
    ASSERT_IMAGE(composed("leaf.png^[cracko:1:1")->normal, 2, 2, N1, STONE_N, STONE_N, STONE_N);
    ASSERT_IMAGE(composed("leaf.png^[resize:4x4^[crack:2:1:1")->normal, 4, 4, //
                 N1, STONE_N, N1, STONE_N, STONE_N, N4, STONE_N, N4);
}

START_TEST(a_crack_on_opaque_texels_leaves_no_trace_on_the_others) {
    start_composing(NULL, NULL);
    ADD_ALBEDO("crack_anylength.png", 1, 1, GREY);
    ADD_ALBEDO("leaf.png", 1, 1, 0x808080FE);
    ADD_NORMAL("leaf.png", 1, 1, N1);
    ASSERT_IMAGE(composed("leaf.png^[cracko:1:0")->normal, 1, 1, N1);
}

START_TEST(a_cube_takes_its_first_images_maps) {
    add_materials();
    ASSERT_IMAGE(composed("[inventorycube{stone.png{gem.png{gem.png")->specular, 4, 1, STONE_S);
    ck_assert_ptr_null(composed("[inventorycube{plain.png{gem.png{gem.png")->normal);
    const char *of_no_file = "stone.png^([inventorycube{[png:AAAAAA{[png:AAAAAA{[png:AAAAAA)";
    ASSERT_IMAGE(composed(of_no_file)->normal, 4, 1, STONE_N);
    ck_assert_ptr_null(
        composed_with("[inventorycube{stone.png{gem.png{gem.png", SKINK_COMPOSE_FINE_ALBEDO)
            ->fine_albedo);
    ASSERT_IMAGE(composed("[inventorycube{fine.png&gem.png{stone.png{stone.png")->normal, 2, 2, N1,
                 N2, N3, N4);
}

// Uncut; a floor that is lower; a lip that leans; and a flat texel that is higher but occluded.
#define CUT_N FLAT, 0x80808040, 0xC080FFFF, 0x808080F0
#define CUT_STONE_N STONE_N, 0x80806440, 0xC080C8B4, 0x649664B4

static void add_glyph(void) {
    add_materials();
    ADD_ALBEDO("glyph.png", 4, 1, 0xFF000000);
    ADD_NORMAL("glyph.png", 4, 1, CUT_N);
    ADD_SPECULAR("glyph.png", 4, 1, GEM_S);
}

START_TEST(a_cut_is_laid_in_by_height_and_changes_nothing_else) {
    add_glyph();
    const skink_texture *engraved = composed("stone.png^glyph.png");
    ASSERT_IMAGE(engraved->normal, 4, 1, CUT_STONE_N);
    ASSERT_IMAGE(engraved->albedo, 4, 1, GREY);
    ASSERT_IMAGE(engraved->specular, 4, 1, STONE_S);
    ASSERT_IMAGE(composed("plain.png^glyph.png")->normal, 4, 1, CUT_N);
    ck_assert_ptr_null(composed("plain.png^glyph.png")->specular);
    // The flat texel is 127 once it has been turned, and still no lean.
    ck_assert_uint_eq(rgba_at(composed("stone.png^(glyph.png^[transformFY)")->normal, 0, 0),
                      STONE_N);
}

START_TEST(a_cut_leans_from_one_step_off_flat_and_its_occlusion_is_rounded) {
    add_materials();
    ADD_ALBEDO("lip.png", 4, 1, 0);
    ADD_NORMAL("lip.png", 4, 1, 0x7E80FFFF, 0x7F80FFFF, 0x8081FFFF, 0x807F02FF);
    // 200 * 2 / 255 is 1.57.
    ASSERT_IMAGE(composed("stone.png^lip.png")->normal, 4, 1, 0x7E80C8B4, STONE_N, 0x8081C8B4,
                 0x649602B4);
}

START_TEST(a_cut_moves_with_its_image) {
    add_glyph();
    ASSERT_IMAGE(composed("stone.png^(glyph.png^[sheet:2x1:1,0)")->normal, 4, 1, 0xC080C8B4,
                 0x649664B4, STONE_N, STONE_N);
}

START_TEST(a_transparent_image_shows_its_maps_only_once_its_alpha_may_have_changed) {
    add_glyph();
    ASSERT_IMAGE(composed("plain.png^(glyph.png^[invert:a)")->specular, 4, 1, GEM_S);
    ASSERT_IMAGE(composed("plain.png^(glyph.png^[hardlight:plain.png)")->specular, 4, 1, GEM_S);
    ck_assert_ptr_null(
        composed("plain.png^(glyph.png^[invert:rgb^[multiply:red^[mask:plain.png)")->specular);
}

START_TEST(a_cut_is_carried_through_transparent_texels) {
    add_glyph();
    ASSERT_IMAGE(
        composed("stone.png^(([combine:4x1:0,0=glyph.png)^[multiply:red^[colorizehsl:9)")->normal,
        4, 1, CUT_STONE_N);
    ASSERT_IMAGE(composed("stone.png^(glyph.png^[fill:1x1:1,0:red)")->normal, 4, 1, STONE_N, FLAT,
                 0xC080C8B4, 0x649664B4);
    // The relief that the gem hides under its transparent texel is no cut.
    ck_assert_uint_eq(rgba_at(composed("stone.png^(gem.png^glyph.png)")->normal, 0, 0), STONE_N);
    ASSERT_IMAGE(composed("stone.png^(gem.png^[opacity:0)")->normal, 4, 1, STONE_N);
}

START_TEST(noalpha_ends_a_cut) {
    add_glyph();
    ASSERT_IMAGE(composed("stone.png^(glyph.png^[noalpha)")->normal, 4, 1, CUT_N);
    ASSERT_IMAGE(composed("stone.png^(glyph.png^[noalpha)")->specular, 4, 1, GEM_S);
    ASSERT_IMAGE(composed("stone.png^(glyph.png^[noalpha^[opacity:0)")->normal, 4, 1, STONE_N);
}

static const skink_texture *tile(const char *expression) {
    return composed_with(expression, SKINK_COMPOSE_NODE_TILE);
}

START_TEST(a_node_tile_keeps_its_maps_under_overlays_that_have_none) {
    add_glyph();
    ASSERT_IMAGE(tile("stone.png^cloth.png")->normal, 4, 1, STONE_N);
    ASSERT_IMAGE(tile("stone.png^(cloth.png^[opacity:200^[brighten)^[hsl:9")->specular, 4, 1,
                 STONE_S);
    ASSERT_IMAGE(tile("stone.png^cloth.png^[verticalframe:1:0")->normal, 4, 1, STONE_N);
    ASSERT_IMAGE(tile("stone.png^gem.png")->normal, 4, 1, GEM_ON_STONE_N);
    ASSERT_IMAGE(tile("stone.png^glyph.png")->normal, 4, 1, CUT_STONE_N);
    // The rule holds for each companion by itself, and for plain stacks alone.
    ASSERT_IMAGE(tile("stone.png^fine.png")->specular, 4, 1, STONE_S);
    ASSERT_IMAGE(tile("stone.png^(plain.png^[transformFX)")->normal, 4, 1, FLAT);
    ASSERT_IMAGE(tile("stone.png^(cloth.png^[noalpha)")->normal, 4, 1, FLAT);
}

START_TEST(the_first_image_is_found_through_brackets_and_parts) {
    add_materials();
    ck_assert_str_eq(
        composed("([combine:8x8:0,0=stone.png\\^[resize\\:2x2)^(gem.png)")->first_image,
        "stone.png");
    ck_assert_str_eq(composed("[fill:1x1:red^gem.png")->first_image, "gem.png");
    ck_assert_ptr_null(composed("[fill:1x1:red")->first_image);
}

static const skink_image *fine_albedo(const char *expression) {
    return composed_with(expression, SKINK_COMPOSE_FINE_ALBEDO)->fine_albedo;
}

START_TEST(the_fine_albedo_keeps_each_part_at_its_files_resolution) {
    add_materials();
    ADD_ALBEDO("wall.png", 2, 2, 0x100000FF, 0x200000FF, 0x300000FF, 0x400000FF);
    const char *plate = "[combine:2x1:0,0=wall.png\\^[resize\\:1x1:1,0=plain.png";
    ASSERT_IMAGE(fine_albedo(plate), 4, 2, 0x100000FF, 0x200000FF, GREY, GREY, 0x300000FF,
                 0x400000FF, GREY, GREY);
    ASSERT_IMAGE(composed_with(plate, SKINK_COMPOSE_FINE_ALBEDO)->albedo, 2, 1, 0x100000FF, GREY);
    ASSERT_IMAGE(
        fine_albedo("wall.png^[resize:1x1^[invert:g^[mask:[fill\\:1x1\\:#300f00^[transformFX"), 2,
        2, 0x200F00FF, 0x100F00FF, 0x000F00FF, 0x300F00FF);
    ASSERT_IMAGE(fine_albedo("[fill:1x1:white^[mask:wall.png\\^[resize\\:1x1"), 2, 2, 0x100000FF,
                 0x200000FF, 0x300000FF, 0x400000FF);
    ck_assert_ptr_null(fine_albedo("wall.png^[resize:4x4"));
    ck_assert_ptr_null(composed(plate)->fine_albedo);
}

TEST_SUITE(
    normals_and_smoothness_mix_and_the_rest_is_taken_whole,
    a_layer_without_maps_is_neutral_where_it_covers, no_maps_in_any_part_gives_no_companion,
    colour_changes_neither_a_map_nor_its_cover, alpha_modifiers_change_the_cover,
    a_mask_falls_back_on_its_parts_name, a_file_is_stretched_and_a_group_goes_into_the_corner,
    combine_places_maps_at_the_finest_scale, a_translucent_part_on_a_canvas_is_faded_only_once,
    the_faintest_part_is_taken_whole_over_a_transparent_texel, transforms_turn_the_tangent,
    resize_keeps_a_maps_scale_and_never_loses_its_pixels, maps_of_any_size_line_up_with_their_art,
    frames_and_cells_are_cut_from_the_maps, fills_and_inline_images_are_neutral_layers,
    lowpart_brings_the_lower_rows_of_its_maps, a_crack_is_a_layer_with_its_own_maps,
    a_crack_on_opaque_texels_leaves_no_trace_on_the_others, a_cube_takes_its_first_images_maps,
    a_cut_is_laid_in_by_height_and_changes_nothing_else,
    a_cut_leans_from_one_step_off_flat_and_its_occlusion_is_rounded, a_cut_moves_with_its_image,
    a_transparent_image_shows_its_maps_only_once_its_alpha_may_have_changed,
    a_cut_is_carried_through_transparent_texels, noalpha_ends_a_cut,
    a_node_tile_keeps_its_maps_under_overlays_that_have_none,
    the_first_image_is_found_through_brackets_and_parts,
    the_fine_albedo_keeps_each_part_at_its_files_resolution)
