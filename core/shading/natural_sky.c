// The natural look's sky through the day.
#include "shading/colors.h"

#include <math.h>

#define CLOUD_COVER 0.3       // the share of the dome that shaders/lib/sky.glsl covers
#define LIT_CLOUD_SHARE 0.6   // of that
#define SUNSET_HEIGHT (-0.03) // where neither the sun nor the moon gives light
#define FLOOR_TOP_SHARE 0.816 // of the dome, as a level face sees it
#define SUN_DISC_GAIN 24.0

// The sky at one height of the sun, in linear colours. No hour gives a level face less light than
// midnight does.
typedef struct sky_key {
    double sun_height;
    skink_vector light; // the sun's, or below SUNSET_HEIGHT the moon's
    skink_vector top;
    skink_vector horizon;
    skink_vector glow;
    skink_vector lit_cloud;
    skink_vector shaded_cloud;
    double stars;
} sky_key;

// clang-format off
static const sky_key keys[] = {
    {-1.0, {0.0100, 0.0140, 0.0230}, {0.0010, 0.0020, 0.0060}, {0.0045, 0.0075, 0.0160}, {0, 0, 0},
           {0.0090, 0.0120, 0.0200}, {0.0030, 0.0045, 0.0090}, 1},
    {-0.5, {0.0170, 0.0230, 0.0380}, {0.0018, 0.0040, 0.0120}, {0.0070, 0.0120, 0.0250}, {0, 0, 0},
           {0.0130, 0.0170, 0.0280}, {0.0045, 0.0070, 0.0140}, 1},
    {-0.25, {0.0170, 0.0230, 0.0380}, {0.0050, 0.0100, 0.0280}, {0.0150, 0.0210, 0.0420}, {0.010, 0.006, 0.006},
           {0.0180, 0.0220, 0.0360}, {0.0080, 0.0120, 0.0240}, 0.8},
    {-0.12, {0.0090, 0.0120, 0.0200}, {0.0120, 0.0220, 0.0600}, {0.0450, 0.0450, 0.0800}, {0.170, 0.055, 0.020},
           {0.0800, 0.0500, 0.0650}, {0.0220, 0.0260, 0.0500}, 0.3},
    {SUNSET_HEIGHT, {0, 0, 0}, {0.026, 0.048, 0.120}, {0.130, 0.110, 0.145}, {0.620, 0.190, 0.030},
           {0.300, 0.150, 0.130}, {0.060, 0.060, 0.100}, 0},
    {0.04, {0.42, 0.17, 0.05}, {0.038, 0.075, 0.185}, {0.210, 0.190, 0.220}, {0.700, 0.270, 0.050},
           {0.480, 0.290, 0.200}, {0.105, 0.105, 0.155}, 0},
    {0.15, {0.72, 0.44, 0.19}, {0.055, 0.120, 0.290}, {0.290, 0.320, 0.390}, {0.450, 0.240, 0.070},
           {0.620, 0.500, 0.390}, {0.200, 0.220, 0.280}, 0},
    {0.35, {0.84, 0.68, 0.44}, {0.072, 0.165, 0.400}, {0.340, 0.430, 0.550}, {0.170, 0.120, 0.050},
           {0.700, 0.660, 0.600}, {0.310, 0.350, 0.430}, 0},
    {0.7, {0.86, 0.77, 0.58}, {0.082, 0.190, 0.460}, {0.360, 0.470, 0.620}, {0.040, 0.035, 0.020},
           {0.740, 0.740, 0.730}, {0.380, 0.420, 0.500}, 0},
    {1.0, {0.86, 0.78, 0.60}, {0.082, 0.190, 0.460}, {0.360, 0.470, 0.620}, {0.040, 0.035, 0.020},
           {0.750, 0.750, 0.740}, {0.390, 0.430, 0.510}, 0},
};
// clang-format on

static sky_key key_at(double sun_height) {
    const sky_key *high = &keys[1];
    while (high < &keys[sizeof keys / sizeof *keys - 1] && high->sun_height < sun_height) {
        high++;
    }
    const sky_key *low = high - 1;
    double share = (sun_height - low->sun_height) / (high->sun_height - low->sun_height);
    return (sky_key){sun_height,
                     between(low->light, high->light, share),
                     between(low->top, high->top, share),
                     between(low->horizon, high->horizon, share),
                     between(low->glow, high->glow, share),
                     between(low->lit_cloud, high->lit_cloud, share),
                     between(low->shaded_cloud, high->shaded_cloud, share),
                     low->stars + (high->stars - low->stars) * share};
}

skink_sky skink_natural_sky(skink_vector to_sun) {
    sky_key key = key_at(to_sun.y);
    bool is_moon = to_sun.y < SUNSET_HEIGHT;
    skink_vector cloud = between(key.shaded_cloud, key.lit_cloud, LIT_CLOUD_SHARE);
    skink_sky made = {
        .to_sun = is_moon ? scaled(to_sun, -1) : to_sun,
        .sun_light = key.light,
        .is_moon = is_moon,
        .dome_horizon = key.horizon,
        .dome_top = key.top,
        .ambient_horizon = between(key.horizon, cloud, CLOUD_COVER),
        .ambient_top = between(key.top, cloud, CLOUD_COVER),
        .glow = key.glow,
        .lit_cloud = key.lit_cloud,
        .shaded_cloud = key.shaded_cloud,
        .sun_disc = scaled(key.light, is_moon ? 0 : SUN_DISC_GAIN),
        .stars = key.stars,
    };
    made.ground = added(between(made.ambient_horizon, made.ambient_top, FLOOR_TOP_SHARE),
                        made.sun_light, fmax(made.to_sun.y, 0));
    return made;
}
