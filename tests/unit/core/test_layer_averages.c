// A layer's averages and grain, against their definitions taken a texel at a time.
#include "support/made_images.h"
#include "support/memory.h"
#include "unit/suite.h"

#include <math.h>
#include <skink/labpbr.h>
#include <skink/layer.h>
#include <skink/maths.h>
#include <string.h>

enum {
    ALPHA = 3,
    MOST_SIDE = 12,
    MOST_CELLS = 16,
};

// The layer without its images.
static skink_layer figures_of(skink_layer_desc desc) {
    skink_layer layer;
    ck_assert_int_eq(skink_layer_create(NULL, &desc, &layer, NULL), SKINK_OK);
    skink_layer figures = {.has_scattering = layer.has_scattering,
                           .takes_detail = layer.takes_detail,
                           .averages = layer.averages};
    skink_layer_free(NULL, &layer);
    return figures;
}

static void assert_means(const skink_image *albedo, const skink_image *normal,
                         const skink_image *specular) {
    double variance = 0;
    double roughness = 0;
    double emission[3] = {0};
    for (uint32_t x = 0; x < albedo->width; x++) {
        const uint8_t *lean = texel_of(normal, x, 0);
        skink_labpbr_texel surface = skink_labpbr_decode(texel_of(specular, x, 0));
        variance += pow(lean[0] / 127.5 - 1, 2) + pow(lean[1] / 127.5 - 1, 2);
        roughness += surface.roughness;
        for (int c = 0; c < 3; c++) {
            emission[c] +=
                surface.emission * skink_srgb_to_linear(texel_of(albedo, x, 0)[c] / 255.0);
        }
    }
    skink_layer_averages found = figures_of((skink_layer_desc){albedo, normal, specular}).averages;
    ck_assert_double_eq_tol(found.normal_variance, variance / albedo->width, 1e-6);
    ck_assert_double_eq_tol(found.roughness, roughness / albedo->width, 1e-6);
    for (int c = 0; c < 3; c++) {
        ck_assert_double_eq_tol(found.emission[c], emission[c] / albedo->width, 1e-6);
    }
}

START_TEST(lean_roughness_and_glow_are_means_over_the_finest_level) {
    uint64_t seed = 1;
    for (uint32_t width = 1; width <= 20; width++) {
        skink_image images[SKINK_IMAGE_KIND_COUNT];
        for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
            images[kind] = noise_image(width, 1, 6, &seed);
        }
        assert_means(&images[0], &images[1], &images[2]);
        for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
            skink_image_free(NULL, &images[kind]);
        }
    }
}

START_TEST(one_faint_texel_gives_the_colour_and_one_thin_texel_scatters) {
    skink_image albedo = {2, 1, (uint8_t[]){255, 0, 0, 1, 0, 255, 0, 0}};
    skink_image specular = {2, 1, (uint8_t[]){0, 10, 0, 255, 0, 10, 66, 255}};
    skink_layer layer = figures_of((skink_layer_desc){&albedo, NULL, &specular});
    ck_assert_float_eq_tol(layer.averages.color[0], 1, 1e-6F);
    ck_assert_float_eq(layer.averages.color[1], 0);
    ck_assert(layer.has_scattering);
}

// A reading of a texel is a weighted sum of its colour, times alpha, and of its alpha.
typedef double weights[SKINK_PIXEL_BYTES];

static const weights luma[] = {{0.2126, 0.7152, 0.0722}};
static const weights channels[] = {{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}};

static double reading_of(const uint8_t *texel, const weights by) {
    return (by[0] * texel[0] + by[1] * texel[1] + by[2] * texel[2]) * texel[ALPHA] / 255 +
           by[ALPHA] * texel[ALPHA];
}

// The cell's edges are rounded down to whole pixels.
static uint32_t cell_along(uint32_t pixel, uint32_t cells, uint32_t size) {
    return ((pixel + 1) * cells - 1) / size;
}

// The mean squared distance of a texel's reading from the mean of its own cell of a grid.
static double variance_within(const skink_image *image, uint32_t columns, uint32_t rows,
                              const weights by) {
    double sums[MOST_CELLS] = {0};
    double counts[MOST_CELLS] = {0};
    double values[MOST_SIDE * MOST_SIDE];
    uint32_t cells[MOST_SIDE * MOST_SIDE];
    uint32_t count = image->width * image->height;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t x = i % image->width;
        uint32_t y = i / image->width;
        values[i] = reading_of(texel_of(image, x, y), by);
        cells[i] =
            cell_along(y, rows, image->height) * columns + cell_along(x, columns, image->width);
        sums[cells[i]] += values[i];
        counts[cells[i]]++;
    }
    double squares = 0;
    for (uint32_t i = 0; i < count; i++) {
        squares += pow(values[i] - sums[cells[i]] / counts[cells[i]], 2);
    }
    return squares / count;
}

// What is not within the cells is between them.
static double share_between(const skink_image *image, uint32_t columns, uint32_t rows,
                            const weights *readings, size_t count) {
    double within = 0;
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        within += variance_within(image, columns, rows, readings[i]);
        total += variance_within(image, 1, 1, readings[i]);
    }
    return total > 1 ? 1 - within / total : 0;
}

// Noise with all of its contrast, or with only a few bytes of it.
static skink_image seeded_tile(uint64_t *seed) {
    uint32_t width = 1 + seeded_below(seed, MOST_SIDE);
    uint32_t height = 1 + seeded_below(seed, MOST_SIDE);
    skink_image tile = noise_image(width, height, 256, seed);
    if (seeded_below(seed, 4) == 0) {
        for (uint32_t i = 0; i < width * height * SKINK_PIXEL_BYTES; i++) {
            tile.rgba[i] = (uint8_t)(200 + tile.rgba[i] % 6);
        }
    }
    return tile;
}

START_TEST(coarseness_is_the_share_of_luma_s_variance_between_sixteen_patches) {
    uint64_t seed = 2;
    for (int round = 0; round < 100; round++) {
        skink_image tile = seeded_tile(&seed);
        ck_assert_double_eq_tol(figures_of((skink_layer_desc){&tile}).averages.coarseness,
                                share_between(&tile, 4, 4, luma, 1), 1e-6);
        skink_image_free(NULL, &tile);
    }
}

// Beside black, the variance is a quarter of the square of the texel's shown luma.
static float coarseness_beside_black(const uint8_t *texel) {
    uint8_t pair[2 * SKINK_PIXEL_BYTES] = {0};
    memcpy(pair, texel, SKINK_PIXEL_BYTES);
    return figures_of((skink_layer_desc){&(skink_image){2, 1, pair}}).averages.coarseness;
}

START_TEST(a_variance_of_one_byte_squared_is_no_contrast) {
    ck_assert_float_eq(coarseness_beside_black(TEXEL(0, 23, 0, 31)), 0); // a luma of 1.9998
    ck_assert_float_eq(coarseness_beside_black(TEXEL(3, 4, 2, 140)), 1); // and of 2.0001
}

static bool is_even_grain(const skink_image *tile) {
    return share_between(tile, 4, 4, luma, 1) < 0.35 &&
           share_between(tile, 4, 4, channels, COUNT_OF(channels)) < 0.35 &&
           share_between(tile, 1, tile->height, channels, COUNT_OF(channels)) < 0.25 &&
           share_between(tile, tile->width, 1, channels, COUNT_OF(channels)) < 0.25;
}

// Noise of so few texels has patches and stripes by chance, on both sides of each limit.
START_TEST(detail_needs_a_grain_without_patches_or_stripes_in_colour_or_alpha) {
    uint64_t seed = 3;
    int grains = 0;
    for (int round = 0; round < 300; round++) {
        skink_image tile = seeded_tile(&seed);
        bool takes_detail =
            figures_of((skink_layer_desc){&tile, .material_class = SKINK_CLASS_SAND}).takes_detail;
        ck_assert_msg(takes_detail == is_even_grain(&tile), "round %d", round);
        grains += takes_detail;
        skink_image_free(NULL, &tile);
    }
    ck_assert(grains > 50 && grains < 250);
}

TEST_SUITE(lean_roughness_and_glow_are_means_over_the_finest_level,
           one_faint_texel_gives_the_colour_and_one_thin_texel_scatters,
           coarseness_is_the_share_of_luma_s_variance_between_sixteen_patches,
           a_variance_of_one_byte_squared_is_no_contrast,
           detail_needs_a_grain_without_patches_or_stripes_in_colour_or_alpha)
