#include "support/made_images.h"
#include "support/plain_resample.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <skink/resample.h>
#include <string.h>

static skink_image resampled(const skink_image *source, int kind, uint32_t width, uint32_t height) {
    skink_image result;
    ck_assert_int_eq(
        skink_image_resample(NULL, source, (skink_image_kind)kind, width, height, &result, NULL),
        SKINK_OK);
    return result;
}

// Reduces a row of texels to one.
#define ASSERT_MERGES(kind, expected, ...)                                                         \
    assert_merges(kind, expected,                                                                  \
                  (skink_image){sizeof(uint8_t[]){__VA_ARGS__} / 4, 1, (uint8_t[]){__VA_ARGS__}})

static void assert_merges(int kind, const uint8_t *expected, skink_image row) {
    skink_image result = resampled(&row, kind, 1, 1);
    ck_assert_mem_eq(result.rgba, expected, SKINK_PIXEL_BYTES);
    skink_image_free(NULL, &result);
}

START_TEST(hidden_colour_does_not_bleed) {
    ASSERT_MERGES(SKINK_IMAGE_ALBEDO, TEXEL(200, 10, 0, 128), 200, 10, 0, 255, 0, 255, 255, 0);
    ASSERT_MERGES(SKINK_IMAGE_ALBEDO, TEXEL(75, 25, 0, 100), 100, 0, 0, 150, 0, 100, 0, 50);
    ASSERT_MERGES(SKINK_IMAGE_ALBEDO, TEXEL(15, 21, 0, 0), 10, 20, 0, 0, 20, 21, 0, 0);
    ASSERT_MERGES(SKINK_IMAGE_ALBEDO, TEXEL(200, 10, 0, 1), 200, 10, 0, 1, 0, 255, 255, 0);
}

START_TEST(normals_are_averaged_as_unit_vectors) {
    // Along x and along z: 45 degrees, where the mean of the bytes would be 192.
    ASSERT_MERGES(SKINK_IMAGE_NORMAL, TEXEL(218, 128, 150, 31), 255, 128, 100, 0, 128, 128, 200,
                  61);
    ASSERT_MERGES(SKINK_IMAGE_NORMAL, TEXEL(128, 128, 0, 0), 255, 255, 0, 0, 0, 0, 0, 0);
}

START_TEST(a_category_goes_to_the_most_and_a_tie_to_the_first) {
    ASSERT_MERGES(SKINK_IMAGE_SPECULAR, TEXEL(25, 230, 70, 255), //
                  10, 10, 70, 0, 20, 230, 5, 255, 30, 230, 5, 255, 40, 11, 70, 9);
}

START_TEST(a_partly_covered_pixel_counts_in_part) {
    skink_image row = {3, 1, (uint8_t[]){0, 0, 0, 255, 90, 90, 90, 255, 240, 240, 240, 255}};
    skink_image result = resampled(&row, SKINK_IMAGE_ALBEDO, 2, 1);
    ck_assert_mem_eq(result.rgba, ((uint8_t[]){30, 30, 30, 255, 190, 190, 190, 255}), 8);
    skink_image_free(NULL, &result);
}

static void assert_matches_plain(uint32_t from_width, uint32_t from_height, uint32_t width,
                                 uint32_t height, uint64_t *seed) {
    static const uint32_t varieties[] = {1, 2, 3, 7, 256};
    skink_image source =
        noise_image(from_width, from_height, varieties[seeded_below(seed, 5)], seed);
    if (seeded_below(seed, 3) == 0) { // opaque above, as most tiles are
        for (uint32_t i = 0; i < from_width * (from_height / 2); i++) {
            source.rgba[i * SKINK_PIXEL_BYTES + 3] = UINT8_MAX;
        }
    }
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        skink_image result = resampled(&source, kind, width, height);
        skink_image expected = plain_resample(&source, (skink_image_kind)kind, width, height);
        ck_assert_msg(images_match(&result, &expected), "kind %d, %ux%u to %ux%u", kind, from_width,
                      from_height, width, height);
        skink_image_free(NULL, &result);
        skink_image_free(NULL, &expected);
    }
    skink_image_free(NULL, &source);
}

START_TEST(whole_factors_match_the_plain_filters) {
    uint64_t seed = 1;
    for (uint32_t across = 1; across <= 17; across++) {
        for (uint32_t down = 1; down <= 17; down += 1 + down / 4) {
            assert_matches_plain(19 * across, 2 * down, 19, 2, &seed);
        }
        for (int round = 0; round < (across <= 4 ? 40 : 3); round++) {
            assert_matches_plain(24 * across, 4 * across, 24, 4, &seed);
        }
    }
}

START_TEST(any_sizes_match_the_plain_filters) {
    uint64_t seed = 2;
    for (int round = 0; round < 300; round++) {
        uint32_t sides[4];
        for (int i = 0; i < 4; i++) {
            sides[i] = 1 + seeded_below(&seed, 30);
        }
        assert_matches_plain(sides[0], sides[1], sides[2], sides[3], &seed);
    }
}

static bool holds(const skink_image *image, int channel, uint8_t value) {
    for (uint32_t i = 0; i < image->width * image->height; i++) {
        if (image->rgba[i * SKINK_PIXEL_BYTES + channel] == value) {
            return true;
        }
    }
    return false;
}

START_TEST(a_categorical_channel_never_holds_a_value_that_no_input_had) {
    uint64_t seed = 3;
    for (int round = 0; round < 200; round++) {
        uint32_t side = 1 + seeded_below(&seed, 20);
        uint32_t from = round % 2 ? side * (2 + round % 5) : 1 + seeded_below(&seed, 70);
        skink_image source = noise_image(from, from, 2 + seeded_below(&seed, 6), &seed);
        skink_image result = resampled(&source, SKINK_IMAGE_SPECULAR, side, side);
        bool all_known = true;
        for (uint32_t i = 0; i < side * side * SKINK_PIXEL_BYTES; i++) {
            int channel = (int)(i % SKINK_PIXEL_BYTES);
            all_known &= channel == 0 || holds(&source, channel, result.rgba[i]);
        }
        ck_assert_msg(all_known, "round %d", round);
        skink_image_free(NULL, &source);
        skink_image_free(NULL, &result);
    }
}

// Random bytes include normals longer than one, and colour under alpha 0.
START_TEST(a_flat_block_survives_reduction_exactly) {
    uint64_t seed = 4;
    for (uint32_t factor = 2; factor <= 20; factor++) {
        skink_image blocks = noise_image(21, 6, factor % 2 ? 256 : 4, &seed);
        skink_image large = plain_resample(&blocks, SKINK_IMAGE_SPECULAR, 21 * factor, 6 * factor);
        skink_image flat = flat_image(3 * factor + 1, 37, blocks.rgba);
        skink_image small_flat = flat_image(3, 5, blocks.rgba);
        for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
            skink_image by_whole = resampled(&large, kind, 21, 6);
            skink_image by_fraction = resampled(&flat, kind, 3, 5);
            ck_assert(images_match(&by_whole, &blocks));
            ck_assert(images_match(&by_fraction, &small_flat));
            skink_image_free(NULL, &by_whole);
            skink_image_free(NULL, &by_fraction);
        }
        skink_image_free(NULL, &blocks);
        skink_image_free(NULL, &large);
        skink_image_free(NULL, &flat);
        skink_image_free(NULL, &small_flat);
    }
}

START_TEST(settings_snap_to_the_three_sizes) {
    const int64_t cases[][2] = {{-1, 0},    {0, 0},     {1, 128},   {191, 128},
                                {192, 256}, {383, 256}, {384, 512}, {INT64_MAX, 512}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ck_assert_int_eq(skink_texture_size_snap(cases[i][0]), cases[i][1]);
    }
}

START_TEST(the_denser_axis_sets_the_capped_size) {
    // Texture size, the art, the image, and what it is held to.
    const uint32_t cases[][7] = {
        {128, 16, 16, 256, 256, 128, 128},   {256, 16, 16, 256, 256, 256, 256},
        {512, 16, 16, 1024, 1024, 512, 512}, {128, 64, 32, 1024, 512, 512, 256},
        {128, 16, 512, 256, 256, 128, 128},  {128, 16, 16, 300, 100, 128, 43},
        {128, 16, 16, 1, 4096, 1, 128},      {0, 16, 16, 4096, 4096, 4096, 4096},
        {128, 0, 0, 4096, 4096, 4096, 4096}, {128, 16, 0, 256, 256, 256, 256},
        {128, 0, 16, 256, 256, 256, 256},    {128, 1, 1, 16, 16, 8, 8},
        {128, 16, 16, 65, 256, 33, 128},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const uint32_t *c = cases[i];
        uint32_t size[] = {c[3], c[4]};
        bool lowered = skink_capped_size(c[0], c[1], c[2], &size[0], &size[1]);
        ck_assert_msg(size[0] == c[5] && size[1] == c[6], "case %zu", i);
        ck_assert_int_eq(lowered, c[4] != c[6]);
    }
}

static void resample_each_kind(const skink_host *host) {
    static const uint32_t widths[] = {5, 6, 24};
    uint64_t seed = 1;
    skink_image source = noise_image(12, 2, 9, &seed);
    for (int i = 0; i < 3 * SKINK_IMAGE_KIND_COUNT; i++) {
        skink_image result;
        SWEPT_INTO(&result, skink_image_resample, host, &source, i / 3, widths[i % 3], 1);
        sweep_record_image(&result);
        skink_image_free(host, &result);
    }
    skink_image_free(NULL, &source);
}

START_TEST(failures_leave_nothing) {
    sweep_allocations(resample_each_kind);
    skink_image one = {1, 1, (uint8_t[4]){0}};
    skink_image result;
    ck_assert_int_eq(skink_image_resample(NULL, &one, SKINK_IMAGE_ALBEDO, 0, 1, &result, NULL),
                     SKINK_ERROR_INPUT);
    ck_assert_int_eq(skink_image_resample(NULL, &one, SKINK_IMAGE_KIND_COUNT, 1, 1, &result, NULL),
                     SKINK_ERROR_ARGUMENT);
    ck_assert_ptr_null(result.rgba);
}

START_TEST(an_empty_source_is_refused_and_leaves_the_result_empty) {
    const skink_image sources[] = {{2, 2, NULL}, {2, 0, (uint8_t[4]){0}}};
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        skink_image result = sources[1];
        ck_assert_int_eq(
            skink_image_resample(NULL, &sources[i], SKINK_IMAGE_ALBEDO, 1, 1, &result, NULL),
            SKINK_ERROR_ARGUMENT);
        ck_assert(result.width == 0 && result.height == 0 && !result.rgba);
    }
}

// Eight copies side by side, so that a vector path has no other block to wait for.
static void assert_copies_merge(int kind, const skink_image *row, const uint8_t *expected) {
    skink_image copies = flat_image(8 * row->width, 1, expected);
    for (uint32_t i = 0; i < 8; i++) {
        memcpy(texel_of(&copies, i * row->width, 0), row->rgba,
               (size_t)row->width * SKINK_PIXEL_BYTES);
    }
    skink_image result = resampled(&copies, kind, 8, 1);
    skink_image wanted = flat_image(8, 1, expected);
    ck_assert_msg(images_match(&result, &wanted), "a block of %u", row->width);
    skink_image_free(NULL, &copies);
    skink_image_free(NULL, &result);
    skink_image_free(NULL, &wanted);
}

// A run of the value 100, some texels with a value each, and then a run of 200.
static void assert_longer_run_wins(uint32_t first, uint32_t singles, uint32_t last) {
    skink_image row = flat_image(first + singles + last, 1, TEXEL(0));
    for (uint32_t x = 0; x < row.width; x++) {
        uint32_t value = x < first ? 100 : x < first + singles ? x - first : 200;
        memset(texel_of(&row, x, 0) + 1, (int)value, SKINK_PIXEL_BYTES - 1);
    }
    uint8_t winner = last > first ? 200 : 100;
    assert_copies_merge(SKINK_IMAGE_SPECULAR, &row, TEXEL(0, winner, winner, winner));
    skink_image_free(NULL, &row);
}

START_TEST(a_category_can_be_won_by_one_vote_at_the_end_of_any_block) {
    static const uint32_t runs[] = {1, 2, 4, 9, 10, 100, 123, 127, 128};
    for (size_t i = 0; i < sizeof runs / sizeof *runs; i++) {
        for (uint32_t singles = 0; singles <= 14; singles++) {
            assert_longer_run_wins(runs[i], singles, runs[i]);
            assert_longer_run_wins(runs[i], singles, runs[i] + 1);
        }
    }
}

START_TEST(a_clear_block_of_an_odd_size_has_its_plain_mean) {
    skink_image row = {3, 1, (uint8_t[]){10, 20, 30, 0, 10, 20, 30, 0, 11, 22, 33, 0}};
    assert_copies_merge(SKINK_IMAGE_ALBEDO, &row, TEXEL(10, 21, 31, 0));
}

START_TEST(a_pixel_more_than_a_whole_factor_matches_the_plain_filters) {
    uint64_t seed = 5;
    for (int round = 0; round < 4; round++) {
        assert_matches_plain(17, 4, 8, 2, &seed);
        assert_matches_plain(16, 5, 8, 2, &seed);
    }
}

START_TEST(every_small_shape_of_block_matches_the_plain_filters) {
    uint64_t seed = 6;
    for (uint32_t across = 1; across <= 5; across++) {
        for (uint32_t down = 1; down <= 5; down++) {
            for (int round = 0; round < 4; round++) {
                assert_matches_plain(8 * across, 2 * down, 8, 2, &seed);
            }
        }
    }
}

TEST_SUITE(hidden_colour_does_not_bleed, normals_are_averaged_as_unit_vectors,
           a_category_goes_to_the_most_and_a_tie_to_the_first,
           a_partly_covered_pixel_counts_in_part, whole_factors_match_the_plain_filters,
           any_sizes_match_the_plain_filters,
           a_categorical_channel_never_holds_a_value_that_no_input_had,
           a_flat_block_survives_reduction_exactly, settings_snap_to_the_three_sizes,
           the_denser_axis_sets_the_capped_size, failures_leave_nothing,
           an_empty_source_is_refused_and_leaves_the_result_empty,
           a_category_can_be_won_by_one_vote_at_the_end_of_any_block,
           a_clear_block_of_an_odd_size_has_its_plain_mean,
           a_pixel_more_than_a_whole_factor_matches_the_plain_filters,
           every_small_shape_of_block_matches_the_plain_filters)
