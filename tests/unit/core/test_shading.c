#include "support/made_images.h"
#include "support/stage.h"
#include "unit/suite.h"

#include <math.h>
#include <skink/maths.h>
#include <skink/shading.h>
#include <string.h>

#define BLEND .alpha_mode = SKINK_ALPHA_BLEND

static skink_draw draws[SKINK_MOST_DRAWS];

static size_t draws_of_stage(void) {
    mesh_stage();
    ck_assert_uint_eq(stage.mesh.surface_count, 1);
    return skink_surface_draws(stage.game.content, stage.mesh.surfaces, draws);
}

// As client_style.glsl has them.
enum {
    CUT_OUT = 1,
    BLENDED = 2,
    FAR = 4,
    FLAT_COLOR = 8,
    PORTAL = 16,
    FLOWING = 32,
    NO_GEMS = 64,
    ONLY_GEMS = 128,
};

static void assert_drawn_by(uint16_t content, const char *shader, uint32_t flags) {
    empty_stage();
    put(0, 0, 0, content, 0);
    ck_assert_uint_eq(draws_of_stage(), 1);
    ck_assert_str_eq(draws->shader, shader);
    ck_assert(draws->is_blended == !!(flags & BLENDED));
    ck_assert_uint_eq(draws->style[0], flags);
}

START_TEST(a_surface_is_drawn_by_its_route_and_its_art) {
    SET_STAGE({"m:stone", TILES({"a.png"})}, {"m:ore", TILES({"diamond_ore.png"})},
              {"m:glass", TILES({"holes.png"}), DRAWN_AS(GLASSLIKE)},
              {"m:water", TILES({"holes.png"}), DRAWN_AS(LIQUID), BLEND,
               .liquid_type = SKINK_LIQUID_SOURCE},
              {"m:oil", TILES({"a.png"}), DRAWN_AS(LIQUID), .liquid_type = SKINK_LIQUID_SOURCE},
              {"m:lava", TILES({"a.png"}), DRAWN_AS(LIQUID), .liquid_type = SKINK_LIQUID_SOURCE},
              {"m:portal", TILES({"holes.png"}), DRAWN_AS(GLASSLIKE), BLEND, .passable = true,
               .light_source = 9},
              {"m:rail", TILES({"holes.png"}), DRAWN_AS(RAILLIKE)});
    assert_drawn_by(1, "node", 0);
    assert_drawn_by(2, "gem", ONLY_GEMS);
    assert_drawn_by(3, "glass", BLENDED);
    assert_drawn_by(4, "water", BLENDED);
    assert_drawn_by(5, "node", 0);
    assert_drawn_by(6, "lava", FLOWING);
    assert_drawn_by(7, "portal", BLENDED | PORTAL);
    assert_drawn_by(8, "node", CUT_OUT);
    empty_stage();
    put(0, 0, 0, 1, 0);
    put(1, 0, 0, 2, 0);
    ck_assert_uint_eq(draws_of_stage(), 2);
    ck_assert(strcmp(draws[1].shader, "gem") == 0 && draws[0].style[0] == NO_GEMS);
}

static float layer_of(uint16_t content) {
    skink_side side;
    ck_assert(
        skink_content_side(stage.game.content, (skink_voxel){content}, 0, SKINK_TILES_BASE, &side));
    return (float)side.layer;
}

START_TEST(a_far_surface_says_so_in_its_style) {
    SET_STAGE({"m:stone", TILES({"a.png"})});
    skink_material_surface part = {{.is_far = true},
                                   {.uv2s = (float[]){layer_of(1), 0}, .vertex_count = 1}};
    ck_assert_uint_eq(skink_surface_draws(stage.game.content, &part, draws), 1);
    ck_assert_uint_eq(draws->style[0], FAR);
    part.material.is_flat_color = true;
    ck_assert_uint_eq(skink_surface_draws(stage.game.content, &part, draws), 1);
    ck_assert_uint_eq(draws->style[0], FAR | FLAT_COLOR);
}

// Block IDs, and the floats around the surface's own, look like layers too.
START_TEST(any_one_vertex_calls_for_the_draw_of_its_layer) {
    SET_STAGE({"m:stone", TILES({"a.png"})}, {"m:ore", TILES({"diamond_ore.png"})});
    const float layers[] = {layer_of(1), layer_of(2)};
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 500; round++) {
        float floats[20];
        for (size_t i = 0; i < COUNT_OF(floats); i++) {
            floats[i] = layers[seeded_below(&seed, 2)];
        }
        const skink_material_surface part = {
            .surface = {.uv2s = floats + 4, .vertex_count = 1 + round % 5}};
        size_t gems = 0;
        for (size_t i = 0; i < part.surface.vertex_count; i++) {
            gems += part.surface.uv2s[2 * i] == layers[1];
        }
        size_t count = skink_surface_draws(stage.game.content, &part, draws);
        ck_assert_uint_eq(count, (gems > 0) + (gems < part.surface.vertex_count));
        ck_assert_str_eq(draws[count - 1].shader, gems > 0 ? "gem" : "node");
    }
}

// As shaders/interface.h has them.
enum {
    LAYER_HAS_NORMAL = 1,
    LAYER_HAS_SPECULAR = 2,
    LAYER_TAKES_DETAIL = 4,
    LAYER_IS_CLOTH = 8,
    LAYER_IS_LEAVES = 16,
    LAYER_CLASS_SHIFT = 8,
    LAYER_HAS_AUTHORED_NORMAL = 0x800000,
    LAYER_GEM_SHIFT = 24,
};

START_TEST(a_records_flags_are_those_of_the_shaders_interface) {
    static const struct {
        uint32_t flags;
        uint8_t gem_code;
        skink_layer layer;
    } examples[] = {
        {0},
        {LAYER_HAS_NORMAL, .layer.normal_origin = SKINK_ORIGIN_DERIVED},
        {LAYER_HAS_NORMAL | LAYER_HAS_AUTHORED_NORMAL,
         .layer.normal_origin = SKINK_ORIGIN_AUTHORED},
        {LAYER_HAS_SPECULAR, .layer.specular_origin = SKINK_ORIGIN_DERIVED},
        {LAYER_TAKES_DETAIL, .layer.takes_detail = true},
        {LAYER_IS_CLOTH | SKINK_CLASS_CLOTH << LAYER_CLASS_SHIFT,
         .layer.material_class = SKINK_CLASS_CLOTH},
        {LAYER_IS_LEAVES | SKINK_CLASS_LEAVES << LAYER_CLASS_SHIFT,
         .layer.material_class = SKINK_CLASS_LEAVES},
        {17 << LAYER_GEM_SHIFT, .gem_code = 17},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        const skink_layer_source source = {.gem_code = examples[i].gem_code};
        ck_assert_uint_eq(skink_record_of_layer(&examples[i].layer, &source).words[3],
                          examples[i].flags);
    }
}

START_TEST(a_records_figures_are_in_the_order_that_the_shaders_read) {
    const skink_layer layer = {.depth = 1,
                               .normal_gain = 2,
                               .art_width = 3,
                               .art_height = 4,
                               .averages = {.color = {5, 6, 7},
                                            .coverage = 8,
                                            .roughness = 9,
                                            .metalness = 10,
                                            .specular = 11,
                                            .normal_variance = 12,
                                            .emission = {13, 14, 15}}};
    const skink_layer_record record = skink_record_of_layer(&layer, &(skink_layer_source){0});
    float figures[15];
    memcpy(figures, &record.words[4], sizeof figures);
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        ck_assert_float_eq(figures[i], (float)(i + 1));
    }
}

START_TEST(each_place_of_an_array_has_its_layers_record) {
    const skink_node nodes[] = {
        {"m:film", TILES({"strip.png", .clamp_vertical = true,
                          .animation = {SKINK_ANIMATION_VERTICAL_FRAMES, 16, 16, 2}})}};
    made_game game;
    make_game((skink_content_desc){NODES(nodes)}, &game);
    skink_side side;
    ck_assert(skink_content_side(game.content, (skink_voxel){0}, 0, SKINK_TILES_BASE, &side));
    const skink_layer *layer = &skink_content_layers(game.content, &(size_t){0})[side.layer];
    skink_array_place place = skink_array_layer(game.content, layer->array, layer->index_in_array);
    ck_assert(place.layer == layer && place.is_new);
    const uint32_t *words = place.record.words;
    ck_assert(words[0] == 16 && words[1] == 16 && words[2] == 4);
    ck_assert(words[20] == 4 && words[21] == 500 && words[22] == 0 && words[23] == 1);
    ck_assert_ptr_null(skink_array_layer(game.content, layer->array, 99).layer);
    ck_assert_ptr_null(skink_array_layer(game.content, 99, 0).layer);
    free_game(&game);
}

START_TEST(the_nearest_lamps_are_lit_and_those_that_touch_share_their_light) {
    skink_lamp lamps[] = {{{30}, 14}, {{11}, 7}, {{-2}, 7}, {{10}, 7}, {{10, 1}, 14}};
    skink_lamp_desc desc = {.strength = 1, .most = 4, .reach = 64};
    skink_lamp_pool pool = skink_light_lamps(lamps, COUNT_OF(lamps), &desc);
    ck_assert(pool.count == 4 && pool.bake_start == 30 && pool.bake_end == 93);
    const double reds[] = {1, 0.5, 2, 0.5, 0};
    for (size_t i = 0; i < COUNT_OF(lamps); i++) {
        ck_assert_double_eq_tol(lamps[i].light.x, reds[i], 1e-12);
    }
    desc.most = 9;
    ck_assert(skink_light_lamps(lamps, COUNT_OF(lamps), &desc).bake_start == 64);
    pool = skink_light_lamps(NULL, 0, &desc);
    ck_assert(pool.bake_start == -1 && pool.bake_end == 0);
}

static double gap_between(skink_vector a, skink_vector b) {
    return sqrt(pow(a.x - b.x, 2) + pow(a.y - b.y, 2) + pow(a.z - b.z, 2));
}

// On a coarse grid, so that many touch, and many are as far away as another.
static skink_lamp seeded_lamp(uint64_t *seed) {
    skink_lamp lamp = {0};
    lamp.position.x = seeded_below(seed, 3);
    lamp.position.y = seeded_below(seed, 3);
    lamp.position.z = seeded_below(seed, 6);
    lamp.level = 7 + 7 * seeded_below(seed, 2);
    lamp.distance = seeded_below(seed, 6); // left from an earlier frame
    return lamp;
}

static bool has_its_share(const skink_lamp *lamp, const skink_lamp *lamps, size_t count) {
    int crowd = 0;
    for (const skink_lamp *other = lamps; other < lamps + count; other++) {
        crowd += other->level == lamp->level && gap_between(other->position, lamp->position) < 1.75;
    }
    double red = 2 * (lamp->level / 14) / crowd;
    skink_vector light = {red, red * skink_srgb_to_linear(0.85), red * skink_srgb_to_linear(0.6)};
    return gap_between(lamp->light, light) < 1e-12;
}

// The lamps on either side of those given must have no part in it.
START_TEST(lamps_are_sorted_stably_and_each_shares_with_all_that_touch_it) {
    const skink_lamp_desc desc = {.eye = {1, 1, 1}, .strength = 1, .most = 12};
    uint64_t seed = 1;
    for (int round = 0; round < 100; round++) {
        skink_lamp given[14];
        for (size_t i = 0; i < COUNT_OF(given); i++) {
            given[i] = seeded_lamp(&seed);
        }
        skink_lamp all[COUNT_OF(given)];
        skink_lamp *lamps = (skink_lamp *)memcpy(all, given, sizeof all) + 1;
        ck_assert_uint_eq(skink_light_lamps(lamps, desc.most, &desc).count, desc.most);
        for (const skink_lamp *lamp = lamps; lamp < lamps + desc.most; lamp++) {
            ck_assert(gap_between(lamp->position, given[1 + lamp->number].position) == 0 &&
                      lamp->distance == gap_between(lamp->position, desc.eye) &&
                      has_its_share(lamp, lamps, desc.most));
            ck_assert(lamp == lamps || lamp[-1].distance < lamp->distance ||
                      (lamp[-1].distance == lamp->distance && lamp[-1].number < lamp->number));
        }
    }
}

START_TEST(a_crack_goes_through_its_frames_and_no_further) {
    skink_image strip = flat_image(2, 10, TEXEL(0));
    const double progress[] = {-1, 0.19, 0.2, 0.99, 1, NAN};
    const uint32_t rows[] = {0, 0, 2, 8, 8, 0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        skink_image frame = skink_crack_frame(&strip, progress[i]);
        ck_assert(frame.height == 2 && frame.rgba == texel_of(&strip, 0, rows[i]));
    }
    skink_image_free(NULL, &strip);
}

TEST_SUITE(a_surface_is_drawn_by_its_route_and_its_art, a_far_surface_says_so_in_its_style,
           any_one_vertex_calls_for_the_draw_of_its_layer,
           a_records_flags_are_those_of_the_shaders_interface,
           a_records_figures_are_in_the_order_that_the_shaders_read,
           each_place_of_an_array_has_its_layers_record,
           the_nearest_lamps_are_lit_and_those_that_touch_share_their_light,
           lamps_are_sorted_stably_and_each_shares_with_all_that_touch_it,
           a_crack_goes_through_its_frames_and_no_further)
