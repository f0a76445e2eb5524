#include "support/composing.h"
#include "support/made_images.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <skink/entity.h>
#include <string.h>

enum {
    HEIGHT = 3
};

// The left and right halves of an image.
static skink_entity_face halves[] = {{.bounds = {0, 0, 0.5F, 1}}, {.bounds = {0.5F, 0, 1, 1}}};
static const skink_entity_mesh two_faces = {halves, 2};

static skink_layer skin_of(skink_skin_desc desc) {
    desc.mesh = desc.mesh ? desc.mesh : &two_faces;
    skink_layer layer;
    ck_assert_int_eq(skink_skin_create(NULL, &desc, &layer, NULL), SKINK_OK);
    return layer;
}

static const uint8_t *normal_at(const skink_layer *layer, uint32_t x, uint32_t y) {
    return texel_of(&layer->mips[SKINK_IMAGE_NORMAL][0], x, y);
}

// Art of 4 by 1 with a hole in its last texel, and its heights.
static uint8_t holed_texels[] = {9, 9, 9, 255, 9, 9, 9, 255, 9, 9, 9, 255, 9, 9, 9, 0};
static uint8_t height_texels[] = {128, 128, 255, 240, 128, 128, 255, 200,
                                  128, 128, 255, 100, 128, 128, 255, 255};
static const skink_image holed = {4, 1, holed_texels};
static const skink_image heights = {4, 1, height_texels};

START_TEST(each_face_is_lifted_by_its_own_highest_drawn_texel) {
    skink_layer layer = skin_of((skink_skin_desc){{&holed, &heights}});
    ck_assert_int_eq(normal_at(&layer, 0, 0)[HEIGHT], 255);
    ck_assert_int_eq(normal_at(&layer, 1, 0)[HEIGHT], 215);
    ck_assert_int_eq(normal_at(&layer, 2, 0)[HEIGHT], 255);
    skink_layer_free(NULL, &layer);
}

// A host then changes the cell and keeps the layer.
START_TEST(every_cell_of_a_sheet_is_a_face_whichever_is_shown) {
    for (uint32_t shown = 0; shown < 2; shown++) {
        skink_entity_desc sprite = {SKINK_VISUAL_UPRIGHT_SPRITE, .sheet_size = {2},
                                    .sheet_cell = {shown}};
        skink_entity_mesh mesh;
        ck_assert_int_eq(skink_entity_mesh_create(NULL, &sprite, &mesh, NULL), SKINK_OK);
        skink_layer layer = skin_of((skink_skin_desc){{&holed, &heights}, .mesh = &mesh});
        ck_assert_int_eq(normal_at(&layer, 1, 0)[HEIGHT], 215);
        ck_assert_int_eq(normal_at(&layer, 2, 0)[HEIGHT], 255);
        skink_layer_free(NULL, &layer);
        skink_entity_mesh_free(NULL, &mesh);
    }
}

START_TEST(a_stacks_crest_lifts_a_face_that_a_flat_part_would_hold_down) {
    skink_layer layer = skin_of((skink_skin_desc){{&holed, &heights}, .crest = 210});
    ck_assert_int_eq(normal_at(&layer, 0, 0)[HEIGHT], 255);
    ck_assert_int_eq(normal_at(&layer, 1, 0)[HEIGHT], 245);
    skink_layer_free(NULL, &layer);
}

static void find_crests(const skink_host *host) {
    const struct {
        skink_media_key key;
        const skink_image *image;
    } files[] = {{{"skin.png"}, &holed},
                 {{"skin.png", SKINK_IMAGE_NORMAL}, &heights},
                 {{"coat.png"}, &holed},
                 {{"skin_mask.png"}, &holed}};
    skink_media *media = NULL;
    ck_assert_int_eq(skink_media_create(NULL, NULL, &media, NULL), SKINK_OK);
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        skink_media_file file = {0};
        ck_assert_int_eq(skink_image_copy(NULL, files[i].image, &file.image, NULL), SKINK_OK);
        ck_assert_int_eq(skink_media_insert(media, &files[i].key, &file, NULL), SKINK_OK);
    }
    skink_media_finish(media);
    uint8_t stacked = 0;
    uint8_t unmapped = 0;
    uint8_t masked = 0; // a mask takes the map of the part that it colours
    SWEPT_INTO(&stacked, skink_stack_crest, host, media, "coat.png^(skin.png^[opacity:90)");
    SWEPT_INTO(&unmapped, skink_stack_crest, host, media, "coat.png^absent.png");
    SWEPT_INTO(&masked, skink_stack_crest, host, media, "coat.png^skin_mask.png");
    ck_assert(!sweep_goes_on() || (stacked == 240 && unmapped == 0 && masked == 240));
    SWEEP_RECORD(stacked);
    skink_media_free(media);
}

START_TEST(the_crest_is_the_highest_drawn_texel_of_any_parts_own_map) {
    sweep_allocations(find_crests);
}

// A map of 128 pixels whose bumps are 0.02 of its width deep, so 0.04 of 16 texels on art of 32.
START_TEST(depth_counts_sixteen_art_texels_to_a_node_even_on_enlarged_art) {
    uint64_t seed = 1;
    skink_image map = bumps_image(128, 0.02);
    skink_image art = noise_image(32, 32, 256, &seed);
    skink_image enlarged = flat_image(128, 128, TEXEL(0));
    for (uint32_t i = 0; i < 128 * 128; i++) {
        texel_of(&art, i % 128 / 4, i / 128 / 4)[3] = 255;
        memcpy(texel_of(&enlarged, i % 128, i / 128), texel_of(&art, i % 128 / 4, i / 128 / 4), 4);
    }
    const skink_image *albedos[] = {&art, &enlarged};
    for (int i = 0; i < 2; i++) {
        skink_layer layer = skin_of((skink_skin_desc){{albedos[i], &map}});
        ck_assert_uint_eq(layer.art_width, 32);
        ck_assert_double_eq_tol(layer.depth, 0.04, 0.002);
        skink_layer_free(NULL, &layer);
    }
    skink_image_free(NULL, &map);
    skink_image_free(NULL, &art);
    skink_image_free(NULL, &enlarged);
}

static skink_layer_desc following(const char *name, skink_layer_desc own) {
    skink_texture_material tile = {name, SKINK_CLASS_WOOD, .emission = 0.25,
                                   .roughness_floor = 0.82};
    skink_skin_desc desc = {own};
    ck_assert_int_eq(skink_skin_follow_tile(NULL, composing_media(), &tile, &desc, NULL), SKINK_OK);
    return desc.layer;
}

// A map of 16 pixels is too small to measure, so on a node it has its class's depth.
START_TEST(a_skin_takes_what_it_lacks_from_its_tile) {
    start_composing(NULL, NULL);
    insert_image("fine.png", SKINK_IMAGE_NORMAL, bumps_image(64, 0.06));
    insert_image("coarse.png", SKINK_IMAGE_NORMAL, bumps_image(16, 0.06));
    skink_layer_desc fine = following("fine.png", (skink_layer_desc){0});
    ck_assert_double_eq_tol(fine.relief_depth, 0.06, 0.002);
    ck_assert_int_eq(fine.material_class, SKINK_CLASS_WOOD);
    ck_assert(fine.emission == 0.25 && fine.roughness_floor == 0.82);
    ck_assert_double_eq(following("coarse.png", (skink_layer_desc){0}).relief_depth, 0.025);
    ck_assert_double_eq(following("bare.png", (skink_layer_desc){0}).relief_depth, 0);

    skink_layer_desc own = following(
        "fine.png", (skink_layer_desc){.material_class = SKINK_CLASS_ICE, .relief_depth = 0.5});
    ck_assert(own.material_class == SKINK_CLASS_ICE && own.relief_depth == 0.5);
}

START_TEST(inferred_relief_takes_no_slope_from_the_next_face) {
    skink_image art = flat_image(8, 4, TEXEL(0, 0, 0, 255));
    for (uint32_t y = 0; y < 4; y++) {
        memset(texel_of(&art, 4, y), 255, (size_t)3 * SKINK_PIXEL_BYTES);
    }
    skink_layer layer = skin_of((skink_skin_desc){{&art}});
    ck_assert_int_eq(layer.normal_origin, SKINK_ORIGIN_DERIVED);
    ck_assert_int_eq(normal_at(&layer, 3, 1)[0], 127);
    ck_assert_int_eq(normal_at(&layer, 4, 1)[0], 127);
    ck_assert_int_gt(normal_at(&layer, 6, 1)[0], 200);
    ck_assert_float_eq(layer.depth, 0);
    skink_layer_free(NULL, &layer);
    skink_image_free(NULL, &art);
}

START_TEST(a_finish_takes_only_its_own_companions) {
    for (skink_finish finish = 0; finish <= SKINK_FINISH_PLAIN; finish++) {
        skink_layer layer = skin_of(
            (skink_skin_desc){{&holed, &heights, &heights, SKINK_CLASS_SAND}, .finish = finish});
        ck_assert_int_eq(layer.depth > 0, finish == SKINK_FINISH_CARVED);
        ck_assert_int_eq(layer.normal_origin != SKINK_ORIGIN_NEUTRAL,
                         finish <= SKINK_FINISH_MAPPED);
        ck_assert_int_eq(layer.specular_origin != SKINK_ORIGIN_NEUTRAL,
                         finish != SKINK_FINISH_PLAIN);
        ck_assert(!layer.takes_detail);
        skink_layer_free(NULL, &layer);
    }
}

START_TEST(a_face_may_lie_in_another_tile_or_repeat_the_image) {
    skink_entity_face faces[] = {{.bounds = {-3, 0, 1e30F, 1}}, {.bounds = {-0.5F, 2, 0, 3}}};
    skink_layer layer =
        skin_of((skink_skin_desc){{&holed, &heights}, .mesh = &(skink_entity_mesh){faces, 2}});
    ck_assert_int_eq(normal_at(&layer, 1, 0)[HEIGHT], 215);
    ck_assert_int_eq(normal_at(&layer, 2, 0)[HEIGHT], 255);
    skink_layer_free(NULL, &layer);
}

static void make_skins(const skink_host *host) {
    skink_image square = {2, 2, holed_texels};
    const skink_skin_desc descs[] = {{{&holed, &heights}, .mesh = &two_faces},
                                     {{&square}, .mesh = &two_faces}};
    for (int i = 0; i < 2; i++) {
        skink_layer layer;
        SWEPT_INTO(&layer, skink_skin_create, host, &descs[i]);
        sweep_record_layer(&layer);
        skink_layer_free(host, &layer);
    }
}

static void follow_a_tile(const skink_host *host) {
    skink_skin_desc desc = {0};
    SWEPT(skink_skin_follow_tile, host, composing_media(), &(skink_texture_material){"fine.png"},
          &desc);
    SWEEP_RECORD(desc.layer.relief_depth);
}

START_TEST(a_skin_survives_each_refusal) {
    start_composing(NULL, NULL);
    insert_image("fine.png", SKINK_IMAGE_NORMAL, bumps_image(64, 0.06));
    sweep_allocations(follow_a_tile);
    sweep_allocations(make_skins);
}

static uint8_t lifted_height(skink_skin_desc desc, skink_entity_face *faces, size_t count,
                             uint32_t x) {
    desc.layer = (skink_layer_desc){&holed, &heights};
    desc.mesh = &(skink_entity_mesh){faces, count};
    skink_layer layer = skin_of(desc);
    uint8_t height = normal_at(&layer, x, 0)[HEIGHT];
    skink_layer_free(NULL, &layer);
    return height;
}

// The third texel, at 100, rises to 255 on a face of its own and to 115 beside the first, at 240.
START_TEST(only_faces_of_the_slot_and_finish_are_lifted_and_the_smaller_last) {
    const skink_uv_rect right = {0.5F, 0, 1, 1};
    skink_entity_face others[] = {{.bounds = right, .slot = 1},
                                  {.bounds = right, .finish = SKINK_FINISH_MAPPED}};
    ck_assert_int_eq(lifted_height((skink_skin_desc){0}, others, 2, 2), 115); // as one whole face
    ck_assert_int_eq(lifted_height((skink_skin_desc){.slot = 1}, others, 2, 2), 255);
    skink_entity_face nested[] = {{.bounds = right}, {.bounds = {0, 0, 1, 1}}};
    ck_assert_int_eq(lifted_height((skink_skin_desc){0}, nested, 2, 2), 255);
    skink_entity_face past_the_edge = {.bounds = {0.5F, 0, 1.25F, 1}};
    ck_assert_int_eq(lifted_height((skink_skin_desc){0}, &past_the_edge, 1, 2), 115);
    skink_entity_face repeats[40];
    for (size_t i = 0; i < 40; i++) {
        repeats[i] = (skink_entity_face){.bounds = right};
    }
    ck_assert_int_eq(lifted_height((skink_skin_desc){0}, repeats, 40, 2), 255);
}

START_TEST(a_stated_depth_a_fine_albedo_and_a_finer_specular_map_are_kept) {
    skink_image fine = flat_image(8, 2, TEXEL(1, 2, 3, 255));
    skink_layer layer = skin_of((skink_skin_desc){{&holed, &heights, .relief_depth = 0.0625}});
    ck_assert_float_eq(layer.depth, 0.0625F);
    skink_layer_free(NULL, &layer);
    layer = skin_of((skink_skin_desc){{&holed, &heights}, .fine_albedo = &fine});
    ck_assert(images_match(&layer.mips[SKINK_IMAGE_ALBEDO][0], &fine));
    ck_assert(layer.art_width == 4 && layer.art_height == 1);
    skink_layer_free(NULL, &layer);
    skink_image map = flat_image(16, 4, TEXEL(200, 10, 0, 255));
    layer = skin_of((skink_skin_desc){{&fine, .specular = &map}});
    ck_assert(images_match(&layer.mips[SKINK_IMAGE_SPECULAR][0], &map));
    ck_assert_int_eq(layer.normal_origin, SKINK_ORIGIN_DERIVED);
    skink_layer_free(NULL, &layer);
    skink_image_free(NULL, &fine);
    skink_image_free(NULL, &map);
}

START_TEST(what_is_no_skin_is_refused) {
    const skink_image no_pixels = {4, 1, NULL};
    const skink_image no_size = {0, 1, holed_texels};
    const skink_skin_desc descs[] = {
        {{&holed}},
        {.mesh = &two_faces},
        {{&no_pixels}, .mesh = &two_faces},
        {{&holed, &no_size}, .mesh = &two_faces},
        {{&holed, .specular = &no_size}, .mesh = &two_faces},
        {{&holed}, &no_pixels, &two_faces},
        {{&holed, .animation.type = SKINK_ANIMATION_SHEET_2D}, .mesh = &two_faces},
    };
    skink_layer layer;
    for (size_t i = 0; i < sizeof descs / sizeof *descs; i++) {
        ck_assert_int_eq(skink_skin_create(NULL, &descs[i], &layer, NULL), SKINK_ERROR_ARGUMENT);
    }
    ck_assert_int_eq(skink_skin_create(NULL, NULL, &layer, NULL), SKINK_ERROR_ARGUMENT);
}

TEST_SUITE(each_face_is_lifted_by_its_own_highest_drawn_texel,
           every_cell_of_a_sheet_is_a_face_whichever_is_shown,
           a_stacks_crest_lifts_a_face_that_a_flat_part_would_hold_down,
           the_crest_is_the_highest_drawn_texel_of_any_parts_own_map,
           depth_counts_sixteen_art_texels_to_a_node_even_on_enlarged_art,
           a_skin_takes_what_it_lacks_from_its_tile,
           inferred_relief_takes_no_slope_from_the_next_face,
           a_finish_takes_only_its_own_companions,
           a_face_may_lie_in_another_tile_or_repeat_the_image, a_skin_survives_each_refusal,
           only_faces_of_the_slot_and_finish_are_lifted_and_the_smaller_last,
           a_stated_depth_a_fine_albedo_and_a_finer_specular_map_are_kept,
           what_is_no_skin_is_refused)
