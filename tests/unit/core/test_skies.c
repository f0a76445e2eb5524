// The goanna look's sky is held to Goanna's published recipe. The natural look's is a table that
// follows no one model, so its colours are held to what a real sky does.
#include "support/memory.h"
#include "unit/suite.h"

#include <math.h>
#include <skink/maths.h>
#include <skink/shading.h>

#define ROUNDING 1e-12

static skink_vector sun_at_height(double height) {
    double across = sqrt(1 - height * height);
    return (skink_vector){0.6 * across, height, 0.8 * across};
}

static double channel(skink_vector color, int index) {
    return ((const double[]){color.x, color.y, color.z})[index];
}

static bool is_near(double a, double b) {
    return fabs(a - b) < 1e-9;
}

START_TEST(the_sun_circles_from_its_bearing_at_6_through_the_zenith_at_12) {
    for (int hour = 0; hour <= 24; hour++) {
        skink_vector sun = skink_sun_at(hour);
        double east = sin(hour * SKINK_PI / 12) / hypot(0.35, 0.2);
        ck_assert(is_near(sun.y, -cos(hour * SKINK_PI / 12)));
        ck_assert(is_near(sun.x, 0.35 * east) && is_near(sun.z, -0.2 * east));
    }
}

START_TEST(the_moon_stands_opposite_the_sun_and_gives_less_light) {
    ck_assert(skink_sun_at(12).y == 1 && skink_sun_at(6).y == 0 && skink_sun_at(6).x > 0);
    skink_sky (*const looks[])(skink_vector) = {skink_natural_sky, skink_goanna_sky};
    for (size_t i = 0; i < COUNT_OF(looks); i++) {
        skink_sky day = looks[i](skink_sun_at(10));
        skink_sky night = looks[i](skink_sun_at(22));
        ck_assert(!day.is_moon && night.is_moon && night.sun_light.y < day.sun_light.y / 4);
        ck_assert_double_eq_tol(night.to_sun.x, day.to_sun.x, 1e-12);
    }
}

// ---- The goanna look

static double mix(double from, double to, double share) {
    return from * (1 - share) + to * share;
}

static double eased(double from, double to, double value) {
    double t = (value - from) / (to - from);
    return t <= 0 ? 0 : t >= 1 ? 1 : 3 * t * t - 2 * t * t * t;
}

static const skink_vector night_horizon = {0.2902, 0.4039, 0.5647};

static double horizon_in_srgb(int c, double night) {
    return mix(channel((skink_vector){0.7529, 0.8471, 1}, c), channel(night_horizon, c), night);
}

START_TEST(goannas_light_and_fill_follow_the_height_of_the_sun) {
    for (int hundredths = -40; hundredths <= 40; hundredths++) {
        const double height = hundredths / 100.0;
        const double day = eased(-0.02, 0.18, height);
        const double night = eased(0.02, -0.25, height);
        const skink_sky sky = skink_goanna_sky(sun_at_height(height));
        ck_assert(sky.is_moon == (0.25 * night > day));
        for (int c = 0; c < 3; c++) {
            double sun = mix(channel((skink_vector){1, 0.62, 0.32}, c),
                             channel((skink_vector){1, 0.98, 0.94}, c), eased(0, 0.32, height));
            double moon = channel((skink_vector){0.6, 0.7, 1}, c);
            double light = skink_srgb_to_linear(sky.is_moon ? moon : sun) * fmax(day, 0.25 * night);
            double paler = (horizon_in_srgb(c, night) + horizon_in_srgb(2, night)) / 2;
            double fill = 0.4 * day * paler + 0.64 * night * channel(night_horizon, c);
            double towards = channel(sun_at_height(height), c) * (sky.is_moon ? -1 : 1);
            ck_assert(is_near(channel(sky.sun_light, c), light) &&
                      is_near(channel(sky.fill, c), fill) && channel(sky.to_sun, c) == towards);
        }
    }
}

// A dome's colour, which has the sky's energy in it already, as it lights a surface.
static double as_ambient(skink_vector dome, int c, double energy, double night) {
    double luma = 0.2126 * dome.x + 0.7152 * dome.y + 0.0722 * dome.z;
    return mix(channel(dome, c), luma, 0.25) +
           energy * 3.5 * night * skink_srgb_to_linear(channel(night_horizon, c));
}

START_TEST(goannas_dome_fades_to_night_and_lights_with_a_paler_colour) {
    for (int hundredths = -40; hundredths <= 40; hundredths += 2) {
        const double day = eased(-0.02, 0.18, hundredths / 100.0);
        const double night = eased(0.02, -0.25, hundredths / 100.0);
        const double energy = mix(0.39, 0.95, day);
        const double ambient = mix(0.082, 0.176, day);
        const skink_sky sky = skink_goanna_sky(sun_at_height(hundredths / 100.0));
        for (int c = 0; c < 3; c++) {
            double top = 0.92 * channel((skink_vector){0.4745, 0.651, 1}, c) * (1 - night);
            ck_assert(is_near(channel(sky.dome_top, c), energy * skink_srgb_to_linear(top)));
            ck_assert(is_near(channel(sky.dome_horizon, c),
                              energy * skink_srgb_to_linear(horizon_in_srgb(c, night))));
            ck_assert(is_near(channel(sky.ambient_top, c),
                              ambient * as_ambient(sky.dome_top, c, energy, night)));
            ck_assert(is_near(channel(sky.ambient_horizon, c),
                              ambient * as_ambient(sky.dome_horizon, c, energy, night)));
        }
    }
}

// ---- The natural look

static skink_sky sky_at_height(int hundredths) {
    return skink_natural_sky(sun_at_height(hundredths / 100.0));
}

static bool is_at_most(skink_vector a, skink_vector b) {
    return a.x <= b.x + ROUNDING && a.y <= b.y + ROUNDING && a.z <= b.z + ROUNDING;
}

static bool is_bluish(skink_vector color) {
    return color.x <= color.y && color.y <= color.z;
}

static bool is_reddish(skink_vector color) {
    return color.x >= color.y && color.y >= color.z;
}

START_TEST(the_natural_sky_has_the_colours_of_air) {
    for (int height = -100; height <= 100; height++) {
        skink_sky sky = sky_at_height(height);
        ck_assert(is_bluish(sky.dome_top) && is_bluish(sky.shaded_cloud));
        ck_assert(is_at_most(sky.dome_top, sky.dome_horizon));
        ck_assert(is_at_most(sky.shaded_cloud, sky.lit_cloud));
        ck_assert(is_at_most(sky.lit_cloud, (skink_vector){0.8, 0.8, 0.8}));
        ck_assert(is_at_most(sky.sun_light, (skink_vector){0.9, 0.9, 0.9}));
        ck_assert(sky.is_moon ? is_bluish(sky.sun_light) : is_reddish(sky.sun_light));
        ck_assert(is_reddish(sky.glow) && sky.glow.x < 1);
        ck_assert(sky.stars <= 1 && (sky.is_moon || sky.stars == 0));
        ck_assert_double_eq(sky.sun_disc.y, sky.is_moon ? 0 : 24 * sky.sun_light.y);
    }
}

START_TEST(the_natural_sky_brightens_and_its_sun_whitens_as_that_rises) {
    const skink_sky midnight = sky_at_height(-100);
    ck_assert(midnight.stars == 1 && midnight.glow.x == 0);
    for (int height = -99; height <= 100; height++) {
        skink_sky low = sky_at_height(height - 1);
        skink_sky high = sky_at_height(height);
        ck_assert(is_at_most(low.dome_top, high.dome_top));
        ck_assert(is_at_most(low.dome_horizon, high.dome_horizon));
        ck_assert(is_at_most(low.lit_cloud, high.lit_cloud));
        ck_assert(is_at_most(low.shaded_cloud, high.shaded_cloud));
        ck_assert(high.ground.y >= midnight.ground.y && high.stars <= low.stars);
        ck_assert(height <= 4 ? low.glow.y <= high.glow.y : low.glow.y >= high.glow.y);
        if (height > 4) {
            ck_assert(is_at_most(low.sun_light, high.sun_light));
            ck_assert(low.sun_light.z / low.sun_light.x <= high.sun_light.z / high.sun_light.x);
        }
    }
}

START_TEST(the_natural_sky_lights_by_its_dome_and_its_clouds) {
    for (int height = -100; height <= 100; height += 7) {
        skink_sky sky = sky_at_height(height);
        double cloud = 0.3 * (0.6 * sky.lit_cloud.y + 0.4 * sky.shaded_cloud.y);
        ck_assert_double_eq_tol(sky.ambient_top.y, 0.7 * sky.dome_top.y + cloud, 1e-12);
        ck_assert_double_eq_tol(sky.ambient_horizon.y, 0.7 * sky.dome_horizon.y + cloud, 1e-12);
        double dome = 0.816 * sky.ambient_top.y + 0.184 * sky.ambient_horizon.y;
        ck_assert_double_eq_tol(sky.ground.y, dome + sky.sun_light.y * fmax(sky.to_sun.y, 0),
                                1e-12);
    }
}

static bool is_no_redder(skink_vector a, skink_vector b) {
    return a.x * b.y <= b.x * a.y + ROUNDING && a.y * b.z <= b.y * a.z + ROUNDING;
}

static bool has_hue_between(skink_vector color, skink_vector bluest, skink_vector reddest) {
    return is_no_redder(bluest, color) && is_no_redder(color, reddest);
}

// Whether red over green, and green over blue, are each within a factor of the model's.
static bool has_hue(skink_vector color, skink_vector model, double factor) {
    return has_hue_between(color, (skink_vector){model.x / factor, model.y, model.z * factor},
                           (skink_vector){model.x * factor, model.y, model.z / factor});
}

static const skink_vector white = {1, 1, 1};

// Air scatters by the inverse fourth power of the wavelength, here 680, 550 and 440 nm.
START_TEST(the_zenith_is_rayleighs_blue_and_purest_at_noon) {
    const skink_vector blue = {pow(440.0 / 680, 4), pow(440.0 / 550, 4), 1};
    for (int height = -100; height <= 100; height++) {
        ck_assert(has_hue(sky_at_height(height).dome_top, blue, height < 35 ? 1.3 : 1.03));
    }
}

START_TEST(night_has_the_one_blue_of_moonlight) {
    const skink_sky midnight = sky_at_height(-100);
    ck_assert(is_no_redder(midnight.sun_light, white));
    for (int height = -100; height < -3; height++) {
        skink_sky sky = sky_at_height(height);
        ck_assert(sky.is_moon && has_hue(sky.sun_light, midnight.sun_light, 1.1));
        if (height <= -25) {
            ck_assert(has_hue(sky.lit_cloud, sky.sun_light, 1.15));
            ck_assert(has_hue(sky.dome_horizon, sky.shaded_cloud, 1.15));
        }
    }
}

// Light that has been scattered many times is whiter.
START_TEST(haze_and_clouds_are_paler_than_the_zenith) {
    for (int height = -100; height <= 100; height++) {
        skink_sky sky = sky_at_height(height);
        ck_assert(has_hue_between(sky.shaded_cloud, sky.dome_top, white));
        ck_assert(has_hue(sky.dome_horizon, sky.shaded_cloud, 1.3));
        ck_assert(is_no_redder(sky.shaded_cloud, sky.lit_cloud));
        if (height >= 4) {
            ck_assert(has_hue_between(sky.lit_cloud, white, sky.sun_light));
        } else if (height >= -12) {
            ck_assert(has_hue_between(sky.lit_cloud, sky.dome_horizon, sky.glow));
        }
    }
}

// The lower the sun, the more air its light has crossed.
START_TEST(the_glow_and_the_sun_are_reddest_at_sunset) {
    for (int height = -99; height <= 100; height++) {
        skink_sky low = sky_at_height(height - 1);
        skink_sky high = sky_at_height(height);
        if (height > -3) {
            ck_assert(is_no_redder(high.glow, low.glow));
            ck_assert(is_no_redder(high.sun_light, low.sun_light));
        } else {
            ck_assert(is_no_redder(low.glow, high.glow));
        }
    }
    ck_assert(has_hue(sky_at_height(-12).glow, sky_at_height(4).sun_light, 1.3));
}

START_TEST(the_moon_hands_over_to_the_sun_when_neither_gives_light) {
    const skink_sky sunset = sky_at_height(-3);
    ck_assert(!sunset.is_moon && is_at_most(sunset.sun_light, (skink_vector){0}));
    // A sun below the horizon still reaches a wall, but not the ground.
    const skink_sky dusk = sky_at_height(-1);
    ck_assert_double_gt(dusk.sun_light.y, 0);
    ck_assert(is_near(dusk.ground.y, mix(dusk.ambient_horizon.y, dusk.ambient_top.y, 0.816)));
}

static skink_sky sky_at_degrees(double elevation) {
    return skink_natural_sky(sun_at_height(sin(elevation * SKINK_PI / 180)));
}

// Civil twilight ends at 6 degrees below the horizon, and nautical twilight at 12.
START_TEST(the_stars_come_out_through_twilight) {
    ck_assert_double_lt(sky_at_degrees(-6).stars, 1.0 / 3);
    ck_assert_double_gt(sky_at_degrees(-12).stars, 0.5);
    ck_assert(is_near(sky_at_degrees(-30).stars, 1) && sky_at_degrees(-31).glow.x == 0);
}

START_TEST(daylight_comes_quickly_and_then_hardly_changes) {
    const skink_sky noon = sky_at_degrees(90);
    ck_assert_double_gt(sky_at_degrees(9).sun_light.y, 0.5 * noon.sun_light.y);
    ck_assert_double_gt(sky_at_degrees(45).sun_light.z, 0.95 * noon.sun_light.z);
    ck_assert_double_gt(noon.ground.y, 50 * sky_at_degrees(-90).ground.y);
    // The brightest colour that the tone curve shows unchanged.
    ck_assert(is_near(noon.lit_cloud.y, 0.75));
}

START_TEST(a_vector_that_is_a_little_too_long_still_gives_noon) {
    const skink_sky noon = sky_at_degrees(90);
    const skink_sky sky = skink_natural_sky((skink_vector){0, 1.01, 0});
    ck_assert_double_eq(sky.dome_top.z, noon.dome_top.z);
    ck_assert_double_eq_tol(sky.sun_light.z, noon.sun_light.z, 1e-3);
}

TEST_SUITE(the_sun_circles_from_its_bearing_at_6_through_the_zenith_at_12,
           the_moon_stands_opposite_the_sun_and_gives_less_light,
           goannas_light_and_fill_follow_the_height_of_the_sun,
           goannas_dome_fades_to_night_and_lights_with_a_paler_colour,
           the_natural_sky_has_the_colours_of_air,
           the_natural_sky_brightens_and_its_sun_whitens_as_that_rises,
           the_natural_sky_lights_by_its_dome_and_its_clouds,
           the_zenith_is_rayleighs_blue_and_purest_at_noon, night_has_the_one_blue_of_moonlight,
           haze_and_clouds_are_paler_than_the_zenith, the_glow_and_the_sun_are_reddest_at_sunset,
           the_moon_hands_over_to_the_sun_when_neither_gives_light,
           the_stars_come_out_through_twilight, daylight_comes_quickly_and_then_hardly_changes,
           a_vector_that_is_a_little_too_long_still_gives_noon)
