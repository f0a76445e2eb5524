#include "support/made_images.h"
#include "support/plain_resample.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <math.h>
#include <skink/layer.h>
#include <skink/maths.h>
#include <string.h>

#define GREY TEXEL(128, 128, 128, 255)

// A test's images and layers, freed when its process ends.
static skink_image images[64];
static skink_layer layers[64];

static skink_image *kept(skink_image image) {
    static size_t count;
    images[count] = image;
    return &images[count++];
}

static const skink_layer *layer_of(skink_layer_desc desc) {
    static size_t count;
    skink_error error;
    ck_assert_msg(skink_layer_create(NULL, &desc, &layers[count], &error) == SKINK_OK, "%s",
                  error.message);
    return &layers[count++];
}

static const skink_image *finest(const skink_layer *layer, skink_image_kind kind) {
    return &layer->mips[kind][0];
}

START_TEST(missing_companions_are_derived_or_left_neutral) {
    uint64_t seed = 1;
    skink_layer_desc desc = {kept(noise_image(16, 16, 256, &seed)),
                             .material_class = SKINK_CLASS_LEAVES, .emission = 0.2};
    const skink_layer *derived = layer_of(desc);
    ck_assert_int_eq(derived->normal_origin, SKINK_ORIGIN_DERIVED);
    ck_assert_int_eq(derived->specular_origin, SKINK_ORIGIN_DERIVED);
    ck_assert_mem_eq(finest(derived, SKINK_IMAGE_SPECULAR)->rgba, TEXEL(77, 10, 160, 51), 4);
    ck_assert(derived->has_alpha && derived->has_scattering);
    ck_assert(derived->depth == 0 && derived->normal_gain == 1);

    desc.relief_strength = -1;
    desc.no_class_specular = true;
    const skink_layer *neutral = layer_of(desc);
    ck_assert_int_eq(neutral->normal_origin, SKINK_ORIGIN_NEUTRAL);
    ck_assert_int_eq(neutral->specular_origin, SKINK_ORIGIN_NEUTRAL);
    ck_assert_mem_eq(finest(neutral, SKINK_IMAGE_NORMAL)->rgba, TEXEL(128, 128, 255, 0), 4);
    ck_assert_mem_eq(finest(neutral, SKINK_IMAGE_SPECULAR)->rgba, TEXEL(0, 10, 0, 255), 4);
    ck_assert(!neutral->has_scattering && neutral->averages.normal_variance == 0);
    ck_assert(neutral->averages.roughness == 1 && neutral->averages.specular == 0.2F);

    for (uint32_t width = 1; width <= 3; width++) {
        const skink_layer *narrow =
            layer_of((skink_layer_desc){kept(flat_image(width, 4 - width, GREY))});
        ck_assert_int_eq(narrow->normal_origin,
                         width == 2 ? SKINK_ORIGIN_DERIVED : SKINK_ORIGIN_NEUTRAL);
    }
    const skink_layer *one_texel = layer_of((skink_layer_desc){kept(flat_image(1, 1, GREY))});
    ck_assert_int_eq(one_texel->normal_origin, SKINK_ORIGIN_NEUTRAL);
    ck_assert(one_texel->level_count == 1 && !one_texel->has_alpha);
}

START_TEST(a_layer_grows_to_a_companion_that_is_a_whole_multiple) {
    // The `_n`'s size, the `_s`'s side, the texture size, and the layer's side.
    const uint32_t cases[][5] = {
        {32, 32, 0, 0, 32},    {0, 0, 16, 0, 16},      {8, 8, 32, 0, 8},
        {128, 128, 0, 0, 128}, {128, 128, 0, 128, 32}, {132, 132, 0, 0, 4},
        {10, 10, 0, 0, 4},     {16, 8, 0, 0, 4},       {2, 2, 0, 0, 4},
    };
    uint64_t seed = 2;
    const skink_image *art = kept(noise_image(4, 4, 256, &seed));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const uint32_t *c = cases[i];
        const skink_layer *layer = layer_of((skink_layer_desc){
            art, c[0] ? kept(flat_image(c[0], c[1], GREY)) : NULL,
            c[2] ? kept(flat_image(c[2], c[2], GREY)) : NULL, .texture_size = c[3]});
        for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
            ck_assert_msg(layer->mips[kind][0].width == c[4] && layer->mips[kind][0].height == c[4],
                          "case %zu", i);
        }
        ck_assert(layer->art_width == 4 && layer->art_height == 4);
        ck_assert_mem_eq(texel_of(finest(layer, SKINK_IMAGE_ALBEDO), c[4] / 2 - 1, c[4] / 2),
                         texel_of(art, 1, 2), 4);
    }
}

START_TEST(mips_use_each_kind_s_filter_down_to_one_texel) {
    uint64_t seed = 3;
    const skink_image *noise = kept(noise_image(40, 10, 5, &seed));
    const skink_layer *layer = layer_of((skink_layer_desc){noise, noise, noise});
    const uint32_t sizes[][2] = {{40, 10}, {20, 5}, {10, 2}, {5, 1}, {2, 1}, {1, 1}};
    ck_assert_uint_eq(layer->level_count, 6);
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        const skink_image *expected = noise;
        for (int level = 0; level < 6; level++) {
            expected = kept(
                plain_resample(expected, (skink_image_kind)kind, sizes[level][0], sizes[level][1]));
            ck_assert(images_match(&layer->mips[kind][level], expected));
        }
    }
}

START_TEST(depth_is_measured_given_or_the_class_s) {
    skink_layer_desc desc = {kept(flat_image(16, 16, GREY)), kept(bumps_image(64, 0.06)),
                             .material_class = SKINK_CLASS_STONE};
    float measured = layer_of(desc)->depth;
    ck_assert_float_eq_tol(measured, 0.06F, 0.002F);
    desc.albedo = kept(flat_image(12, 12, GREY)); // the map is reduced to fit
    ck_assert_float_eq(layer_of(desc)->depth, measured);
    desc.normal = kept(bumps_image(16, 0.06));
    ck_assert_float_eq(layer_of(desc)->depth, 0.045F);
    desc.relief_depth = 0.02;
    ck_assert_float_eq(layer_of(desc)->depth, 0.02F);
    desc.normal = kept(flat_image(64, 64, GREY));
    ck_assert_float_eq(layer_of(desc)->depth, 0);
}

START_TEST(a_roughness_floor_dulls_only_what_is_smoother) {
    static const struct {
        double floor;
        uint8_t rough;
        uint8_t smooth;
    } cases[] = {{0.82, 20, 45}, {1.5, 0, 0}, {-0.5, 20, 200}};
    skink_image specular = {2, 1, (uint8_t[]){20, 10, 3, 255, 200, 10, 3, 255}};
    skink_layer_desc desc = {kept(flat_image(2, 1, GREY)), NULL, &specular};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        desc.roughness_floor = cases[i].floor;
        ck_assert_mem_eq(finest(layer_of(desc), SKINK_IMAGE_SPECULAR)->rgba,
                         ((uint8_t[]){cases[i].rough, 10, 3, 255, cases[i].smooth, 10, 3, 255}), 8);
    }
}

START_TEST(averages_decode_each_texel_first) {
    skink_image albedo = {4, 1,
                          (uint8_t[]){255, 0, 0, 128, 0, 0, 0, 128, 9, 255, 9, 0, 9, 9, 9, 0}};
    skink_image normal = {2, 1, (uint8_t[]){255, 128, 255, 255, 128, 127, 255, 255}};
    skink_image specular = {2, 1, (uint8_t[]){255, 230, 0, 0, 0, 229, 65, 0}};
    const skink_layer *layer = layer_of((skink_layer_desc){&albedo, &normal, &specular});
    const skink_layer_averages *averages = &layer->averages;
    ck_assert_float_eq_tol(averages->color[0], 0.21404F, 1e-5F); // sRGB 0.5
    ck_assert_float_eq(averages->color[1], 0);
    ck_assert_float_eq(averages->coverage, 0.5F);
    ck_assert_float_eq_tol(averages->normal_variance, 0.5F, 1e-4F);
    ck_assert_float_eq_tol(averages->roughness, 0.52F, 1e-6F);
    ck_assert_float_eq(averages->metalness, 0.5F);
    ck_assert_float_eq(averages->specular, 0.75F);
    ck_assert(!layer->has_scattering);
}

static const skink_layer *chequered(uint32_t square, skink_class material_class) {
    skink_image *albedo = kept(flat_image(16, 16, GREY));
    for (uint32_t i = 0; i < 16 * 16; i++) {
        texel_of(albedo, i % 16, i / 16)[1] = (i % 16 / square + i / 16 / square) % 2 ? 200 : 20;
    }
    return layer_of((skink_layer_desc){albedo, .material_class = material_class});
}

START_TEST(only_fine_granular_tiles_take_detail) {
    const skink_layer *fine = chequered(1, SKINK_CLASS_SAND);
    const skink_layer *coarse = chequered(4, SKINK_CLASS_SAND);
    ck_assert_float_eq_tol(fine->averages.coarseness, 0, 1e-6F);
    ck_assert_float_eq_tol(coarse->averages.coarseness, 1, 1e-6F);
    ck_assert(fine->takes_detail && !coarse->takes_detail);
    ck_assert(!chequered(1, SKINK_CLASS_STONE)->takes_detail);
    ck_assert_float_eq(chequered(16, SKINK_CLASS_SAND)->averages.coarseness, 0);
}

START_TEST(frames_are_counted_and_timed_as_luanti_does) {
    skink_tile_animation strip = {SKINK_ANIMATION_VERTICAL_FRAMES, 16, 16, .length = 2};
    skink_frames frames = skink_animation_frames(&strip, 32, 100);
    ck_assert(frames.count == 3 && frames.columns == 1 && frames.frame_ms == 666);
    const double clocks[] = {0, 0.665, 0.667, 1.997, 1.999, -0.1, INFINITY};
    const uint32_t named[] = {0, 0, 1, 2, 0, 2, 0};
    for (size_t i = 0; i < sizeof clocks / sizeof *clocks; i++) {
        ck_assert_uint_eq(skink_frame_at(&frames, clocks[i]), named[i]);
    }
    strip = (skink_tile_animation){SKINK_ANIMATION_VERTICAL_FRAMES, 2, 1, .length = 0.7F};
    frames = skink_animation_frames(&strip, 16, 56);
    ck_assert(frames.count == 7 && frames.frame_ms == 100);
    ck_assert_uint_eq(skink_animation_frames(&strip, 16, 4).count, 1);

    skink_tile_animation sheet = {SKINK_ANIMATION_SHEET_2D, .frames_w = 3, .frames_h = 2,
                                  .frame_length = 0.25F};
    frames = skink_animation_frames(&sheet, 48, 32);
    ck_assert(frames.count == 6 && frames.columns == 3 && frames.frame_ms == 250);
    ck_assert_uint_eq(skink_animation_frames(NULL, 16, 64).count, 1);
}

START_TEST(a_zero_field_of_an_animation_selects_luanti_s_default) {
    skink_tile_animation strip = {SKINK_ANIMATION_VERTICAL_FRAMES, .aspect_h = 8};
    skink_frames frames = skink_animation_frames(&strip, 64, 640); // 16 to 8, in one second
    ck_assert(frames.count == 20 && frames.frame_ms == 50);
    frames = skink_animation_frames(&(skink_tile_animation){SKINK_ANIMATION_SHEET_2D}, 64, 640);
    ck_assert(frames.count == 1 && frames.frame_ms == 1000);
}

START_TEST(an_image_too_small_for_its_frames_has_one) {
    skink_tile_animation sheet = {SKINK_ANIMATION_SHEET_2D, .frames_w = 3, .frames_h = 2};
    for (uint32_t side = 0; side <= 1; side++) {
        ck_assert_uint_eq(skink_animation_frames(&sheet, side, side).count, 1);
    }
    const skink_image *wide = kept(flat_image(4, 2, GREY));
    skink_image crack = skink_crack_frame(wide, 0.9);
    ck_assert(crack.width == 4 && crack.height == 2 && crack.rgba == wide->rgba);
    ck_assert_uint_eq(skink_frame_at(&(skink_frames){.frame_ms = 1}, 5), 0);
}

// Each cell's red is its number.
static skink_image *numbered(uint32_t side, uint32_t columns, uint32_t rows) {
    skink_image *image = kept(flat_image(side * columns, side * rows, GREY));
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++) {
            texel_of(image, x, y)[0] = (uint8_t)(y / side * columns + x / side);
        }
    }
    return image;
}

static void assert_cells(skink_layer_desc desc, uint32_t side, int albedo, int specular) {
    const skink_layer *layer = layer_of(desc);
    ck_assert(images_match(finest(layer, SKINK_IMAGE_ALBEDO),
                           kept(flat_image(side, side, TEXEL((uint8_t)albedo, 128, 128, 255)))));
    ck_assert(images_match(finest(layer, SKINK_IMAGE_SPECULAR),
                           kept(flat_image(side, side, TEXEL((uint8_t)specular, 128, 128, 255)))));
}

START_TEST(a_frame_is_cut_from_each_image_that_has_frames) {
    skink_tile_animation strip = {SKINK_ANIMATION_VERTICAL_FRAMES};
    skink_layer_desc desc = {numbered(4, 1, 4), NULL, numbered(8, 1, 4), .animation = strip,
                             .frame = 2};
    assert_cells(desc, 8, 2, 2);
    desc.specular = numbered(16, 1, 1);
    assert_cells(desc, 16, 2, 0);
    desc.specular = numbered(4, 1, 10);
    assert_cells(desc, 4, 2, 5);
    assert_cells((skink_layer_desc){numbered(4, 1, 1), NULL, numbered(8, 1, 3)}, 8, 0, 0);

    for (uint32_t columns = 2; columns <= 3; columns++) {
        uint32_t rows = 6 / columns;
        desc = (skink_layer_desc){
            numbered(4, columns, rows), NULL, numbered(8, columns, rows), .frame = 5,
            .animation = {SKINK_ANIMATION_SHEET_2D, .frames_w = columns, .frames_h = rows}};
        assert_cells(desc, 8, 5, 5);
        desc.specular = numbered(8, 1, 1);
        assert_cells(desc, 8, 5, 0);
    }
}

START_TEST(alpha_in_any_frame_makes_every_frame_a_cut_out) {
    skink_image *strip = numbered(4, 1, 3);
    skink_layer_desc desc = {strip, .animation = {SKINK_ANIMATION_VERTICAL_FRAMES}};
    ck_assert(!layer_of(desc)->has_alpha);
    texel_of(strip, 3, 11)[3] = 254;
    ck_assert(layer_of(desc)->has_alpha);
    desc.frame = 3;
    skink_layer layer;
    ck_assert_int_eq(skink_layer_create(NULL, &desc, &layer, NULL), SKINK_ERROR_ARGUMENT);
    ck_assert_int_eq(skink_layer_create(NULL, NULL, &layer, NULL), SKINK_ERROR_ARGUMENT);
}

// Bunching reads no pixels.
static skink_layer sized(uint32_t side, uint32_t frame) {
    return (skink_layer){.mips[SKINK_IMAGE_ALBEDO][0] = {side, side}, .frame = frame};
}

START_TEST(arrays_hold_one_size_and_whole_animations) {
    skink_layer dealt[] = {sized(16, 0), sized(32, 0), sized(16, 0), sized(16, 0), sized(16, 1),
                           sized(32, 0), sized(8, 0),  sized(8, 1),  sized(8, 2),  sized(8, 3)};
    const uint32_t places[][2] = {{0, 0}, {1, 0}, {0, 1}, {2, 0}, {2, 1},
                                  {1, 1}, {3, 0}, {3, 1}, {3, 2}, {3, 3}};
    uint32_t count = 0;
    ck_assert_int_eq(skink_layers_bunch(NULL, dealt, 10, &(skink_bunch_options){3}, &count, NULL),
                     SKINK_OK);
    ck_assert_uint_eq(count, 4);
    for (size_t i = 0; i < 10; i++) {
        ck_assert_msg(dealt[i].array == places[i][0] && dealt[i].index_in_array == places[i][1],
                      "layer %zu", i);
    }
}

START_TEST(layers_that_share_only_one_side_go_to_different_arrays) {
    skink_layer dealt[] = {sized(16, 0), sized(16, 0), sized(16, 0)};
    dealt[1].mips[SKINK_IMAGE_ALBEDO][0].width = 8;
    dealt[2].mips[SKINK_IMAGE_ALBEDO][0].height = 8;
    ck_assert_int_eq(skink_layers_bunch(NULL, dealt, 3, NULL, NULL, NULL), SKINK_OK);
    ck_assert(dealt[0].array == 0 && dealt[1].array == 1 && dealt[2].array == 2);
}

START_TEST(bunching_stops_at_the_count_even_within_an_animation) {
    skink_layer dealt[] = {sized(16, 0), sized(16, 0), sized(16, 1), sized(16, 2)};
    ck_assert_int_eq(skink_layers_bunch(NULL, dealt, 3, NULL, NULL, NULL), SKINK_OK);
    ck_assert(dealt[2].index_in_array == 2 && dealt[3].index_in_array == 0);
}

// Of an inferred layer among authored ones whose leans fall in even steps from `steepest`.
static float gain_among(size_t authored, float steepest) {
    skink_layer dealt[32];
    for (size_t i = 0; i < authored; i++) {
        float lean = steepest * (float)(authored - i) / (float)authored;
        dealt[i] = sized(16, 0);
        dealt[i].normal_origin = SKINK_ORIGIN_AUTHORED;
        dealt[i].averages.normal_variance = lean * lean;
    }
    dealt[authored] = sized(16, 0);
    dealt[authored + 1] = sized(32, 0);
    ck_assert_int_eq(skink_layers_bunch(NULL, dealt, 2 + authored, NULL, NULL, NULL), SKINK_OK);
    ck_assert_float_eq(dealt[authored + 1].normal_gain, 1);
    ck_assert_float_eq(dealt[authored].normal_gain, dealt[0].normal_gain);
    return dealt[0].normal_gain;
}

START_TEST(a_pack_s_gain_brings_its_steep_maps_to_55_degrees) {
    float target = (float)sin(55 * SKINK_PI / 180);
    ck_assert_float_eq_tol(gain_among(20, 0.4F), target / 0.38F, 1e-5F);
    ck_assert_float_eq_tol(gain_among(11, 0.44F), target / 0.4F, 1e-5F);
    ck_assert_float_eq_tol(gain_among(8, 0.4F), target / 0.4F, 1e-5F);
    ck_assert_float_eq(gain_among(7, 0.4F), 1);
    ck_assert_float_eq(gain_among(8, 0.95F), 1);
    ck_assert_float_eq(gain_among(8, 0), 4);
}

static void create_and_bunch(const skink_host *host) {
    uint64_t seed = 1;
    skink_image albedo = noise_image(8, 4, 9, &seed);
    skink_image companion = noise_image(24, 12, 9, &seed);
    skink_layer_desc descs[] = {
        {&albedo, &companion, &companion, .animation = {SKINK_ANIMATION_SHEET_2D, .frames_w = 2}},
        {&albedo, &companion, &companion, .texture_size = 32},
        {&albedo}};
    skink_layer made[3];
    for (int i = 0; i < 3; i++) {
        SWEPT_INTO(&made[i], skink_layer_create, host, &descs[i]);
    }
    uint32_t arrays = 0;
    SWEPT_INTO(&arrays, skink_layers_bunch, host, made, 3, NULL);
    SWEEP_RECORD(arrays);
    for (int i = 0; i < 3; i++) {
        sweep_record_layer(&made[i]);
        skink_layer_free(host, &made[i]);
    }
    skink_image_free(NULL, &albedo);
    skink_image_free(NULL, &companion);
}

START_TEST(failures_leave_nothing) {
    sweep_allocations(create_and_bunch);
}

static skink_status try_layer(const skink_host *host, const skink_layer_desc *desc) {
    skink_layer layer;
    skink_status status = skink_layer_create(host, desc, &layer, NULL);
    ck_assert((layer.mips[0][0].rgba != NULL) == (status == SKINK_OK));
    skink_layer_free(host, &layer);
    return status;
}

START_TEST(an_empty_image_is_refused) {
    const skink_image *grey = kept(flat_image(2, 2, GREY));
    const skink_image no_pixels = {2, 2, NULL};
    const skink_image no_size = {2, 0, grey->rgba};
    const skink_layer_desc descs[] = {
        {NULL}, {&no_pixels}, {&no_size}, {grey, &no_pixels}, {grey, grey, &no_size}};
    for (size_t i = 0; i < sizeof descs / sizeof *descs; i++) {
        ck_assert_int_eq(try_layer(NULL, &descs[i]), SKINK_ERROR_ARGUMENT);
    }
}

START_TEST(sixteen_levels_hold_a_side_of_65535) {
    const skink_host roomy = {.limits.image_side = 1 << 16};
    skink_image *line = kept((skink_image){0});
    ck_assert_int_eq(skink_image_create(&roomy, 1 << 16, 1, line, NULL), SKINK_OK);
    ck_assert_int_eq(try_layer(&roomy, &(skink_layer_desc){line}), SKINK_ERROR_LIMIT);
    line->width--;
    ck_assert_int_eq(try_layer(&roomy, &(skink_layer_desc){line}), SKINK_OK);
}

START_TEST(art_is_enlarged_to_its_map_as_far_as_the_texture_size_allows) {
    static const uint32_t widths[][2] = {{0, 16}, {64, 16}, {32, 8}, {8, 4}};
    skink_layer_desc desc = {kept(flat_image(4, 4, GREY)), kept(flat_image(16, 16, GREY))};
    for (size_t i = 0; i < sizeof widths / sizeof *widths; i++) {
        desc.texture_size = widths[i][0];
        ck_assert_uint_eq(finest(layer_of(desc), SKINK_IMAGE_ALBEDO)->width, widths[i][1]);
    }
}

START_TEST(a_map_too_small_to_cut_serves_every_frame_and_clear_art_has_no_colour) {
    static const uint32_t sizes[][2] = {{1, 1}, {1, 2}, {2, 1}};
    skink_layer_desc desc = {kept(flat_image(4, 4, TEXEL(9, 9, 9, 0))), .frame = 3,
                             .animation = {SKINK_ANIMATION_SHEET_2D, .frames_w = 2, .frames_h = 2}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        desc.specular = kept(flat_image(sizes[i][0], sizes[i][1], TEXEL(1, 2, 3, 4)));
        const skink_layer *last = layer_of(desc);
        ck_assert_mem_eq(texel_of(finest(last, SKINK_IMAGE_SPECULAR), 1, 1), TEXEL(1, 2, 3, 4), 4);
        ck_assert(last->averages.color[0] == 0 && last->averages.coverage == 0);
    }
}

START_TEST(only_an_animation_counts_against_the_limit_on_work) {
    const skink_host tight = {.limits.working_bytes = 31};
    skink_layer_desc desc = {kept(flat_image(4, 8, GREY))};
    ck_assert_int_eq(try_layer(&tight, &desc), SKINK_OK);
    desc.animation.type = SKINK_ANIMATION_VERTICAL_FRAMES;
    ck_assert_int_eq(try_layer(&tight, &desc), SKINK_ERROR_LIMIT);
    ck_assert_int_eq(try_layer(&(skink_host){.limits.working_bytes = 32}, &desc), SKINK_OK);
}

TEST_SUITE(a_zero_field_of_an_animation_selects_luanti_s_default,
           an_image_too_small_for_its_frames_has_one,
           layers_that_share_only_one_side_go_to_different_arrays,
           bunching_stops_at_the_count_even_within_an_animation,
           missing_companions_are_derived_or_left_neutral,
           a_layer_grows_to_a_companion_that_is_a_whole_multiple,
           mips_use_each_kind_s_filter_down_to_one_texel, depth_is_measured_given_or_the_class_s,
           a_roughness_floor_dulls_only_what_is_smoother, averages_decode_each_texel_first,
           only_fine_granular_tiles_take_detail, frames_are_counted_and_timed_as_luanti_does,
           a_frame_is_cut_from_each_image_that_has_frames,
           alpha_in_any_frame_makes_every_frame_a_cut_out,
           arrays_hold_one_size_and_whole_animations,
           a_pack_s_gain_brings_its_steep_maps_to_55_degrees, failures_leave_nothing,
           an_empty_image_is_refused, sixteen_levels_hold_a_side_of_65535,
           art_is_enlarged_to_its_map_as_far_as_the_texture_size_allows,
           a_map_too_small_to_cut_serves_every_frame_and_clear_art_has_no_colour,
           only_an_animation_counts_against_the_limit_on_work)
