#include "support/made_images.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <math.h>
#include <skink/relief.h>
#include <string.h>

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

TEST_SUITE(a_bright_texel_stands_high_and_wraps, depth_is_that_of_the_field_up_to_the_limit,
           an_atlas_is_measured_inside_its_faces, heights_tell_which_way_green_points,
           a_bevel_that_was_painted_apart_from_the_heights_tells_nothing, failures_leave_nothing,
           depth_needs_a_hundred_sloping_samples)
