#include "engines/luanti/sky.h"

#include "opengl/faces.h"
#include "support/inverses.h"

#include <skink/light.h>
#include <skink/maths.h>

#define NIGHT_SHARE 0.415 // of a day, as the sun's path has it
#define SUN_SIZE 0.07
#define MOON_SIZE 0.04
#define HORIZON_HEIGHT (-0.02) // on the sky's cube, where its gradient starts and ends
#define TOP_HEIGHT 0.45
#define EASED_SHARE 0.999999 // the client eases up to its brightness, and stays just short

enum {
    HOURS_PER_DAY = 24,
    NIGHT_BANK_SHIFT = 4,
    SIDES = 4,
};

static double clamped(double value, double least, double most) {
    return fmin(fmax(value, least), most);
}

// In thousandths. It rises by a step each quarter of an hour from 04:37:30.
static double day_night_ratio(double hours) {
    static const double steps[] = {175, 250, 350, 500, 675, 875, 1000, 1000};
    const double first_hour = 4.625;
    const size_t last = COUNT_OF(steps) - 2;
    double at = clamped(4 * (fmin(hours, HOURS_PER_DAY - hours) - first_hour), 0, (double)last);
    size_t step = (size_t)at;
    return floor(steps[step] + (steps[step + 1] - steps[step]) * (at - (double)step));
}

// The client's light curve at its default settings.
static double decoded(double light) {
    double off_middle = (light - 0.5) / 0.2;
    return fmin(
        (1.5 - 0.5 * light) * light * light + 0.2 * skink_exp(-0.5 * off_middle * off_middle), 1);
}

// Turns since it rose. The nights are shorter than the days.
static double sun_turns(double time) {
    const double dawn = NIGHT_SHARE / 2;
    return time < dawn       ? (time - dawn) / (4 * dawn)
           : time > 1 - dawn ? 0.5 + (time - 1 + dawn) / (4 * dawn)
                             : (time - dawn) / (1 - NIGHT_SHARE) / 2;
}

static vector in_bytes(vector levels) {
    return (vector){floor(levels.x), floor(levels.y), floor(levels.z)};
}

// At dawn and dusk, from the moon's colour to the sun's as the eye turns towards it.
static vector fog_tint(const luanti_sky *above, vector forward) {
    double from_east = 2 * fabs(turns_towards(forward.x, forward.z));
    double pitch = 4 * fabs(turns_towards(sqrt(1 - fmin(forward.y * forward.y, 1)), forward.y));
    double sunward = clamped(1 - from_east * 1.375, 0, 1 / 1.375) * 1.375;
    sunward += (0.5 - sunward) * (1 - fmin((1 - pitch) * 1.5, 1));
    double light = clamped(above->brightness * 3, 0.2, 1);
    double blue = light * (0.25 + (clamped(above->brightness, 0.25, 0.75) - 0.25) * 1.5);
    double green = light * (blue * 0.375 + (clamped(above->brightness, 0.05, 0.15) - 0.05) * 6.25);
    return scaled(between(scaled((vector){0.5, 0.6, 0.8}, light), (vector){light, green, blue},
                          above->time_of_day > 0.5 ? 1 - sunward : sunward),
                  UINT8_MAX);
}

static void colour_sky(luanti_sky *above, vector forward, bool tints_fog) {
    static const vector horizons[] = {
        {64, 144, 255}, {186, 193, 240}, {144, 211, 246}, {100, 100, 100}};
    static const vector tops[] = {{0, 107, 255}, {180, 186, 250}, {97, 181, 245}, {100, 100, 100}};
    double light = above->brightness * EASED_SHARE;
    size_t row = above->is_indoors ? 3 : light < 0.13 ? 0 : light >= 0.2 && light < 0.35 ? 1 : 2;
    double from_midnight = 2 * fmin(above->time_of_day, 1 - above->time_of_day);
    double tinted =
        tints_fog && !above->is_indoors ? fmax(1 - 10 * fabs(from_midnight - 0.4), 0) : 0;
    vector tint = fog_tint(above, forward);
    above->horizon =
        scaled(in_bytes(between(in_bytes(scaled(horizons[row], light)), tint, tinted / 2)),
               1.0 / UINT8_MAX);
    above->top = scaled(in_bytes(between(in_bytes(scaled(tops[row], light)), tint, tinted / 4)),
                        1.0 / UINT8_MAX);
}

// The client looks round for sunlight. Here the eye is indoors where no daylight reaches it.
luanti_sky sky_of_luanti(const engine_shot *job, bool tints_fog) {
    double hours = hours_of(&job->lit->sky);
    double ratio = day_night_ratio(hours) / 1000;
    double turns = sun_turns(hours / HOURS_PER_DAY);
    unsigned day = job->world->eye_voxel.param1 & SKINK_SUN_LEVEL;
    unsigned night = job->world->eye_voxel.param1 >> NIGHT_BANK_SHIFT;
    bool is_indoors = job->world->has_eye_voxel && day <= night && day < SKINK_SUN_LEVEL;
    luanti_sky above = {hours / HOURS_PER_DAY,
                        {ratio - 0.04, ratio - 0.04, 0.98 * ratio + 0.078},
                        {skink_cos_turns(turns), skink_sin_turns(turns), 0},
                        is_indoors,
                        is_indoors ? (double)skink_light_decode(night) / UINT8_MAX
                                   : decoded(ratio)};
    colour_sky(&above, mirror_z(job->view->camera.forward), tints_fog);
    return above;
}

static void add_walls(quad_list *quads, double low, double high, vector below, vector above,
                      uint32_t white) {
    static const double round[SIDES + 2] = {-1, -1, 1, 1, -1, -1};
    for (int side = 0; side < SIDES; side++) {
        add_corner(quads, (vector){round[side], low, round[side + 1]}, below, 1, white);
        add_corner(quads, (vector){round[side + 1], low, round[side + 2]}, below, 1, white);
        add_corner(quads, (vector){round[side + 1], high, round[side + 2]}, above, 1, white);
        add_corner(quads, (vector){round[side], high, round[side + 1]}, above, 1, white);
    }
}

// A square from `low` to `high` along each of two axes.
static void add_square(quad_list *quads, vector middle, vector across, vector along,
                       const double ends[2], vector colour, double alpha, uint32_t white) {
    for (int i = 0; i < FACE_CORNERS; i++) {
        add_corner(
            quads,
            plus(middle, plus(scaled(across, ends[i / 2]), scaled(along, ends[(i + 1) / 2 % 2]))),
            colour, alpha, white);
    }
}

// Two faint squares, a solid one, and its core.
static void add_bodies(quad_list *quads, const luanti_sky *above, uint32_t white) {
    static const double alphas[] = {12.0 / UINT8_MAX, 38.0 / UINT8_MAX, 1, 1};
    static const double sun_sizes[] = {1.7, 1.2, 1, 0.7}, moon_sizes[] = {1.9, 1.3, 1, 0.6};
    vector to_sun = above->to_sun;
    vector along = {-to_sun.y, to_sun.x, 0};
    for (size_t i = 0; i < COUNT_OF(alphas); i++) {
        bool is_core = i + 1 == COUNT_OF(alphas);
        vector sun = is_core
                         ? splat(1)
                         : (vector){1, fmin(0.85 + above->brightness / 2, 1), above->brightness};
        add_square(quads, to_sun, (vector){0, 0, 1}, along,
                   (double[]){-SUN_SIZE * sun_sizes[i], SUN_SIZE * sun_sizes[i]}, sun, alphas[i],
                   white);
        add_square(quads, scaled(to_sun, -1), (vector){0, 0, -1}, along,
                   (double[]){-MOON_SIZE * fmax(moon_sizes[i], 1), MOON_SIZE * moon_sizes[i]},
                   is_core ? (vector){0.85, 0.875, 0.9} : (vector){0.5, 0.57, 0.65}, alphas[i],
                   white);
    }
}

quad_list quads_of_sky(const luanti_sky *above, uint32_t white) {
    quad_list quads = {0};
    if (!above->is_indoors) {
        add_walls(&quads, HORIZON_HEIGHT, TOP_HEIGHT, above->horizon, above->top, white);
        add_bodies(&quads, above, white);
        add_walls(&quads, -1, HORIZON_HEIGHT, above->horizon, above->horizon, white);
        add_square(&quads, (vector){0, -1, 0}, (vector){1, 0, 0}, (vector){0, 0, 1},
                   (double[]){-1, 1}, above->horizon, 1, white);
    }
    return quads;
}
