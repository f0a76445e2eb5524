#include "unit/suite.h"

#include <math.h>
#include <skink/maths.h>

#define TOLERANCE 1e-13

START_TEST(sine_and_cosine_agree_with_libm) {
    for (int step = -300; step <= 300; step++) {
        double turns = step / 97.0;
        ck_assert_double_eq_tol(skink_sin_turns(turns), sin(2 * SKINK_PI * turns), TOLERANCE);
        ck_assert_double_eq_tol(skink_cos_turns(turns), cos(2 * SKINK_PI * turns), TOLERANCE);
    }
}

START_TEST(right_angles_are_exact) {
    ck_assert(skink_sin_turns(0.25) == 1 && skink_cos_turns(0.25) == 0);
    ck_assert(skink_sin_turns(0.5) == 0 && skink_cos_turns(0.5) == -1);
    ck_assert(skink_sin_turns(-0.25) == -1 && skink_cos_turns(3) == 1);
    ck_assert(isnan(skink_sin_turns(INFINITY)) && isnan(skink_cos_turns(NAN)));
}

START_TEST(powers_agree_with_libm) {
    for (int step = 1; step <= 400; step++) {
        double x = step / 37.0;
        ck_assert_double_eq_tol(skink_exp(-x) / exp(-x), 1, TOLERANCE);
        ck_assert_double_eq_tol(skink_pow(x, 2.4) / pow(x, 2.4), 1, TOLERANCE);
    }
    ck_assert(skink_pow(0, 0.45) == 0 && skink_pow(1, 2.4) == 1 && skink_exp(-1e9) == 0);
}

START_TEST(srgb_round_trips_every_byte) {
    ck_assert_double_eq_tol(skink_srgb_to_linear(128 / 255.0), 0.2158605, 1e-7);
    for (int byte = 0; byte <= 255; byte++) {
        double linear = skink_srgb_to_linear(byte / 255.0);
        ck_assert_double_eq_tol(255 * skink_linear_to_srgb(linear), byte, 1e-9);
    }
}

START_TEST(powers_hold_to_the_ends_of_a_doubles_range) {
    for (int x = -700; x <= 700; x += 7) {
        ck_assert_double_eq_tol(skink_exp(x) / exp(x), 1, TOLERANCE);
    }
    ck_assert(skink_exp(1e9) == INFINITY && isnan(skink_exp(NAN)) && skink_pow(-2, 2) == 0);
}

TEST_SUITE(sine_and_cosine_agree_with_libm, right_angles_are_exact, powers_agree_with_libm,
           srgb_round_trips_every_byte, powers_hold_to_the_ends_of_a_doubles_range)
