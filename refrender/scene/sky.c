#include "scene/sky.h"

#include "support/memory.h"

#include <ctype.h>
#include <skink/maths.h>
#include <stdlib.h>
#include <string.h>

#define PLAIN_SUN 0.55
#define PLAIN_HORIZON 0.48
#define PLAIN_TOP 0.59
#define PLAIN_BACKGROUND 0.2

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

static sky sky_with_sun_at(vector to_sun, look chosen) {
    return chosen == LOOK_NATURAL ? skink_natural_sky(to_sun) : skink_goanna_sky(to_sun);
}

sky sky_at_height(double sun_height, look chosen) {
    vector eastward = scaled(skink_sun_at(SUNRISE_HOUR), sqrt(1 - sun_height * sun_height));
    return sky_with_sun_at(plus(eastward, (vector){0, sun_height, 0}), chosen);
}

static sky plain_light(vector to_sun) {
    return (sky){.to_sun = to_sun,
                 .sun_light = splat(PLAIN_SUN),
                 .dome_horizon = splat(PLAIN_BACKGROUND),
                 .dome_top = splat(PLAIN_TOP),
                 .ambient_horizon = splat(PLAIN_HORIZON),
                 .ambient_top = splat(PLAIN_TOP),
                 .is_stated = true};
}

sky studio_sky(vector to_sun, look chosen) {
    return chosen == LOOK_NATURAL ? plain_light(unit(to_sun)) : skink_goanna_sky(unit(to_sun));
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
    *named = sky_with_sun_at(skink_sun_at(hours), chosen);
    return true;
}
