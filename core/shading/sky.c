// The goanna look's sky, and the sun's path.
#include "shading/colors.h"

#include <math.h>

// Colours in sRGB.
static const skink_vector day_top = {0.4745 * 0.92, 0.651 * 0.92, 0.92};
static const skink_vector day_horizon = {0.7529, 0.8471, 1};
static const skink_vector night_top = {0, 0, 0};
static const skink_vector night_horizon = {0.2902, 0.4039, 0.5647};
static const skink_vector low_sun = {1, 0.62, 0.32};
static const skink_vector high_sun = {1, 0.98, 0.94};
static const skink_vector moon = {0.6, 0.7, 1};

static const skink_vector sunrise_bearing = {0.35, 0, -0.2};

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

#define HOURS_PER_DAY 24.0
#define SUNRISE_HOUR 6.0

static double smoothstep(const double edges[2], double value) {
    double t = fmin(fmax((value - edges[0]) / (edges[1] - edges[0]), 0), 1);
    return t * t * (3 - 2 * t);
}

static skink_vector ambient_radiance(skink_vector dome, double night) {
    double luma = dome.x * 0.2126 + dome.y * 0.7152 + dome.z * 0.0722;
    skink_vector paler = between(dome, grey(luma), AMBIENT_DESATURATION);
    return added(paler, linear_of(night_horizon), NIGHT_RADIANCE_FLOOR * night);
}

// The fill is tuned on encoded colours and used as it stands.
static skink_vector fill_color(skink_vector horizon, double day, double night) {
    skink_vector paler = between(horizon, grey(fmax(horizon.x, fmax(horizon.y, horizon.z))), 0.5);
    return added(scaled(paler, DAY_FILL * day), night_horizon, NIGHT_FILL * night);
}

skink_sky skink_goanna_sky(skink_vector to_sun) {
    double height = to_sun.y;
    double day = smoothstep(day_heights, height);
    double night = smoothstep(night_heights, height);
    skink_vector sun_color = between(low_sun, high_sun, smoothstep(white_sun_heights, height));
    skink_vector horizon = between(day_horizon, night_horizon, night);
    skink_vector dome_horizon = linear_of(horizon);
    skink_vector dome_top = linear_of(between(day_top, night_top, night));
    double energy = NIGHT_SKY_ENERGY + (DAY_SKY_ENERGY - NIGHT_SKY_ENERGY) * day;
    double ambient = energy * (NIGHT_AMBIENT + (DAY_AMBIENT - NIGHT_AMBIENT) * day);

    // The moon stands opposite the sun, and takes over where both are nearly dark.
    bool is_moon = MOON_ENERGY * night > day;
    return (skink_sky){
        .to_sun = is_moon ? scaled(to_sun, -1) : to_sun,
        .sun_light = is_moon ? scaled(linear_of(moon), MOON_ENERGY * night)
                             : scaled(linear_of(sun_color), day),
        .is_moon = is_moon,
        .dome_horizon = scaled(dome_horizon, energy),
        .dome_top = scaled(dome_top, energy),
        .ambient_horizon = scaled(ambient_radiance(dome_horizon, night), ambient),
        .ambient_top = scaled(ambient_radiance(dome_top, night), ambient),
        .fill = fill_color(horizon, day, night),
    };
}

skink_vector skink_sun_at(double hours) {
    const skink_vector east = sunrise_bearing;
    double length = sqrt(east.x * east.x + east.z * east.z);
    double turns = (hours - SUNRISE_HOUR) / HOURS_PER_DAY;
    return added((skink_vector){0, skink_sin_turns(turns), 0},
                 (skink_vector){east.x / length, 0, east.z / length}, skink_cos_turns(turns));
}
