#include "scene/sky.h"

#include "scene/natural_sky.h"
#include "support/memory.h"

#include <ctype.h>
#include <skink/maths.h>
#include <stdlib.h>
#include <string.h>

// Colours in sRGB.
static const vector day_top = {0.4745 * 0.92, 0.651 * 0.92, 0.92};
static const vector day_horizon = {0.7529, 0.8471, 1};
static const vector night_top = {0, 0, 0};
static const vector night_horizon = {0.2902, 0.4039, 0.5647};
static const vector low_sun = {1, 0.62, 0.32};
static const vector high_sun = {1, 0.98, 0.94};
static const vector moon = {0.6, 0.7, 1};

static const vector sunrise_bearing = {0.35, 0, -0.2};

// Sun heights, from where an effect starts to where it is whole.
static const double day_heights[] = {-0.02, 0.18};
static const double white_sun_heights[] = {0, 0.32};
static const double night_heights[] = {0.02, -0.25};

#define MOON_ENERGY 0.25
#define DAY_FILL 0.4
#define NIGHT_FILL 0.64
#define DAY_AMBIENT 0.176
#define NIGHT_AMBIENT 0.082
#define DAY_SKY_ENERGY 0.95
#define NIGHT_SKY_ENERGY 0.39
#define AMBIENT_DESATURATION 0.25 // so that shade is less blue than the sky
#define NIGHT_RADIANCE_FLOOR 3.5

enum {
    MINUTES_PER_HOUR = 60,
    HOURS_PER_DAY = 24,
    SUNRISE_HOUR = 6,
};

static const struct {
    const char *name;
    double sun_height;
} chart_times[] = {{"noon", 0.999}, {"afternoon", 0.4}, {"dawn", 0.08}, {"night", -0.658}};

vector srgb_to_linear(vector encoded) {
    return (vector){skink_srgb_to_linear(encoded.x), skink_srgb_to_linear(encoded.y),
                    skink_srgb_to_linear(encoded.z)};
}

static double smoothstep(const double edges[2], double value) {
    double t = fmin(fmax((value - edges[0]) / (edges[1] - edges[0]), 0), 1);
    return t * t * (3 - 2 * t);
}

static vector ambient_radiance(vector dome, double night) {
    vector paler = between(dome, splat(luma(dome)), AMBIENT_DESATURATION);
    return plus(paler, scaled(srgb_to_linear(night_horizon), NIGHT_RADIANCE_FLOOR * night));
}

// The fill is tuned on encoded colours and used as it stands.
static vector fill_colour(vector horizon, double day, double night) {
    vector paler = between(horizon, splat(fmax(horizon.x, fmax(horizon.y, horizon.z))), 0.5);
    return plus(scaled(paler, DAY_FILL * day), scaled(night_horizon, NIGHT_FILL * night));
}

static sky goanna_sky(vector to_sun) {
    double height = to_sun.y;
    double day = smoothstep(day_heights, height);
    double night = smoothstep(night_heights, height);
    vector sun_colour = between(low_sun, high_sun, smoothstep(white_sun_heights, height));
    vector horizon = between(day_horizon, night_horizon, night);
    vector dome_horizon = srgb_to_linear(horizon);
    vector dome_top = srgb_to_linear(between(day_top, night_top, night));
    double energy = NIGHT_SKY_ENERGY + (DAY_SKY_ENERGY - NIGHT_SKY_ENERGY) * day;
    double ambient = energy * (NIGHT_AMBIENT + (DAY_AMBIENT - NIGHT_AMBIENT) * day);

    // The moon stands opposite the sun, and takes over where both are nearly dark.
    bool is_moon = MOON_ENERGY * night > day;
    return (sky){
        .to_sun = is_moon ? scaled(to_sun, -1) : to_sun,
        .sun_light = is_moon ? scaled(srgb_to_linear(moon), MOON_ENERGY * night)
                             : scaled(srgb_to_linear(sun_colour), day),
        .is_moon = is_moon,
        .dome_horizon = scaled(dome_horizon, energy),
        .dome_top = scaled(dome_top, energy),
        .ambient_horizon = scaled(ambient_radiance(dome_horizon, night), ambient),
        .ambient_top = scaled(ambient_radiance(dome_top, night), ambient),
        .fill = fill_colour(horizon, day, night),
    };
}

// `eastward` is the horizontal part of the unit vector to the sun, negative after noon.
static sky sky_with_sun_at(double eastward, double height, look chosen) {
    vector to_sun = plus(scaled(unit(sunrise_bearing), eastward), (vector){0, height, 0});
    return chosen == LOOK_NATURAL ? natural_sky(to_sun) : goanna_sky(to_sun);
}

sky sky_at_height(double sun_height, look chosen) {
    return sky_with_sun_at(sqrt(1 - sun_height * sun_height), sun_height, chosen);
}

sky studio_sky(vector to_sun, look chosen) {
    return chosen == LOOK_NATURAL ? plain_light(unit(to_sun)) : goanna_sky(unit(to_sun));
}

static bool read_clock(const char *text, double *hours) {
    char *end = NULL;
    long hour = strtol(text, &end, 10);
    if (!isdigit((unsigned char)text[0]) || end[0] != ':' || !isdigit((unsigned char)end[1]) ||
        !isdigit((unsigned char)end[2]) || end[3] != '\0') {
        return false;
    }
    long minute = strtol(end + 1, NULL, 10);
    *hours = (double)hour + (double)minute / MINUTES_PER_HOUR;
    return minute < MINUTES_PER_HOUR && *hours <= HOURS_PER_DAY;
}

bool sky_named(const char *name, look chosen, sky *named, failure *why) {
    for (size_t i = 0; i < COUNT_OF(chart_times); i++) {
        if (strcmp(name, chart_times[i].name) == 0) {
            *named = sky_at_height(chart_times[i].sun_height, chosen);
            return true;
        }
    }
    double hours = 0;
    if (!read_clock(name, &hours)) {
        return FAIL(why, "'%s' is not noon, afternoon, dawn, night or a time such as 18:30", name);
    }
    double turns = (hours - SUNRISE_HOUR) / HOURS_PER_DAY;
    *named = sky_with_sun_at(skink_cos_turns(turns), skink_sin_turns(turns), chosen);
    return true;
}
