// The composer's promises to its host: errors, missing images, limits, the cache and memory.
#include "support/composing.h"
#include "support/made_images.h"
#include "support/memory.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define GREY 0x808080FFU

static skink_composer *start(const skink_host *host, const skink_composer_options *options) {
    skink_composer *composer = start_composing(host, options);
    ADD_ALBEDO("a.png", 2, 2, GREY);
    ADD_ALBEDO("crack_anylength.png", 2, 2, 0x80);
    return composer;
}

static void assert_mistake(const char *expression, size_t position, const char *cause) {
    ck_assert_uint_eq(refusal_of(expression, SKINK_ERROR_INPUT, cause).position, position);
}

START_TEST(an_error_gives_its_position_and_cause) {
    start(NULL, NULL);
    assert_mistake("", 0, "an image is expected");
    assert_mistake("a.png^()", 7, "at offset 7: an image is expected");
    assert_mistake("a.png^(a.png", 6, "nothing closes the bracket '('");
    assert_mistake("a.png)^a.png", 5, "nothing opens the bracket ')'");
    assert_mistake("a.png^[shine:3", 6, "unknown modifier '[shine:3'");
    assert_mistake("[brighten", 0, "an image must stand before");
    assert_mistake("a.png^[multiply:reed", 16, "unknown colour 'reed'");
    assert_mistake("a.png^[resize:0x4", 14, "'0x4'");
    assert_mistake("a.png^[fill:1x1:2,0:red", 6, "outside the image");
    assert_mistake("a.png^[sheet:2x2:2,0", 6, "outside the grid");
    assert_mistake("[png:AAAAgB==", 0, "base64");
    assert_mistake("[png:AAAAgA=", 0, "base64");
    assert_mistake("[png:AAAA====", 0, "base64");
    assert_mistake("[combine:2x2:0,0=a.png\\^[mask\\:a.png\\\\^[screen\\\\\\:x", 50, "colour 'x'");
    ck_assert_uint_eq(refusal_of("a.png^(b.png)", SKINK_ERROR_MISSING, "'b.png'").position, 7);
}

START_TEST(an_offset_of_0_is_left_out_of_the_message) {
    start(NULL, NULL);
    refusal_of("(b.png)", SKINK_ERROR_MISSING, "at offset 1: there is no image");
    const skink_error error = refusal_of("b.png", SKINK_ERROR_MISSING, "");
    ck_assert_str_eq(error.message, "there is no image 'b.png'");
}

START_TEST(past_mistakes_a_step_that_has_no_image_is_left_out) {
    static const char *const spoilt[] = {
        "[inventorycube{[x{a.png{a.png^a.png",
        "[inventorycube{a.png{[x{a.png^a.png",
        "[inventorycube{a.png{a.png{[x^a.png",
        "a.png^[combine:2x2:0,0=[x",
        "[combine:0x0:0,0=b.png^a.png",
        "a.png^[mask:[x^[lowpart:50:[x^[multiply:reed",
        "b.png^([x)^a.png", // and all that stands before such brackets
    };
    start(NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(spoilt); i++) {
        ASSERT_IMAGE(composed_with(spoilt[i], SKINK_COMPOSE_PAST_MISTAKES)->albedo, 2, 2, GREY);
    }
}

START_TEST(past_mistakes_something_must_be_left) {
    static const char *const ruined[] = {"[x", "a.png^(a.png", "a.png^a.png)"};
    skink_composer *composer = start(NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(ruined); i++) {
        ck_assert_int_eq(skink_compose(composer, ruined[i], SKINK_COMPOSE_PAST_MISTAKES,
                                       &(const skink_texture *){0}, NULL),
                         SKINK_ERROR_INPUT);
    }
}

START_TEST(a_part_off_the_canvas_is_never_read) {
    start(NULL, NULL);
    ASSERT_IMAGE(composed("[combine:1x1:2,0=[nonsense:0,2=b.png")->albedo, 1, 1, 0);
    assert_mistake("[combine:1x1:1,0=[nonsense", 17, "unknown modifier");
}

START_TEST(numbers_wrap_as_atoi_wraps_them) {
    start(NULL, NULL);
    ASSERT_IMAGE(composed("a.png^[opacity:4294967303")->albedo, 2, 2, 0x80808007);
    ASSERT_IMAGE(composed("a.png^[opacity:99999999999999999999")->albedo, 2, 2, 0x80808000);
    ASSERT_IMAGE(composed("[combine:1x1:-2147483648,-2147483648=a.png")->albedo, 1, 1, 0);
    // 2^63 - 2^32 + 7 still fits a long. Past its ends, the low bits are those of -1 and of 0.
    ASSERT_IMAGE(composed("a.png^[opacity:9223372032559808519")->albedo, 2, 2, 0x80808007);
    ASSERT_IMAGE(composed("a.png^[opacity:9223372036854775809")->albedo, 2, 2, 0x80808000);
    ASSERT_IMAGE(composed("a.png^[opacity:-99999999999999999999")->albedo, 2, 2, 0x80808000);
    ASSERT_IMAGE(composed("a.png^[opacity: \t\n\v\f\r7")->albedo, 2, 2, 0x80808007);
}

static void assert_alike(const char *expression, const char *other) {
    ck_assert_msg(images_match(composed(expression)->albedo, composed(other)->albedo), "%s",
                  expression);
}

START_TEST(a_number_past_its_range_is_the_end_of_it) {
    uint64_t seed = 1;
    start(NULL, NULL);
    insert_image("noise.png", SKINK_IMAGE_ALBEDO, noise_image(64, 64, 256, &seed));
    assert_alike("noise.png^[hsl:-181", "noise.png^[hsl:-180");
    assert_alike("noise.png^[contrast:-110^[hsl:0:1001:7",
                 "noise.png^[contrast:-110^[hsl:0:1000:7");
    assert_alike("noise.png^[hsl:0:0:101", "noise.png^[hsl:0:0:100");
    assert_alike("noise.png^[hsl:0:0:-101", "noise.png^[hsl:0:0:-100");
    assert_alike("noise.png^[crack:-1:0", "noise.png^[crack:1:0");
}

START_TEST(a_transparent_fill_keeps_its_colour) {
    start(NULL, NULL);
    ASSERT_IMAGE(composed("[fill:2x1:#01000000")->albedo, 2, 1, 0x01000000);
}

START_TEST(a_low_part_reaches_the_last_row_of_a_tall_image) {
    start(NULL, NULL);
    ASSERT_IMAGE(composed("[lowpart:100:a.png\\^[resize\\:1x300")->albedo, 1, 300, GREY);
}

START_TEST(an_expression_is_not_read_past_its_end) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ck_assert(pages != MAP_FAILED && mprotect(pages + page, page, PROT_NONE) == 0);
    start(NULL, NULL);
    const char *last = memcpy(pages + page - sizeof "a.png", "a.png", sizeof "a.png");
    ck_assert_str_eq(composed(last)->first_image, "a.png");
    munmap(pages, 2 * page);
}

static skink_status refuse_in_silence(void *heard, const skink_host *host, const uint8_t *bytes,
                                      size_t size, skink_image *image, skink_error *error) {
    (void)host, (void)image, (void)error;
    ((char *)memcpy(heard, bytes, size))[size] = '\0';
    return SKINK_ERROR_LIMIT;
}

START_TEST(the_decoder_gets_the_bytes_and_its_failure_is_passed_on) {
    // From RFC 4648.
    static const char *const files[][2] = {
        {"[png:Zm9vYmFy", "foobar"}, {"[png:Zm8=", "fo"}, {"[png:Zg==", "f"}, {"[png:", ""}};
    char heard[8];
    skink_composer *composer = NULL;
    start(NULL, NULL);
    skink_composer_create(NULL, composing_media(),
                          &(skink_composer_options){refuse_in_silence, .user = heard}, &composer,
                          NULL);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const skink_texture *texture = NULL;
        skink_error error;
        skink_compose(composer, "b.png", 0, &texture, &error); // whose message must not linger
        ck_assert_int_eq(skink_compose(composer, files[i][0], 0, &texture, &error),
                         SKINK_ERROR_LIMIT);
        ck_assert_str_eq(heard, files[i][1]);
        ck_assert_str_eq(error.message, "");
    }
    skink_composer_free(composer);
}

START_TEST(scaling_that_drifts_past_the_edge_is_clamped) {
    start(NULL, NULL);
    ASSERT_IMAGE(composed("[fill:1x1:red^[resize:8194x1")->albedo, 8194, 1, 0xFF0000FF);
}

static void note_missing(void *heard, const char *name) {
    strncat(heard, name, strlen("b.png"));
}

START_TEST(a_host_can_carry_on_past_missing_images) {
    char heard[64] = "";
    start(NULL, &(skink_composer_options){.missing = note_missing, .user = heard});
    ADD_NORMAL("a.png", 2, 2, 0x10203040);
    const skink_texture *texture = composed("a.png^(b.png)^[combine:0x0:1,1=c.png");
    ASSERT_IMAGE(texture->albedo, 2, 2, 0xFF00FFFF, GREY, GREY, 0xFF00FFFF);
    ck_assert_str_eq(heard, "b.pngc.png");
    ck_assert(texture->incomplete);
    ck_assert(!composed("a.png")->incomplete);
    refusal_of("b.png^[shine", SKINK_ERROR_INPUT, "unknown modifier");
}

static char *repeated(const char *first, const char *again, size_t times, const char *last) {
    size_t length = strlen(again);
    char *middle = allocate(times * length + 1, 1);
    for (size_t i = 0; i < times; i++) {
        memcpy(middle + i * length, again, length + 1);
    }
    char *text = format_text("%s%s%s", first, middle, last);
    free(middle);
    return text;
}

static char *nested(size_t depth) {
    char *closed = repeated("a.png", ")", depth, "");
    char *text = repeated("", "(", depth, closed);
    free(closed);
    return text;
}

static void *allocate_small(void *largest, size_t bytes) {
    ck_assert_uint_le(bytes, *(const size_t *)largest);
    return malloc(bytes);
}

static void release_small(void *largest, void *block) {
    (void)largest;
    free(block);
}

static void assert_past_limit(char *expression, const char *limit) {
    refusal_of(expression, SKINK_ERROR_LIMIT, limit);
    free(expression);
}

START_TEST(what_would_pass_a_limit_is_refused_before_it_is_drawn) {
    static size_t largest_block = 4 << 20;
    start(&(skink_host){.allocator = {allocate_small, release_small, &largest_block}}, NULL);
    const char *huge = "[combine:8000x8000";
    refusal_of("[combine:20000x20000", SKINK_ERROR_LIMIT, "67108864 pixels");
    assert_past_limit(nested(10000), "64 levels");
    assert_past_limit(nested(65), "64 levels");
    assert_past_limit(repeated("a.png", "^[mask:a.png", 100000, ""), "1048576 bytes");
    assert_past_limit(repeated(huge, "^[brighten", 1000, ""), "pixel operations");
    assert_past_limit(repeated(huge, "^[crack:1:0", 1000, ""), "pixel operations");
    assert_past_limit(repeated("[combine:1x23000", "^[crack:23000:0", 9000, ""),
                      "pixel operations");
    assert_past_limit(repeated("a.png", "^[resize:23000x1^[resize:1x23000", 9000, ""),
                      "pixel operations");
    assert_past_limit(repeated("a.png", "^([inventorycube{[fill:64x1:red{a.png{a.png)", 2000, ""),
                      "pixel operations");
    ADD_ALBEDO("fine.png", 1, 1, GREY);
    ADD_NORMAL("fine.png", 512, 512, NEUTRAL_NORMAL);
    refusal_of("[combine:512x512:0,0=fine.png", SKINK_ERROR_LIMIT, "23000 pixels a side");
}

START_TEST(limits_are_the_hosts_and_may_be_reached) {
    start(NULL, NULL);
    char *deepest = nested(64);
    ASSERT_IMAGE(composed(deepest)->albedo, 2, 2, GREY);
    free(deepest);
    start(&(skink_host){.limits = {.expression_depth = 1, .working_bytes = 39999}}, NULL);
    ck_assert_ptr_nonnull(composed("a.png^[mask:a.png"));
    refusal_of("a.png^[mask:(a.png)", SKINK_ERROR_LIMIT, "1 levels");
    refusal_of("[combine:100x100", SKINK_ERROR_LIMIT, "39999 bytes of working memory");
}

static void count_build(void *builds, const char *name) {
    (void)name;
    ++*(int *)builds;
}

// Each of these takes a little over 40,000 bytes, and names one missing image as it is built.
static void use_big(skink_composer *composer, int which) {
    char *expression = format_text("%d.png^[resize:100x100", which);
    skink_composer_release(composer, composed(expression));
    free(expression);
}

START_TEST(the_cache_keeps_what_was_used_last) {
    int builds = 0;
    skink_composer *composer = start(
        NULL,
        &(skink_composer_options){.missing = count_build, .user = &builds, .cache_bytes = 100000});
    const skink_texture *held = composed("held.png^[resize:200x200");
    for (const char *which = "1213121"; *which; which++) {
        use_big(composer, *which);
    }
    ck_assert_int_eq(builds, 5); // the held one, then 1, 2, 3, and 2 again
    ck_assert_ptr_eq(composed("held.png^[resize:200x200"), held);
    skink_composer_release(composer, held);
    ASSERT_IMAGE(held->albedo, 200, 200, 0xFF00FFFF);
    skink_composer_release(composer, held); // larger than the cache, so it alone goes
    use_big(composer, '2');
    ck_assert_int_eq(builds, 5);
}

START_TEST(each_result_is_built_once) {
    int builds = 0;
    skink_composer *composer =
        start(NULL, &(skink_composer_options){.missing = count_build, .user = &builds});
    for (int i = 0; i < 600; i++) {
        use_big(composer, i % 300);
    }
    ck_assert_int_eq(builds, 300);
    ck_assert_ptr_ne(composed("a.png"), composed_with("a.png", SKINK_COMPOSE_NODE_TILE));
}

static void compose_and_record(skink_composer *composer, const char *expression, uint32_t flags) {
    const skink_texture *texture = NULL;
    SWEPT_INTO(&texture, skink_compose, composer, expression, flags);
    if (texture) {
        sweep_record_image(texture->albedo);
        sweep_record_image(texture->normal);
        sweep_record_image(texture->specular);
        sweep_record_image(texture->fine_albedo);
        sweep_record_text(texture->first_image);
        SWEEP_RECORD(texture->relief_depth);
    }
}

static skink_status decode_blank(void *user, const skink_host *host, const uint8_t *bytes,
                                 size_t size, skink_image *image, skink_error *error) {
    (void)user;
    return skink_image_create(host, size > 0 ? bytes[0] : 0, 1, image, error);
}

static const char *swept_expression;

static void compose_one(const skink_host *host) {
    skink_composer *composer = NULL;
    SWEPT_INTO(&composer, skink_composer_create, host, composing_media(),
               &(skink_composer_options){decode_blank});
    compose_and_record(composer, swept_expression, SKINK_COMPOSE_FINE_ALBEDO);
    compose_and_record(composer, swept_expression, SKINK_COMPOSE_NODE_TILE);
    skink_composer_free(composer);
}

static void compose_until_the_cache_grows(const skink_host *host) {
    skink_composer *composer = NULL;
    SWEPT_INTO(&composer, skink_composer_create, host, composing_media(), NULL);
    for (int i = 0; i < 70; i++) {
        char *another = format_text("a.png^[applyfiltersformesh%d", i % 66);
        compose_and_record(composer, another, 0);
        free(another);
    }
    skink_composer_free(composer);
}

START_TEST(no_refused_allocation_leaks) {
    static const char *const expressions[] = {
        "[inventorycube{a.png{a.png&[resize:9x9{[fill:1x1:red^a.png",
        "[combine:4x4:1,1=strip.png\\^[transform1:0,0=cut.png\\^[resize\\:1x1",
        "strip.png^(cut.png^[transformR90)^[crack:2:1:0^[cracko:2:1:0^[mask:a.png",
        "a.png^[lowpart:50:strip.png^[sheet:2x2:1,1^a.png^[hsl:9^[resize:7x7",
        "strip.png^[verticalframe:2:1^[overlay:a.png^[hardlight:strip.png^[fill:1x1:0,0:red",
        "strip.png^[opacity:99^[invert:r^[makealpha:1,2,3^[noalpha^[colorize:red:9^[brighten",
        "[png:Aw^strip.png^[png:BA",
        "[inventorycube{a.png{strip.png{[fill:9x9:red",
    };
    start(NULL, NULL);
    ADD_ALBEDO("strip.png", 1, 2, GREY);
    ADD_NORMAL("strip.png", 3, 3, 0x10203040);
    ADD_SPECULAR("strip.png", 2, 4, 0x10203040);
    ADD_ALBEDO("cut.png", 2, 2, 0);
    ADD_NORMAL("cut.png", 4, 4, 0x10203040);
    for (size_t i = 0; i < COUNT_OF(expressions); i++) {
        swept_expression = expressions[i];
        sweep_allocations(compose_one);
    }
    sweep_allocations(compose_until_the_cache_grows);
}

START_TEST(a_broken_contract_is_named) {
    skink_composer *composer = start(NULL, NULL);
    const skink_texture *texture = NULL;
    ck_assert_int_eq(skink_compose(composer, NULL, 0, &texture, NULL), SKINK_ERROR_ARGUMENT);
    ck_assert_int_eq(skink_compose(composer, "a.png", 1U << 31, &texture, NULL),
                     SKINK_ERROR_ARGUMENT);
    ck_assert_int_eq(skink_composer_create(NULL, NULL, NULL, &composer, NULL),
                     SKINK_ERROR_ARGUMENT);
    ck_assert_int_eq(skink_composer_create(NULL, composing_media(), NULL, &composer, NULL),
                     SKINK_OK);
    ck_assert_int_eq(skink_compose(composer, "[png:AAAA", 0, &texture, NULL), SKINK_ERROR_ARGUMENT);
    skink_composer_free(composer);
}

// Art of 2x2, and a pack at 32 pixels to a texel whose albedo and `_n` are both a ramp.
static skink_status load_deep_pack(void *user, const skink_host *host, const skink_media_key *key,
                                   skink_media_file *file, skink_error *error) {
    (void)user;
    bool is_pack = key->source == SKINK_MEDIA_PACK;
    if (key->kind == SKINK_IMAGE_SPECULAR || (!is_pack && key->kind != SKINK_IMAGE_ALBEDO)) {
        return SKINK_ERROR_MISSING;
    }
    uint32_t side = is_pack ? 64 : 2;
    skink_status status = skink_image_create(host, side, side, &file->image, error);
    for (uint32_t i = 0; status == SKINK_OK && i < side * side; i++) {
        const uint8_t texel[] = {122, 128, 255, (uint8_t)(3 + i % side * 4)};
        memcpy(file->image.rgba + (size_t)i * sizeof texel, texel, sizeof texel);
    }
    return status;
}

START_TEST(a_tile_becomes_a_layer_with_the_depth_it_had_before_the_cap) {
    skink_media *media = NULL;
    skink_composer *composer = NULL;
    const skink_texture *tile = NULL;
    skink_media_image capped;
    skink_layer layer;
    skink_media_create(NULL, &(skink_media_options){load_deep_pack, .texture_size = 128}, &media,
                       NULL);
    skink_composer_create(NULL, media, NULL, &composer, NULL);
    ck_assert_int_eq(skink_media_find(media, "a.png", SKINK_IMAGE_NORMAL, &capped, NULL), SKINK_OK);
    ck_assert_double_gt(capped.relief_depth, 0);

    ck_assert_int_eq(
        skink_compose(composer, "a.png^[brighten", SKINK_COMPOSE_NODE_TILE, &tile, NULL), SKINK_OK);
    skink_layer_desc desc = skink_texture_layer_desc(tile);
    ck_assert_int_eq(skink_layer_create(NULL, &desc, &layer, NULL), SKINK_OK);
    ck_assert_uint_eq(layer.mips[SKINK_IMAGE_NORMAL][0].width, 16);
    ck_assert_float_eq(layer.depth, (float)capped.relief_depth);

    ck_assert_int_eq(skink_compose(composer, "a.png^a.png", SKINK_COMPOSE_NODE_TILE, &tile, NULL),
                     SKINK_OK);
    ck_assert_double_eq(tile->relief_depth, 0);
    skink_layer_free(NULL, &layer);
    skink_composer_free(composer);
    skink_media_free(media);
}

START_TEST(a_long_quotation_is_cut_and_says_so) {
    start(NULL, NULL);
    char *whole = repeated("a.png^[multiply:", "x", 59, "y");
    char *cut = repeated("a.png^[multiply:", "x", 59, "yz");
    assert_mistake(whole, 16, "xy'");
    assert_mistake(cut, 16, "xy...'");
    free(whole);
    free(cut);
}

TEST_SUITE(an_error_gives_its_position_and_cause, an_offset_of_0_is_left_out_of_the_message,
           past_mistakes_a_step_that_has_no_image_is_left_out, past_mistakes_something_must_be_left,
           a_part_off_the_canvas_is_never_read, numbers_wrap_as_atoi_wraps_them,
           a_number_past_its_range_is_the_end_of_it, a_transparent_fill_keeps_its_colour,
           a_low_part_reaches_the_last_row_of_a_tall_image, an_expression_is_not_read_past_its_end,
           the_decoder_gets_the_bytes_and_its_failure_is_passed_on,
           scaling_that_drifts_past_the_edge_is_clamped, a_host_can_carry_on_past_missing_images,
           what_would_pass_a_limit_is_refused_before_it_is_drawn,
           limits_are_the_hosts_and_may_be_reached, the_cache_keeps_what_was_used_last,
           each_result_is_built_once, no_refused_allocation_leaks, a_broken_contract_is_named,
           a_tile_becomes_a_layer_with_the_depth_it_had_before_the_cap,
           a_long_quotation_is_cut_and_says_so)
