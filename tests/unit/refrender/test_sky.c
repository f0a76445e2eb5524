// The goanna look's expected values are the table that Goanna records for its chart, to three
// places.
#include "scene/sky.h"
#include "unit/suite.h"

#include <stdio.h>

#define TOLERANCE 0.0011

static sky named(const char *name) {
    sky found;
    failure why;
    ck_assert_msg(sky_named(name, LOOK_GOANNA, &found, &why), "%s", why.message);
    return found;
}

static void assert_near(vector actual, vector expected) {
    ck_assert_msg(length(minus(actual, expected)) < TOLERANCE, "got (%g, %g, %g)", actual.x,
                  actual.y, actual.z);
}

static void assert_chart_time(const char *name, vector in_godot, vector colour, double energy,
                              vector fill) {
    sky found = named(name);
    assert_near(found.to_sun, mirror_z(in_godot));
    assert_near(found.sun_light, scaled(srgb_to_linear(colour), energy));
    assert_near(found.fill, fill);
}

START_TEST(the_chart_times_are_goannas) {
    vector white = {1, 0.98, 0.94};
    vector day_fill = {0.351, 0.369, 0.4};
    assert_chart_time("noon", (vector){0.039, 0.999, 0.022}, white, 1, day_fill);
    assert_chart_time("afternoon", (vector){0.796, 0.4, 0.455}, white, 1, day_fill);
    assert_chart_time("dawn", (vector){0.865, 0.08, 0.495}, (vector){1, 0.676, 0.417}, 0.5,
                      (vector){0.175, 0.185, 0.2});
    assert_chart_time("night", (vector){-0.654, 0.658, -0.374}, (vector){0.6, 0.7, 1}, 0.25,
                      (vector){0.186, 0.258, 0.361});
}

START_TEST(the_sun_crosses_from_east_to_west) {
    assert_near(named("6:00").to_sun, (vector){0.868, 0, -0.496});
    assert_near(named("12:00").to_sun, (vector){0, 1, 0});
    assert_near(named("16:00").to_sun, (vector){-0.752, 0.5, 0.430});
    assert_near(named("24:00").to_sun, (vector){0, 1, 0});
    ck_assert(named("00:00").is_moon && !named("17:59").is_moon);
}

START_TEST(no_minute_is_much_unlike_the_last) {
    sky last = named("0:00");
    for (int minute = 1; minute <= 24 * 60; minute++) {
        char clock[16];
        snprintf(clock, sizeof clock, "%d:%02d", minute / 60, minute % 60);
        sky now = named(clock);
        ck_assert_msg(length(minus(now.sun_light, last.sun_light)) < 0.05, "%s", clock);
        ck_assert_msg(length(minus(now.fill, last.fill)) < 0.03, "%s", clock);
        ck_assert_double_eq_tol(length(now.to_sun), 1, 1e-12);
        last = now;
    }
}

static sky natural_at(int minute) {
    char clock[16];
    snprintf(clock, sizeof clock, "%d:%02d", minute / 60, minute % 60);
    sky found;
    ck_assert(sky_named(clock, LOOK_NATURAL, &found, &(failure){0}));
    return found;
}

START_TEST(natural_light_changes_smoothly_and_is_least_at_midnight) {
    for (int minute = 1; minute <= 12 * 60; minute++) {
        double now = luma(natural_at(minute).ground);
        double growth = now / luma(natural_at(minute - 1).ground);
        ck_assert_msg(growth > 0.99 && growth < 1.1, "%g at minute %d", growth, minute);
        ck_assert_double_gt(now, luma(natural_at(0).ground));
        ck_assert_double_eq_tol(luma(natural_at(24 * 60 - minute).ground), now, 1e-9);
    }
}

START_TEST(other_times_are_refused) {
    const char *texts[] = {"", "dusk", "12", "12:5", "12:60", "24:01", "-1:00", "12:00pm"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        ck_assert_msg(!sky_named(texts[i], LOOK_GOANNA, &(sky){0}, &(failure){0}), "%s", texts[i]);
    }
}

TEST_SUITE(the_chart_times_are_goannas, the_sun_crosses_from_east_to_west,
           no_minute_is_much_unlike_the_last,
           natural_light_changes_smoothly_and_is_least_at_midnight, other_times_are_refused)
