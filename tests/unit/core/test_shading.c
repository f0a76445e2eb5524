#include "support/made_images.h"
#include "support/stage.h"
#include "unit/suite.h"

#include <math.h>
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

START_TEST(the_moon_stands_opposite_the_sun_and_gives_less_light) {
    ck_assert(skink_sun_at(12).y == 1 && skink_sun_at(6).y == 0 && skink_sun_at(6).x > 0);
    skink_sky (*const looks[])(skink_vector) = {skink_natural_sky, skink_goanna_sky};
    for (size_t i = 0; i < COUNT_OF(looks); i++) {
        skink_sky day = looks[i](skink_sun_at(10));
        skink_sky night = looks[i](skink_sun_at(22));
        ck_assert(!day.is_moon && night.is_moon && night.sun_light.y < day.sun_light.y / 4);
        ck_assert_double_eq_tol(night.to_sun.x, day.to_sun.x, 1e-12);
    }
}

static bool is_at_most(skink_vector a, skink_vector b) {
    const double rounding = 1e-12;
    return a.x <= b.x + rounding && a.y <= b.y + rounding && a.z <= b.z + rounding;
}

static bool is_bluish(skink_vector color) {
    return color.x <= color.y && color.y <= color.z;
}

static bool is_reddish(skink_vector color) {
    return color.x >= color.y && color.y >= color.z;
}

static skink_sky sky_at_height(int hundredths) {
    double height = hundredths / 100.0;
    return skink_natural_sky((skink_vector){sqrt(1 - height * height), height, 0});
}

START_TEST(the_natural_sky_has_the_colours_of_air) {
    for (int height = -100; height <= 100; height++) {
        skink_sky sky = sky_at_height(height);
        ck_assert(is_bluish(sky.dome_top) && is_bluish(sky.shaded_cloud));
        ck_assert(is_at_most(sky.dome_top, sky.dome_horizon));
        ck_assert(is_at_most(sky.shaded_cloud, sky.lit_cloud));
        ck_assert(is_at_most(sky.lit_cloud, (skink_vector){0.8, 0.8, 0.8}));
        ck_assert(is_at_most(sky.sun_light, (skink_vector){0.9, 0.9, 0.9}));
        ck_assert(sky.is_moon ? is_bluish(sky.sun_light) : is_reddish(sky.sun_light));
        ck_assert(is_reddish(sky.glow) && sky.glow.x < 1);
        ck_assert(sky.stars <= 1 && (sky.is_moon || sky.stars == 0));
        ck_assert_double_eq(sky.sun_disc.y, sky.is_moon ? 0 : 24 * sky.sun_light.y);
    }
}

START_TEST(the_natural_sky_brightens_and_its_sun_whitens_as_that_rises) {
    const skink_sky midnight = sky_at_height(-100);
    ck_assert(midnight.stars == 1 && midnight.glow.x == 0);
    for (int height = -99; height <= 100; height++) {
        skink_sky low = sky_at_height(height - 1);
        skink_sky high = sky_at_height(height);
        ck_assert(is_at_most(low.dome_top, high.dome_top));
        ck_assert(is_at_most(low.dome_horizon, high.dome_horizon));
        ck_assert(is_at_most(low.lit_cloud, high.lit_cloud));
        ck_assert(is_at_most(low.shaded_cloud, high.shaded_cloud));
        ck_assert(high.ground.y >= midnight.ground.y && high.stars <= low.stars);
        ck_assert(height <= 4 ? low.glow.y <= high.glow.y : low.glow.y >= high.glow.y);
        if (height > 4) {
            ck_assert(is_at_most(low.sun_light, high.sun_light));
            ck_assert(low.sun_light.z / low.sun_light.x <= high.sun_light.z / high.sun_light.x);
        }
    }
}

START_TEST(the_natural_sky_lights_by_its_dome_and_its_clouds) {
    for (int height = -100; height <= 100; height += 7) {
        skink_sky sky = sky_at_height(height);
        double cloud = 0.3 * (0.6 * sky.lit_cloud.y + 0.4 * sky.shaded_cloud.y);
        ck_assert_double_eq_tol(sky.ambient_top.y, 0.7 * sky.dome_top.y + cloud, 1e-12);
        ck_assert_double_eq_tol(sky.ambient_horizon.y, 0.7 * sky.dome_horizon.y + cloud, 1e-12);
        double dome = 0.816 * sky.ambient_top.y + 0.184 * sky.ambient_horizon.y;
        ck_assert_double_eq_tol(sky.ground.y, dome + sky.sun_light.y * fmax(sky.to_sun.y, 0),
                                1e-12);
    }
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
    ck_assert(skink_light_lamps(NULL, 0, &desc).bake_end == 0);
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

TEST_SUITE(the_natural_sky_has_the_colours_of_air,
           the_natural_sky_brightens_and_its_sun_whitens_as_that_rises,
           the_natural_sky_lights_by_its_dome_and_its_clouds,
           a_surface_is_drawn_by_its_route_and_its_art,
           each_place_of_an_array_has_its_layers_record,
           the_moon_stands_opposite_the_sun_and_gives_less_light,
           the_nearest_lamps_are_lit_and_those_that_touch_share_their_light,
           a_crack_goes_through_its_frames_and_no_further)
