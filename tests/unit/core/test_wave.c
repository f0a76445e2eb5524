#include "support/stage.h"
#include "unit/suite.h"

#include <math.h>
#include <skink/wave.h>

static void assert_offset(skink_wave wave, vec3 at, double v, double seconds, vec3 expected) {
    double offset[3] = {9, 9, 9};
    skink_wave_offset(wave, (double[]){at.x, at.y, at.z}, v, seconds, offset);
    ck_assert(is_near(AT(offset[0], offset[1], offset[2]), expected));
}

// Every rate is odd, so half way through the period each sway is at its other end.
START_TEST(leaves_sway_whole_and_plants_at_the_top) {
    assert_offset(SKINK_WAVE_LEAVES, AT(0, 0, 0), 1, 0, AT(-0.08, -0.015, -0.15));
    assert_offset(SKINK_WAVE_LEAVES, AT(0, 0, 0), 1, 50, AT(0.08, 0.015, 0.15));
    assert_offset(SKINK_WAVE_PLANT, AT(10, 20, 10), 0, 0, AT(0.08, 0, 0.15));
    assert_offset(SKINK_WAVE_PLANT, AT(10, 20, 10), 0.1, 0, AT(0, 0, 0));
    assert_offset(SKINK_WAVE_NONE, AT(10, 20, 10), 0, 0, AT(0, 0, 0));
}

// At (1, 0, 0) in the noise, the hash goes 35, 69, 103, which is 21 of 41.
START_TEST(a_liquid_sinks_by_a_noise_that_drifts_along_z) {
    assert_offset(SKINK_WAVE_LIQUID, AT(0, 0, 0), 0, 0, AT(0, -0.5, 0));
    assert_offset(SKINK_WAVE_LIQUID, AT(6, 0, 0), 0, 0, AT(0, (21.0 / 41 - 1) / 2, 0));
    assert_offset(SKINK_WAVE_LIQUID, AT(3, 0, -8), 0, 4, AT(0, (10.5 / 41 - 1) / 2, 0));
}

START_TEST(a_drawtype_decides_what_waving_means) {
    static const struct {
        skink_drawtype drawtype;
        uint8_t waving;
        skink_wave wave;
    } cases[] = {
        {SKINK_DRAW_ALLFACES_OPTIONAL, 1, SKINK_WAVE_LEAVES},
        {SKINK_DRAW_ALLFACES, 2, SKINK_WAVE_NONE},
        {SKINK_DRAW_PLANTLIKE, 2, SKINK_WAVE_PLANT},
        {SKINK_DRAW_NODEBOX, 3, SKINK_WAVE_LIQUID},
        {SKINK_DRAW_NODEBOX, 9, SKINK_WAVE_NONE},
        {SKINK_DRAW_LIQUID, 1, SKINK_WAVE_NONE},
        {SKINK_DRAW_LIQUID, 3, SKINK_WAVE_LIQUID},
        {SKINK_DRAW_PLANTLIKE_ROOTED, 1, SKINK_WAVE_NONE},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        SET_STAGE(
            {"node", .drawtype = cases[i].drawtype, .waving = cases[i].waving, TILES({"a.png"})});
        show_alone(1, 0);
        ck_assert_int_eq(first_showing("a.png").material->wave, cases[i].wave);
    }
}

static double fraction(double x) {
    return x - floor(x);
}

static double smooth_step(double x) {
    return 3 * x * x - 2 * x * x * x;
}

static double smooth_triangles(const int *rates, double timer, double lag) {
    double sum = 0;
    for (; *rates; rates++) {
        sum += 2 * smooth_step(fabs(2 * fraction(timer * *rates + lag + 0.5) - 1)) - 1;
    }
    return sum;
}

// As Luanti's shader has it: in tenths of a node, on a timer that goes round in 100 seconds.
START_TEST(leaves_follow_luantis_waves_at_any_place_and_time) {
    for (int i = 0; i < 20; i++) {
        const vec3 at = AT(7 * i - 50, 30 - 3 * i, i * i);
        double lag = (at.x + at.y) * 10 * 0.001 + at.z * 10 * 0.002;
        double timer = i * 0.0731;
        double x = smooth_triangles((int[]){23, 11, 0}, timer, lag) * 0.4;
        double z = smooth_triangles((int[]){31, 29, 13, 0}, timer, lag) * 0.5;
        assert_offset(SKINK_WAVE_LEAVES, at, 1, timer * 100, AT(x / 10, z / 100, z / 10));
    }
}

static double sinking_at(double x, double y, double z) {
    double offset[3];
    skink_wave_offset(SKINK_WAVE_LIQUID, (double[]){6 * x, 0.1 * y, 4 * z}, 0, 0, offset);
    return -offset[1];
}

static int permuted(int x) {
    x = (x % 289 + 289) % 289;
    return (34 * x + 1) * x % 289;
}

START_TEST(the_swell_eases_between_the_hashed_corners_of_its_cells) {
    for (int i = 0; i < 30; i++) {
        int x = 37 * i - 400;
        int y = 5 - i;
        int z = i * i;
        double here = sinking_at(x, y, z);
        int level = permuted(permuted(permuted(x) + y) + z) % 41;
        ck_assert_double_eq_tol(here, (1 - level / 41.0) / 2, 1e-9);
        int along[3] = {0};
        along[i % 3] = 1;
        double next = sinking_at(x + along[0], y + along[1], z + along[2]);
        ck_assert_double_eq_tol(
            sinking_at(x + along[0] * 0.3, y + along[1] * 0.3, z + along[2] * 0.3),
            here + (next - here) * smooth_step(0.3), 1e-9);
    }
}

TEST_SUITE(leaves_sway_whole_and_plants_at_the_top, a_liquid_sinks_by_a_noise_that_drifts_along_z,
           a_drawtype_decides_what_waving_means, leaves_follow_luantis_waves_at_any_place_and_time,
           the_swell_eases_between_the_hashed_corners_of_its_cells)
