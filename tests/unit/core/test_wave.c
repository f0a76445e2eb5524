#include "support/stage.h"
#include "unit/suite.h"

#include <skink/wave.h>

static void assert_offset(skink_wave wave, vec3 at, double v, double seconds, vec3 expected) {
    double offset[3];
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

TEST_SUITE(leaves_sway_whole_and_plants_at_the_top, a_liquid_sinks_by_a_noise_that_drifts_along_z,
           a_drawtype_decides_what_waving_means)
