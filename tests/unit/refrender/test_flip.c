#include "gate/flip.h"
#include "gate/flip_figures.h"
#include "gate/float_maths.h"
#include "support/made_images.h"
#include "support/memory.h"
#include "support/plain_flip.h"
#include "unit/suite.h"

#include <stdlib.h>

// For one pixel: single precision's rounding, which the distance's exponent magnifies near 0.
#define PIXEL_TOLERANCE 1e-4

typedef struct pair {
    skink_image a;
    skink_image b;
} pair;

static pair noise_pair(uint32_t width, uint32_t height) {
    uint64_t seed = 1;
    skink_image first = noise_image(width, height, 256, &seed);
    return (pair){first, noise_image(width, height, 3, &seed)};
}

static void pair_free(pair *images) {
    skink_image_free(NULL, &images->a);
    skink_image_free(NULL, &images->b);
}

static void assert_matches_plain(pair images) {
    float *errors = flip_errors(&images.a, &images.b);
    double *expected = plain_flip(&images.a, &images.b);
    double worst = 0;
    for (size_t i = 0; i < (size_t)images.a.width * images.a.height; i++) {
        double off = fabs(errors[i] - expected[i]);
        worst = off <= worst ? worst : off;
    }
    ck_assert_double_le(worst, PIXEL_TOLERANCE);
    free(expected);
    free(errors);
    pair_free(&images);
}

START_TEST(every_pixel_matches_the_plain_version_at_any_size) {
    const uint32_t sizes[][2] = {{1, 1}, {3, 140}, {401, 2}, {30, 25}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_matches_plain(noise_pair(sizes[i][0], sizes[i][1]));
    }
}

START_TEST(a_change_reaches_into_the_neighbouring_tiles) {
    const uint32_t cases[][4] = {
        {220, 3, 184, 1}, {220, 3, 199, 1}, {3, 90, 1, 56}, {3, 90, 1, 71}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pair images = {flat_image(cases[i][0], cases[i][1], TEXEL(60, 60, 60, 255)),
                       flat_image(cases[i][0], cases[i][1], TEXEL(60, 60, 60, 255))};
        memcpy(texel_of(&images.b, cases[i][2], cases[i][3]), TEXEL(0, 0, 255, 255), 4);
        assert_matches_plain(images);
    }
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

START_TEST(the_figures_are_those_of_the_sorted_errors) {
    pair images = noise_pair(300, 200);
    const size_t count = 300 * 200;
    flip_figures figures = measure_flip(&images.a, &images.b, NULL);
    float *errors = flip_errors(&images.a, &images.b);
    ck_assert_double_eq(errors[figures.max_at[1] * 300 + figures.max_at[0]], figures.max);
    qsort(errors, count, sizeof *errors, compare_floats);
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        total += errors[i];
    }
    size_t median = 0;
    for (double sum = errors[0]; sum <= total / 2;) {
        sum += errors[++median];
    }
    ck_assert_double_eq_tol(figures.mean, total / (double)count, 1e-12);
    ck_assert_double_eq(figures.weighted_median, errors[median]);
    ck_assert_double_eq(figures.max, errors[count - 1]);
    free(errors);
    pair_free(&images);
}

// A sum of the bits, recorded from one build. A compiler or processor that rounds otherwise fails.
START_TEST(the_errors_have_the_same_bits_everywhere) {
    pair images = noise_pair(300, 200);
    float *errors = flip_errors(&images.a, &images.b);
    uint32_t sum = 0;
    for (size_t i = 0; i < 300 * 200; i++) {
        sum = sum * 31 + (uint32_t)bits_of_float(errors[i]);
    }
    ck_assert_uint_eq(sum, 2738360791U);
    free(errors);
    pair_free(&images);
}

START_TEST(the_float_functions_agree_with_libm) {
    double worst = 0;
    for (int step = -6000; step <= 3000; step++) {
        float x = (float)pow(10, step / 1000.0);
        worst = fmax(worst, fabs(cube_root(x) / cbrt((double)x) - 1));
        worst = fmax(worst, fabs(power(x, 0.7F) / pow(x, (double)0.7F) - 1));
    }
    ck_assert_double_le(worst, 2e-6);
    ck_assert_float_eq(power(0, 0.7F), 0);
}

TEST_SUITE(every_pixel_matches_the_plain_version_at_any_size,
           a_change_reaches_into_the_neighbouring_tiles, the_figures_are_those_of_the_sorted_errors,
           the_errors_have_the_same_bits_everywhere, the_float_functions_agree_with_libm)
