// Limits on what a server's media add up to. Like every test of the core, these run in capped
// memory.
#include "support/composing.h"
#include "support/made_game.h"
#include "support/made_images.h"
#include "unit/suite.h"

#include <math.h>
#include <skink/entity.h>
#include <stdio.h>
#include <string.h>

static skink_error error;

static void assert_past(skink_status status, const char *limit) {
    ck_assert_msg(status == SKINK_ERROR_LIMIT && strstr(error.message, limit), "%d: %s", status,
                  error.message);
}

static skink_status insert(skink_media *media, const char *name, skink_image_kind kind,
                           skink_media_source source, uint32_t side) {
    skink_media_file file = {flat_image(side, side, TEXEL(1, 2, 3, 4))};
    return skink_media_insert(media, &(skink_media_key){name, kind, source}, &file, &error);
}

START_TEST(a_games_images_count_as_they_arrive_and_a_packs_do_not) {
    skink_host host = {.limits.media_bytes = (1 + 64 * 64) * SKINK_PIXEL_BYTES};
    skink_media *media = NULL;
    skink_media_create(&host, &(skink_media_options){.texture_size = 16}, &media, NULL);
    ck_assert_int_eq(insert(media, "a.png", SKINK_IMAGE_ALBEDO, SKINK_MEDIA_GAME, 1), SKINK_OK);
    ck_assert_int_eq(insert(media, "a.png", SKINK_IMAGE_NORMAL, SKINK_MEDIA_GAME, 64), SKINK_OK);
    ck_assert_int_eq(insert(media, "b.png", SKINK_IMAGE_ALBEDO, SKINK_MEDIA_PACK, 64), SKINK_OK);
    assert_past(insert(media, "c.png", SKINK_IMAGE_ALBEDO, SKINK_MEDIA_GAME, 1),
                "c.png: the game's images are past the limit of 16388 bytes");
    skink_media_free(media);
}

static void assert_warned(const skink_host *host, skink_content_desc desc, const char *warnings) {
    made_game game;
    ck_assert_int_eq(start_game(host, desc, &game, NULL), SKINK_OK);
    ck_assert_int_eq(skink_content_build(game.content, 0, NULL), SKINK_OK);
    ck_assert_str_eq(game.warnings, warnings);
    free_game(&game);
}

START_TEST(tiles_past_the_contents_limit_become_placeholders) {
    const skink_node nodes[] = {
        {"m:a", TILES({"[fill:64x64:red"}, {"[fill:64x64:tan"}, {"a.png"})}};
    assert_warned(&(skink_host){.limits.content_bytes = 100000}, (skink_content_desc){NODES(nodes)},
                  "1 bad tile [fill:64x64:tan: the layers and models are past the limit of 100000 "
                  "bytes\n");
}

static skink_status give_part(void *part, const char *name, skink_model *model, skink_error *why) {
    (void)name, (void)why;
    *model = (skink_model){part, 1};
    return SKINK_OK;
}

static void keep_warning(void *part, skink_problem problem, const char *name, const char *message) {
    (void)part, (void)name;
    if (problem == SKINK_PROBLEM_BAD_MODEL) {
        error.status = SKINK_ERROR_LIMIT;
        (void)snprintf(error.message, sizeof error.message, "%s", message);
    }
}

// A bad model's warning is left in `error`.
static skink_status build_model(const skink_host *host, const skink_model_part *part) {
    const skink_node nodes[] = {{"m:a", TILES({"a.png"}), DRAWN_AS(MESH), .mesh = "m"}};
    start_composing(NULL, NULL);
    skink_content_desc desc = {NODES(nodes), .media = composing_media(),
                               .callbacks = {give_part, NULL, keep_warning, (void *)part}};
    skink_content *content = NULL;
    error.status = SKINK_OK;
    ck_assert_int_eq(skink_content_create(host, &desc, &content, NULL), SKINK_OK);
    ck_assert_int_eq(skink_content_build(content, 0, NULL), SKINK_OK);
    skink_content_free(content);
    return error.status;
}

START_TEST(a_model_too_large_or_too_far_is_a_bad_one) {
    static skink_model_vertex vertices[3000];
    skink_model_part part = {vertices, (uint32_t[]){0, 1, 2}, COUNT_OF(vertices), 3};
    ck_assert_int_eq(build_model(NULL, &part), SKINK_OK);
    assert_past(build_model(&(skink_host){.limits.content_bytes = 100000}, &part), "100000 bytes");
    vertices[2].position[1] = 32769;
    assert_past(build_model(NULL, &part), "32768 nodes");
    vertices[2].position[1] = NAN;
    assert_past(build_model(NULL, &part), "32768 nodes");
}

START_TEST(a_still_companion_counts_once_for_each_frame) {
    skink_image strip = flat_image(1, 4096, TEXEL(0));
    skink_image still = flat_image(513, 513, TEXEL(0));
    skink_layer_desc desc = {
        .albedo = &strip,
        .specular = &still,
        .animation = {SKINK_ANIMATION_VERTICAL_FRAMES, .aspect_w = 1, .aspect_h = 1, .length = 1}};
    skink_layer layer;
    assert_past(skink_layer_create(NULL, &desc, &layer, &error), "1073741824 pixel operations");
    skink_image_free(NULL, &strip);
    skink_image_free(NULL, &still);
}

START_TEST(a_crest_counts_each_mention_of_an_image) {
    start_composing(NULL, NULL);
    ADD_ALBEDO("a.png", 1, 1, 0xFF);
    ADD_NORMAL("a.png", 16, 16, NEUTRAL_NORMAL);
    skink_host host = {.limits.working_bytes = 2048};
    uint8_t crest = 0;
    ck_assert_int_eq(skink_stack_crest(&host, composing_media(), "a.png^a.png", &crest, NULL),
                     SKINK_OK);
    assert_past(skink_stack_crest(&host, composing_media(), "a.png^a.png^a.png", &crest, &error),
                "2048 pixel operations");
}

START_TEST(an_items_outline_has_a_limit) {
    skink_image checks = flat_image(1023, 1023, TEXEL(0));
    for (size_t i = 0; i < (size_t)checks.width * checks.height; i += 2) {
        checks.rgba[i * SKINK_PIXEL_BYTES + 3] = UINT8_MAX;
    }
    skink_entity_desc desc = {SKINK_VISUAL_ITEM, .item_image = &checks};
    skink_entity_mesh mesh;
    assert_past(skink_entity_mesh_create(NULL, &desc, &mesh, &error), "4194304 vertices");
    skink_image_free(NULL, &checks);
}

START_TEST(a_host_that_allows_wider_images_meets_the_last_mip_level) {
    skink_host host = {.limits.image_side = 1 << SKINK_MAX_MIP_LEVELS};
    skink_image wide;
    skink_image_create(&host, host.limits.image_side, 1, &wide, NULL);
    skink_layer layer;
    assert_past(skink_layer_create(&host, &(skink_layer_desc){.albedo = &wide}, &layer, &error),
                "mip levels");
    skink_image_free(&host, &wide);
}

// Each frame takes about 66,000 bytes.
START_TEST(an_animation_that_meets_the_limit_leaves_no_frames_behind) {
    const skink_node nodes[] = {
        {"m:a",
         TILES({"[fill:64x192:red", .animation = {SKINK_ANIMATION_VERTICAL_FRAMES, 1, 1, 1}})}};
    for (uint64_t frames = 1; frames <= 3; frames++) {
        const skink_host host = {.limits.content_bytes = 10000 + frames * 70000};
        made_game game;
        ck_assert(!start_game(&host, (skink_content_desc){NODES(nodes)}, &game, NULL));
        ck_assert(!skink_content_build(game.content, 0, NULL));
        size_t count = 0;
        skink_content_layers(game.content, &count);
        ck_assert_uint_eq(count, frames == 3 ? 1 + 3 : 1);
        free_game(&game);
    }
}

TEST_SUITE(a_games_images_count_as_they_arrive_and_a_packs_do_not,
           tiles_past_the_contents_limit_become_placeholders,
           a_model_too_large_or_too_far_is_a_bad_one, a_still_companion_counts_once_for_each_frame,
           a_crest_counts_each_mention_of_an_image, an_items_outline_has_a_limit,
           a_host_that_allows_wider_images_meets_the_last_mip_level,
           an_animation_that_meets_the_limit_leaves_no_frames_behind)
