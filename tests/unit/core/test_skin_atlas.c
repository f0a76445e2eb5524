// A skin's image as an atlas: the size of its art, the pixels of its faces, and their relief.
#include "support/composing.h"
#include "support/made_images.h"
#include "support/memory.h"
#include "texture/skin_faces.h"
#include "unit/suite.h"

#include <skink/entity.h>
#include <stdlib.h>
#include <string.h>

#define GREY TEXEL(128, 128, 128, 255)

enum {
    HEIGHT = 3
};

static const skink_entity_mesh no_faces = {0};

static skink_layer skin_of(skink_skin_desc desc) {
    desc.mesh = desc.mesh ? desc.mesh : &no_faces;
    skink_layer layer;
    ck_assert_int_eq(skink_skin_create(NULL, &desc, &layer, NULL), SKINK_OK);
    return layer;
}

// ---- The size of the art

// A small image is drawn in the albedo's place, so that a large one costs little.
static void assert_art_size(const skink_image *albedo, uint32_t map_width, uint32_t width,
                            uint32_t height) {
    skink_image map = flat_image(map_width, 1, GREY);
    skink_layer layer =
        skin_of((skink_skin_desc){{albedo, &map}, &map, .finish = SKINK_FINISH_PLAIN});
    ck_assert_msg(layer.art_width == width && layer.art_height == height, "%ux%u gave %ux%u",
                  albedo->width, albedo->height, layer.art_width, layer.art_height);
    skink_layer_free(NULL, &layer);
    skink_image_free(NULL, &map);
}

START_TEST(a_texel_is_the_largest_block_up_to_64_pixels_that_leaves_the_art_8_a_side) {
    // A flat albedo's size, its map's width, and the art's size.
    static const uint32_t cases[][5] = {
        {16, 16, 16, 8, 8},   {32, 16, 32, 16, 8},  {16, 32, 16, 8, 16},
        {17, 16, 17, 17, 16}, {16, 17, 16, 16, 17}, {16, 16, 8, 8, 8},
        {16, 16, 17, 16, 16}, {512, 512, 1, 8, 8},  {520, 520, 1, 10, 10},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        skink_image albedo = flat_image(cases[i][0], cases[i][1], GREY);
        assert_art_size(&albedo, cases[i][2], cases[i][3], cases[i][4]);
        skink_image_free(NULL, &albedo);
    }
}

START_TEST(one_odd_pixel_anywhere_shows_that_art_was_not_enlarged) {
    static const uint32_t places[][2] = {{1, 0}, {0, 1}, {15, 15}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        skink_image albedo = flat_image(16, 16, GREY);
        texel_of(&albedo, places[i][0], places[i][1])[0]++;
        assert_art_size(&albedo, 16, 16, 16);
        skink_image_free(NULL, &albedo);
    }
}

// ---- The pixels of the faces

static skink_entity_face face_over(skink_pixel_rect rect, const skink_image *map) {
    float width = (float)map->width;
    float height = (float)map->height;
    return (skink_entity_face){.bounds = {(float)rect.x / width, (float)rect.y / height,
                                          (float)(rect.x + rect.width) / width,
                                          (float)(rect.y + rect.height) / height}};
}

// Listing faces reads no pixels.
static const skink_image atlas = {32, 16};
static const skink_pixel_rect whole_atlas = {0, 0, 32, 16};

static rect_list faces_of(skink_entity_mesh mesh) {
    return skink_skin_faces(NULL, &(skink_skin_desc){.mesh = &mesh}, &atlas, NULL);
}

static void assert_faces(skink_entity_mesh mesh, const skink_pixel_rect *expected, size_t count) {
    rect_list faces = faces_of(mesh);
    ck_assert_uint_eq(faces.count, count);
    ck_assert(memcmp(faces.items, expected, count * sizeof *expected) == 0);
    free(faces.items);
}

START_TEST(faces_are_listed_once_each_the_larger_first_and_then_in_reading_order) {
    static const skink_pixel_rect listed[] = {{8, 8, 2, 8}, {4, 0, 3, 2}, {0, 1, 3, 2},
                                              {2, 1, 2, 3}, {2, 1, 3, 2}, {0, 0, 4, 1}};
    skink_entity_face faces[2 * COUNT_OF(listed)];
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        faces[i] = face_over(listed[i * 5 % COUNT_OF(listed)], &atlas);
    }
    assert_faces((skink_entity_mesh){faces, COUNT_OF(faces)}, listed, COUNT_OF(listed));
}

START_TEST(a_face_in_a_distant_tile_shows_the_same_pixels) {
    skink_entity_face face = {.bounds = {5.25F, -6.5F, 5.5F, -6}};
    assert_faces((skink_entity_mesh){&face, 1}, &(skink_pixel_rect){8, 8, 8, 8}, 1);
}

START_TEST(faces_that_cover_the_map_over_sixteen_times_are_taken_as_one) {
    enum {
        QUARTERS = 16 * 4
    };
    skink_entity_face faces[QUARTERS + 1];
    for (uint32_t i = 0; i < QUARTERS; i++) {
        faces[i] = face_over((skink_pixel_rect){i % 8, i / 8, 16, 8}, &atlas);
    }
    faces[QUARTERS] = face_over((skink_pixel_rect){0, 0, 1, 1}, &atlas);
    rect_list apart = faces_of((skink_entity_mesh){faces, QUARTERS});
    ck_assert_uint_eq(apart.count, QUARTERS);
    free(apart.items);
    assert_faces((skink_entity_mesh){faces, QUARTERS + 1}, &whole_atlas, 1);
}

START_TEST(a_sheet_s_cells_are_its_faces_unless_they_are_over_65536) {
    static const skink_pixel_rect cells[] = {{0, 0, 16, 5},  {16, 0, 16, 5}, {0, 5, 16, 6},
                                             {16, 5, 16, 6}, {0, 11, 16, 5}, {16, 11, 16, 5}};
    assert_faces((skink_entity_mesh){.sheet_size = {2, 3}}, cells, COUNT_OF(cells));
    rect_list most = faces_of((skink_entity_mesh){.sheet_size = {256, 256}});
    ck_assert_uint_eq(most.count, 65536);
    free(most.items);
    assert_faces((skink_entity_mesh){.sheet_size = {1, 65537}}, &whole_atlas, 1);
}

// ---- Inferred relief

static uint32_t held_to(int64_t i, uint32_t length) {
    return i < 0 ? 0 : i < length ? (uint32_t)i : length - 1;
}

// Overwrites a face with the relief that it has alone, its edges running on for ever.
static void infer_alone(const skink_image *art, skink_pixel_rect face, double strength,
                        skink_image *normal) {
    skink_image around = flat_image(3, 3, GREY);
    for (uint32_t i = 0; i < face.width * face.height; i++) {
        uint32_t x = i % face.width;
        uint32_t y = i / face.width;
        for (int64_t n = 0; n < 9; n++) {
            memcpy(around.rgba + n * SKINK_PIXEL_BYTES,
                   texel_of(art, face.x + held_to(x + n % 3 - 1, face.width),
                            face.y + held_to(y + n / 3 - 1, face.height)),
                   SKINK_PIXEL_BYTES);
        }
        skink_image relief;
        ck_assert_int_eq(skink_relief_infer(NULL, &around, strength, &relief, NULL), SKINK_OK);
        memcpy(texel_of(normal, face.x + x, face.y + y), texel_of(&relief, 1, 1),
               SKINK_PIXEL_BYTES);
        skink_image_free(NULL, &relief);
    }
    skink_image_free(NULL, &around);
}

// A coarser `_s` must not make the relief coarser.
static void assert_inferred(uint32_t width, uint32_t height, skink_pixel_rect rect, double stated) {
    uint64_t seed = 1;
    skink_image art = noise_image(width, height, 256, &seed);
    skink_image coarse = flat_image(1, 1, GREY);
    double strength = stated == 0 ? SKINK_RELIEF_STRENGTH : stated;
    skink_image expected;
    ck_assert_int_eq(skink_relief_infer(NULL, &art, strength, &expected, NULL), SKINK_OK);
    if (rect.width < width || rect.height < height) {
        infer_alone(&art, rect, strength, &expected);
    }
    skink_entity_face face = face_over(rect, &art);
    skink_layer layer = skin_of((skink_skin_desc){{&art, NULL, &coarse, .relief_strength = stated},
                                                  .mesh = &(skink_entity_mesh){&face, 1}});
    ck_assert(images_match(&layer.mips[SKINK_IMAGE_NORMAL][0], &expected));
    skink_layer_free(NULL, &layer);
    skink_image_free(NULL, &art);
    skink_image_free(NULL, &coarse);
    skink_image_free(NULL, &expected);
}

START_TEST(a_face_s_relief_is_inferred_from_its_own_pixels_at_the_stated_strength) {
    assert_inferred(8, 8, (skink_pixel_rect){2, 1, 4, 5}, 0);
    assert_inferred(8, 8, (skink_pixel_rect){0, 3, 5, 3}, 0.5);
    assert_inferred(8, 8, (skink_pixel_rect){3, 3, 1, 1}, 0);
    assert_inferred(2, 8, (skink_pixel_rect){0, 0, 2, 4}, 0);
    assert_inferred(8, 2, (skink_pixel_rect){0, 0, 4, 2}, 0);
}

START_TEST(a_face_that_is_the_whole_image_wraps_as_a_tile_does) {
    assert_inferred(8, 4, (skink_pixel_rect){0, 0, 8, 4}, 0);
}

static skink_origin origin_of_relief(uint32_t width, uint32_t height, double strength) {
    skink_image art = flat_image(width, height, GREY);
    skink_layer layer = skin_of((skink_skin_desc){{&art, .relief_strength = strength}});
    skink_origin origin = layer.normal_origin;
    skink_layer_free(NULL, &layer);
    skink_image_free(NULL, &art);
    return origin;
}

START_TEST(no_relief_is_inferred_on_a_line_of_pixels_or_at_a_negative_strength) {
    ck_assert_int_eq(origin_of_relief(2, 2, 0), SKINK_ORIGIN_DERIVED);
    ck_assert_int_eq(origin_of_relief(1, 2, 0), SKINK_ORIGIN_NEUTRAL);
    ck_assert_int_eq(origin_of_relief(2, 1, 0), SKINK_ORIGIN_NEUTRAL);
    ck_assert_int_eq(origin_of_relief(2, 2, -1), SKINK_ORIGIN_NEUTRAL);
}

START_TEST(any_face_fits_the_limits_that_the_art_does) {
    const skink_host tight = {.limits = {.image_side = 6, .image_pixels = 36}};
    skink_image art = flat_image(6, 6, GREY);
    skink_entity_face face = face_over((skink_pixel_rect){0, 0, 6, 5}, &art);
    skink_skin_desc desc = {{&art}, .mesh = &(skink_entity_mesh){&face, 1}};
    skink_layer layer;
    ck_assert_int_eq(skink_skin_create(&tight, &desc, &layer, NULL), SKINK_OK);
    skink_layer_free(&tight, &layer);
    skink_image_free(NULL, &art);
}

// ---- Authored relief

static uint8_t opaque_texels[] = {9, 9, 9, 255, 9, 9, 9, 255};
static uint8_t height_texels[] = {128, 128, 255, 200, 128, 128, 255, 0};
static const skink_image opaque = {2, 1, opaque_texels};
static const skink_image heights = {2, 1, height_texels};

START_TEST(the_least_crest_is_a_crest) {
    skink_layer layer = skin_of((skink_skin_desc){{&opaque, &heights}, .crest = 1});
    ck_assert_int_eq(texel_of(&layer.mips[SKINK_IMAGE_NORMAL][0], 1, 0)[HEIGHT], 254);
    skink_layer_free(NULL, &layer);
}

static float depth_with(const skink_image *map, skink_finish finish) {
    skink_layer layer =
        skin_of((skink_skin_desc){{&opaque, map, .relief_depth = 0.0625}, .finish = finish});
    float depth = layer.depth;
    skink_layer_free(NULL, &layer);
    return depth;
}

START_TEST(a_stated_depth_needs_a_carved_finish_and_heights_that_differ) {
    ck_assert_float_eq(depth_with(&heights, SKINK_FINISH_CARVED), 0.0625F);
    ck_assert_float_eq(depth_with(&heights, SKINK_FINISH_MAPPED), 0);
    ck_assert_float_eq(depth_with(&opaque, SKINK_FINISH_CARVED), 0);
}

START_TEST(an_empty_map_is_refused_even_by_a_finish_that_would_not_use_it) {
    skink_skin_desc desc = {
        {&opaque, .specular = &(skink_image){0}}, .mesh = &no_faces, .finish = SKINK_FINISH_PLAIN};
    skink_layer layer;
    ck_assert_int_eq(skink_skin_create(NULL, &desc, &layer, NULL), SKINK_ERROR_ARGUMENT);
}

static uint8_t crest_of(const skink_host *host, const char *expression, skink_status status) {
    uint8_t crest = 99;
    ck_assert_int_eq(skink_stack_crest(host, composing_media(), expression, &crest, NULL), status);
    return crest;
}

// The art's upper texel is a hole, and its map has two rows to each texel.
static void add_holed_part(void) {
    start_composing(NULL, NULL);
    ADD_ALBEDO("a.png", 1, 2, 0x00, 0xFF);
    ADD_NORMAL("a.png", 1, 4, 0x8080FFF0, 0x8080FFE0, 0x8080FF10, 0x8080FF20);
}

START_TEST(a_crest_is_taken_only_from_the_rows_of_a_finer_map_that_are_drawn) {
    add_holed_part();
    ck_assert_int_eq(crest_of(NULL, "a.png", SKINK_OK), 0x20);
    ADD_ALBEDO("clear.png", 1, 1, 0x00);
    ADD_NORMAL("clear.png", 1, 1, NEUTRAL_NORMAL);
    ck_assert_int_eq(crest_of(NULL, "clear.png", SKINK_OK), 0);
}

START_TEST(a_crest_survives_a_mistake_but_is_zero_after_a_failure) {
    add_holed_part();
    ck_assert_int_eq(crest_of(NULL, "a.png^(b.png", SKINK_OK), 0x20);
    const skink_host tight = {.limits.working_bytes = 1};
    ck_assert_int_eq(crest_of(&tight, "a.png", SKINK_ERROR_LIMIT), 0);
}

START_TEST(a_skin_s_own_emission_and_roughness_floor_outrank_its_tile_s) {
    start_composing(NULL, NULL);
    skink_texture_material tile = {"a.png", .emission = 0.25, .roughness_floor = 0.82};
    skink_skin_desc desc = {{.emission = 0.5, .roughness_floor = 0.125}};
    ck_assert_int_eq(skink_skin_follow_tile(NULL, composing_media(), &tile, &desc, NULL), SKINK_OK);
    ck_assert(desc.layer.emission == 0.5 && desc.layer.roughness_floor == 0.125);
}

TEST_SUITE(a_texel_is_the_largest_block_up_to_64_pixels_that_leaves_the_art_8_a_side,
           one_odd_pixel_anywhere_shows_that_art_was_not_enlarged,
           faces_are_listed_once_each_the_larger_first_and_then_in_reading_order,
           a_face_in_a_distant_tile_shows_the_same_pixels,
           faces_that_cover_the_map_over_sixteen_times_are_taken_as_one,
           a_sheet_s_cells_are_its_faces_unless_they_are_over_65536,
           a_face_s_relief_is_inferred_from_its_own_pixels_at_the_stated_strength,
           a_face_that_is_the_whole_image_wraps_as_a_tile_does,
           no_relief_is_inferred_on_a_line_of_pixels_or_at_a_negative_strength,
           any_face_fits_the_limits_that_the_art_does, the_least_crest_is_a_crest,
           a_stated_depth_needs_a_carved_finish_and_heights_that_differ,
           an_empty_map_is_refused_even_by_a_finish_that_would_not_use_it,
           a_crest_is_taken_only_from_the_rows_of_a_finer_map_that_are_drawn,
           a_crest_survives_a_mistake_but_is_zero_after_a_failure,
           a_skin_s_own_emission_and_roughness_floor_outrank_its_tile_s)
