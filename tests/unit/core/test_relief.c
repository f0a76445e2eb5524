#include "support/made_images.h"
#include "support/sweep.h"
#include "texture/rank.h"
#include "unit/suite.h"

#include <math.h>
#include <skink/relief.h>
#include <stdlib.h>
#include <string.h>

enum {
    HEIGHT = 3
};

static double depth_of(const skink_image *normal, const skink_relief_options *options) {
    double depth = -1;
    ck_assert_int_eq(skink_relief_depth(NULL, normal, options, &depth, NULL), SKINK_OK);
    return depth;
}

static double depth_of_bumps(uint32_t side, double depth) {
    skink_image normal = bumps_image(side, depth);
    double measured = depth_of(&normal, NULL);
    skink_image_free(NULL, &normal);
    return measured;
}

START_TEST(a_bright_texel_stands_high_and_wraps) {
    skink_image albedo = flat_image(4, 4, TEXEL(0, 0, 0, 255));
    memcpy(texel_of(&albedo, 0, 0), TEXEL(255, 255, 255, 0), SKINK_PIXEL_BYTES);
    skink_image normal;
    ck_assert_int_eq(skink_relief_infer(NULL, &albedo, 0.95, &normal, NULL), SKINK_OK);
    // Beside it the slope is 2 x 0.95, a lean of 0.8849: bytes 240.3 and 14.7, truncated.
    ck_assert_mem_eq(texel_of(&normal, 1, 0), TEXEL(240, 127, 255, 255), 4); // right
    ck_assert_mem_eq(texel_of(&normal, 3, 0), TEXEL(14, 127, 255, 255), 4);  // left
    ck_assert_mem_eq(texel_of(&normal, 0, 3), TEXEL(127, 240, 255, 255), 4); // above
    ck_assert_mem_eq(texel_of(&normal, 0, 1), TEXEL(127, 14, 255, 255), 4);  // below
    ck_assert_mem_eq(texel_of(&normal, 1, 1), TEXEL(199, 55, 255, 255), 4);
    ck_assert_mem_eq(texel_of(&normal, 2, 2), TEXEL(127, 127, 255, 255), 4);
    skink_image_free(NULL, &normal);
    ck_assert_int_eq(skink_relief_infer(NULL, &albedo, NAN, &normal, NULL), SKINK_ERROR_ARGUMENT);
    ck_assert(normal.width == 0 && !normal.rgba);
    skink_image_free(NULL, &albedo);
}

START_TEST(depth_is_that_of_the_field_up_to_the_limit) {
    ck_assert_double_eq_tol(depth_of_bumps(64, 0.03), 0.03, 0.001);
    ck_assert_double_eq_tol(depth_of_bumps(128, 0.08), 0.08, 0.002);
    ck_assert_double_eq(depth_of_bumps(64, 0.3), SKINK_MAX_RELIEF_DEPTH);
    ck_assert_double_eq(depth_of_bumps(16, 0.05), 0);
}

// Faces of 4x4 pixels, each a ramp of 10 bytes a pixel under a normal that leans 0.4039. Half the
// sampled pixels lie beside the drop to the next face.
START_TEST(an_atlas_is_measured_inside_its_faces) {
    enum {
        FACES = 64
    };
    skink_image atlas = flat_image(32, 32, TEXEL(76, 128, 255, 0));
    skink_pixel_rect faces[FACES + 1] = {[FACES] = {40, 40, UINT32_MAX, UINT32_MAX}};
    for (uint32_t face = 0; face < FACES; face++) {
        faces[face] = (skink_pixel_rect){face % 8 * 4, face / 8 * 4, 4, 4};
        for (uint32_t i = 0; i < 16; i++) {
            texel_of(&atlas, faces[face].x + i % 4, faces[face].y + i / 4)[3] =
                (uint8_t)((face + face / 8) % 2 * 200 + i % 4 * 10);
        }
    }
    double lean = 103 / 255.0;
    double pixels = (lean + 1 / 255.0) / sqrt(1 - lean * lean) / (10 / 255.0);
    skink_relief_options options = {256, faces, FACES + 1};
    ck_assert_double_eq_tol(depth_of(&atlas, &options), pixels / 256, 1e-5);
    options.face_count = 0;
    ck_assert_double_lt(depth_of(&atlas, &options), pixels / 256 / 4);
    skink_image_free(NULL, &atlas);
}

// The heights rise at the rim, where the normals are bevelled as if they fell.
static double agreement_of_bevel(uint32_t width, uint32_t height) {
    skink_image normal = flat_image(width, height, TEXEL(128, 128, 255, 100));
    for (uint32_t y = 0; y < height; y++) {
        memcpy(texel_of(&normal, 0, y), TEXEL(40, 128, 255, 255), SKINK_PIXEL_BYTES);
        memcpy(texel_of(&normal, width - 1, y), TEXEL(215, 128, 255, 255), SKINK_PIXEL_BYTES);
    }
    double red = skink_relief_agreement_of(&normal).red;
    skink_image_free(NULL, &normal);
    return red;
}

START_TEST(a_bevel_that_was_painted_apart_from_the_heights_tells_nothing) {
    ck_assert_double_eq(agreement_of_bevel(32, 32), 0);
    ck_assert_double_eq(agreement_of_bevel(16, 16), 0);
    // Smaller art has no room for one.
    ck_assert_double_lt(agreement_of_bevel(15, 16), -0.3);
    ck_assert_double_lt(agreement_of_bevel(16, 15), -0.3);
}

START_TEST(heights_tell_which_way_green_points) {
    skink_image normal = bumps_image(32, 0.05);
    ck_assert_double_gt(skink_relief_agreement_of(&normal).green, 0.95);
    skink_normal_flip_green(&normal);
    ck_assert_double_lt(skink_relief_agreement_of(&normal).green, -0.95);
    ck_assert_double_gt(skink_relief_agreement_of(&normal).red, 0.95);
    skink_image_free(NULL, &normal);

    skink_image no_heights = flat_image(32, 32, TEXEL(10, 200, 255, 255));
    ck_assert_double_eq(skink_relief_agreement_of(&no_heights).green, 0);
    skink_image_free(NULL, &no_heights);
}

static void infer_and_measure(const skink_host *host) {
    skink_image bumps = bumps_image(32, 0.05);
    skink_image normal;
    double depth = 0;
    SWEPT_INTO(&normal, skink_relief_infer, host, &bumps, 1);
    SWEPT_INTO(&depth, skink_relief_depth, host, &bumps, NULL);
    sweep_record_image(&normal);
    SWEEP_RECORD(depth);
    skink_image_free(host, &normal);
    skink_image_free(NULL, &bumps);
}

START_TEST(failures_leave_nothing) {
    sweep_allocations(infer_and_measure);
}

START_TEST(depth_needs_a_hundred_sloping_samples) {
    skink_image ramp = flat_image(200, 8, TEXEL(76, 128, 255, 0));
    for (uint32_t i = 0; i < ramp.width * ramp.height; i++) {
        texel_of(&ramp, i % ramp.width, i / ramp.width)[3] = (uint8_t)(i / ramp.width * 30);
    }
    // Every second pixel of every second row is a sample.
    skink_pixel_rect face = {0, 0, 200, 2};
    ck_assert_double_gt(depth_of(&ramp, &(skink_relief_options){256, &face, 1}), 0);
    face.width = 198;
    ck_assert_double_eq(depth_of(&ramp, &(skink_relief_options){256, &face, 1}), 0);
    skink_image_free(NULL, &ramp);
}

static const uint8_t *wrapped_texel(const skink_image *image, int x, int y) {
    return texel_of(image, (uint32_t)(x + (int)image->width) % image->width,
                    (uint32_t)(y + (int)image->height) % image->height);
}

// The specification's red and green, before they are truncated.
static void sobel_bytes(const skink_image *albedo, int x, int y, double strength, double bytes[2]) {
    double right = 0;
    double down = 0;
    for (int v = -1; v <= 1; v++) {
        for (int u = -1; u <= 1; u++) {
            const uint8_t *texel = wrapped_texel(albedo, x + u, y + v);
            double height = (0.299 * texel[0] + 0.587 * texel[1] + 0.114 * texel[2]) / 255;
            right += strength * u * (2 - abs(v)) * height;
            down += strength * v * (2 - abs(u)) * height;
        }
    }
    double length = sqrt(right * right + down * down + 1);
    bytes[0] = 127.5 * (1 - right / length);
    bytes[1] = 127.5 * (1 + down / length);
}

START_TEST(inferred_normals_follow_the_sobel_gradient_of_brightness) {
    uint64_t seed = 1;
    skink_image albedo = noise_image(23, 17, 256, &seed);
    skink_image normal;
    ck_assert_int_eq(skink_relief_infer(NULL, &albedo, 0.7, &normal, NULL), SKINK_OK);
    for (int i = 0; i < 23 * 17; i++) {
        double bytes[2];
        sobel_bytes(&albedo, i % 23, i / 23, 0.7, bytes);
        const uint8_t *texel = wrapped_texel(&normal, i % 23, i / 23);
        ck_assert_msg(texel[0] == (int)bytes[0] && texel[1] == (int)bytes[1], "texel %d", i);
    }
    skink_image_free(NULL, &albedo);
    skink_image_free(NULL, &normal);
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

START_TEST(a_rank_gives_exactly_the_value_that_sorting_would) {
    enum {
        COUNT = 200
    };
    static const uint32_t bytes[] = {0, 1, 127, 254, 255};
    uint64_t seed = 2;
    float values[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        uint32_t bits = seeded_below(&seed, 3) * 32; // the sign stays clear, and the value finite
        for (int byte = 0; byte < 3; byte++) {
            bits = bits << 8 | bytes[seeded_below(&seed, 5)];
        }
        memcpy(&values[i], &bits, sizeof bits);
    }
    float sorted[COUNT];
    qsort(memcpy(sorted, values, sizeof values), COUNT, sizeof *sorted, compare_floats);
    for (size_t rank = 0; rank < COUNT; rank++) {
        ck_assert_float_eq(skink_value_of_rank(values, COUNT, rank), sorted[rank]);
    }
}

static bool lies_in(const skink_image *map, const skink_pixel_rect *face, int x, int y) {
    return x >= (int)face->x && x < (int)(face->x + face->width) && x < (int)map->width &&
           y >= (int)face->y && y < (int)(face->y + face->height) && y < (int)map->height;
}

// In bytes a pixel along (u, v), and one-sided at a face's edge. With no face, the map wraps.
static double rise_along(const skink_image *map, const skink_pixel_rect *face, int x, int y, int u,
                         int v) {
    int ahead = !face || lies_in(map, face, x + u, y + v);
    int behind = !face || lies_in(map, face, x - u, y - v);
    return (wrapped_texel(map, x + ahead * u, y + ahead * v)[HEIGHT] -
            wrapped_texel(map, x - behind * u, y - behind * v)[HEIGHT]) /
           fmax(ahead + behind, 1);
}

enum {
    NOISE_WIDTH = 35,
    NOISE_HEIGHT = 31,
};

// The specification's median, in pixels.
static double median_depth(const skink_image *map, const skink_pixel_rect *face) {
    float depths[NOISE_WIDTH * NOISE_HEIGHT];
    size_t count = 0;
    for (int y = 0; y < NOISE_HEIGHT; y += 2) {
        for (int x = 0; x < NOISE_WIDTH; x += 2) {
            double slope = fabs(rise_along(map, face, x, y, 1, 0)) / 255 +
                           fabs(rise_along(map, face, x, y, 0, 1)) / 255;
            double nx = wrapped_texel(map, x, y)[0] / 127.5 - 1;
            double ny = wrapped_texel(map, x, y)[1] / 127.5 - 1;
            double nz = sqrt(fmax(1 - nx * nx - ny * ny, 1e-4));
            if ((!face || lies_in(map, face, x, y)) && slope > 0.01) {
                depths[count++] = (float)((fabs(nx) + fabs(ny)) / (nz * slope));
            }
        }
    }
    qsort(depths, count, sizeof *depths, compare_floats);
    return depths[count / 2];
}

START_TEST(depth_is_the_median_over_the_even_pixels_of_a_tile_or_a_clipped_face) {
    uint64_t seed = 3;
    for (uint32_t round = 0; round < 20; round++) {
        skink_image map = noise_image(NOISE_WIDTH, NOISE_HEIGHT, 256, &seed);
        skink_pixel_rect face = {round % 5, round % 4, 24 + round, 24 + round};
        ck_assert_double_eq_tol(depth_of(&map, &(skink_relief_options){1000}),
                                median_depth(&map, NULL) / 1000, 1e-8);
        ck_assert_double_eq_tol(depth_of(&map, &(skink_relief_options){1000, &face, 1}),
                                median_depth(&map, &face) / 1000, 1e-8);
        skink_image_free(NULL, &map);
    }
}

static double depth_of_noise(uint32_t width, uint32_t height, double pixels_per_node) {
    uint64_t seed = 4;
    skink_image map = noise_image(width, height, 256, &seed);
    double depth = depth_of(&map, &(skink_relief_options){pixels_per_node});
    skink_image_free(NULL, &map);
    return depth;
}

START_TEST(depth_needs_eight_pixels_on_each_side) {
    ck_assert(depth_of_noise(7, 200, 0) == 0 && depth_of_noise(200, 7, 0) == 0);
    ck_assert(depth_of_noise(8, 200, 0) > 0 && depth_of_noise(200, 8, 0) > 0);
}

START_TEST(only_a_scale_of_zero_selects_the_map_s_width) {
    ck_assert_double_eq(depth_of_noise(200, 8, 0), depth_of_noise(200, 8, 200));
    ck_assert_double_lt(depth_of_noise(200, 8, 0), SKINK_MAX_RELIEF_DEPTH);
    ck_assert_double_eq(depth_of_noise(200, 8, 1), SKINK_MAX_RELIEF_DEPTH);
}

// The lean that the heights call for: red leans down a rise to the right, and green up the image.
static double called_for(const skink_image *map, int x, int y, int channel) {
    const skink_pixel_rect whole = {0, 0, map->width, map->height};
    return channel == 0 ? -rise_along(map, &whole, x, y, 1, 0)
                        : rise_along(map, &whole, x, y, 0, 1);
}

// Random heights, and normals that follow them under a random amount of noise.
static skink_image noisy_relief(int width, int height, uint64_t *seed) {
    skink_image map = noise_image((uint32_t)width, (uint32_t)height, 256, seed);
    for (int channel = 0; channel < 2; channel++) {
        double noise = seeded_below(seed, 100) / 100.0;
        for (int i = 0; i < width * height; i++) {
            uint8_t *byte = &map.rgba[i * SKINK_PIXEL_BYTES + channel];
            double true_byte = 127.5 + called_for(&map, i % width, i / width, channel) / 2;
            *byte = (uint8_t)(noise * *byte + (1 - noise) * true_byte);
        }
    }
    return map;
}

static double correlation_inside(const skink_image *map, int rim, int channel) {
    double products = 0;
    double leans = 0;
    double calls = 0;
    for (int y = rim; y < (int)map->height - rim; y++) {
        for (int x = rim; x < (int)map->width - rim; x++) {
            double lean = wrapped_texel(map, x, y)[channel] - 127.5;
            double call = called_for(map, x, y, channel);
            products += lean * call;
            leans += lean * lean;
            calls += call * call;
        }
    }
    return products / sqrt(leans * calls);
}

START_TEST(agreement_is_a_correlation_that_is_fair_on_both_axes_or_strong_on_one) {
    uint64_t seed = 5;
    for (int round = 0; round < 60; round++) {
        int width = 13 + round % 7;
        int height = 14 + round % 5;
        skink_image map = noisy_relief(width, height, &seed);
        int rim = width >= 16 && height >= 16 ? 2 : 0;
        double red = correlation_inside(&map, rim, 0);
        double green = correlation_inside(&map, rim, 1);
        bool tells = (red >= 0.4 && green >= 0.4) || red >= 0.8 || green >= 0.8;
        skink_relief_agreement found = skink_relief_agreement_of(&map);
        ck_assert_double_eq_tol(found.red, tells ? red : 0, 1e-9);
        ck_assert_double_eq_tol(found.green, tells ? green : 0, 1e-9);
        skink_image_free(NULL, &map);
    }
}

// It falls by one byte a pixel to the right, and leans that way.
static double agreement_of_ramp(uint32_t length) {
    skink_image ramp = flat_image(length, 1, TEXEL(140, 128, 255, 0));
    for (uint32_t x = 0; x < length; x++) {
        texel_of(&ramp, x, 0)[HEIGHT] = (uint8_t)(UINT8_MAX - x);
    }
    double red = skink_relief_agreement_of(&ramp).red;
    skink_image_free(NULL, &ramp);
    return red;
}

START_TEST(agreement_needs_sixteen_slopes) {
    ck_assert_double_eq_tol(agreement_of_ramp(16), 1, 1e-12);
    ck_assert_double_eq(agreement_of_ramp(15), 0);
}

TEST_SUITE(a_bright_texel_stands_high_and_wraps, depth_is_that_of_the_field_up_to_the_limit,
           an_atlas_is_measured_inside_its_faces, heights_tell_which_way_green_points,
           a_bevel_that_was_painted_apart_from_the_heights_tells_nothing, failures_leave_nothing,
           depth_needs_a_hundred_sloping_samples,
           inferred_normals_follow_the_sobel_gradient_of_brightness,
           a_rank_gives_exactly_the_value_that_sorting_would,
           depth_is_the_median_over_the_even_pixels_of_a_tile_or_a_clipped_face,
           depth_needs_eight_pixels_on_each_side, only_a_scale_of_zero_selects_the_map_s_width,
           agreement_is_a_correlation_that_is_fair_on_both_axes_or_strong_on_one,
           agreement_needs_sixteen_slopes)
