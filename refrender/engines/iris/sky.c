#include "engines/iris/sky.h"

#include "formats/engine_folder.h"
#include "opengl/faces.h"

#include <skink/light.h>
#include <skink/maths.h>
#include <string.h>

#define BODY_DISTANCE 100.0 // nodes: these five
#define SUN_RADIUS 30.0
#define MOON_RADIUS 20.0
#define SKY_HEIGHT 16.0
#define SKY_RADIUS 512.0

enum {
    TICKS_PER_HOUR = 1000,
    TICKS_PER_DAY = 24000,
    SUNRISE_HOUR = 6,
    FAN_SIDES = 16,
    STAR_COUNT = 800,
    BODY_TEXELS = 32,
    MOON_COLUMNS = 4, // of its phases, of which the first is full
    MOON_ROWS = 2,
};

static double saturated(double value) {
    return fmin(fmax(value, 0), 1);
}

double next_random(uint32_t *state) {
    uint32_t bits = *state += 0x9E3779B9U;
    bits = (bits ^ bits >> 16) * 0x21F0AAADU;
    bits = (bits ^ bits >> 15) * 0x735A2D97U;
    return (bits ^ bits >> 15) * 0x1p-32;
}

static double sun_height(const overworld *world) {
    return skink_cos_turns(world->from_noon);
}

// Its colour, and how much of it shows.
static vector sunset_colour(const overworld *world, double *alpha) {
    double risen = sun_height(world) / 0.8 + 0.5;
    double strength = risen > 0 && risen < 1 ? 0.01 + 0.99 * skink_sin_turns(risen / 2) : 0;
    *alpha = strength * strength;
    return (vector){risen * 0.3 + 0.7, risen * risen * 0.7 + 0.2, 0.2};
}

static void colour_air(overworld *world, vector forward) {
    static const vector plains_sky = {120, 167, 255}, plains_fog = {192, 216, 255};
    double day = saturated(2 * sun_height(world) + 0.5);
    vector clear = scaled(plains_sky, day / UINT8_MAX);
    world->sky_colour =
        between(clear, splat(0.6 * dot(clear, (vector){0.3, 0.59, 0.11})), 0.75 * world->rain);
    vector fog = {plains_fog.x * (day * 0.94 + 0.06), plains_fog.y * (day * 0.94 + 0.06),
                  plains_fog.z * (day * 0.91 + 0.09)};
    double glow = 0;
    vector sunset = sunset_colour(world, &glow);
    double facing = fmax(world->from_noon < 0.5 ? -forward.x : forward.x, 0);
    fog = between(scaled(fog, 1.0 / UINT8_MAX), sunset, glow * facing);
    fog = between(fog, world->sky_colour,
                  1 - sqrt(sqrt(0.25 + 0.75 * fmin(world->range / SKY_RADIUS, 1))));
    world->fog_colour = (vector){fog.x * (1 - world->rain / 2), fog.y * (1 - world->rain / 2),
                                 fog.z * (1 - world->rain * 0.4)};
    world->fog_start = world->range - fmin(fmax(world->range / 10, 4), 64);
    world->fog_end = world->range;
}

static eye_medium medium_of(const scene *world) {
    bool is_in_lava = world->has_eye_voxel &&
                      world->kinds.items[world->eye_voxel.content].route == SKINK_ROUTE_LAVA;
    return world->immersion.is_under_water ? IN_WATER : is_in_lava ? IN_LAVA : IN_AIR;
}

// The sun lingers above the horizon.
overworld overworld_of(const engine_shot *job, double sun_path_degrees) {
    const settings *values = &job->view->settings;
    double ticks =
        fmod(round((hours_of(&job->lit->sky) - SUNRISE_HOUR) * TICKS_PER_HOUR) + TICKS_PER_DAY,
             TICKS_PER_DAY);
    double even = fmod(ticks / TICKS_PER_DAY + 0.75, 1);
    overworld world = {ticks, (2 * even + 0.5 - skink_cos_turns(even / 2) / 2) / 3,
                       .rain = values->wetness,
                       .range = values->haze > 0 ? values->haze : IRIS_RANGE_NODES,
                       .medium = medium_of(job->world)};
    world.celestial = matrix_product(
        rotation_about((vector){0, 1, 0}, -0.25),
        matrix_product(rotation_about((vector){0, 0, 1}, sun_path_degrees / DEGREES_PER_TURN),
                       rotation_about((vector){1, 0, 0}, world.from_noon)));
    colour_air(&world, job->view->camera.forward);
    if (world.medium != IN_AIR) { // to an eye that has got used to it
        world.fog_colour =
            world.medium == IN_WATER ? (vector){0.098, 0.098, 1} : (vector){0.6, 0.1, 0};
        world.fog_start = world.medium == IN_WATER ? -8 : 0.25;
        world.fog_end = world.medium == IN_WATER ? fmin(96, world.range) : 1;
    }
    return world;
}

static double brightness_of(int level) {
    double share = (double)level / SKINK_SUN_LEVEL;
    return share / (4 - 3 * share);
}

// At the middle of the brightness slider.
static float shown(double light) {
    double floored = saturated(light + (0.75 - light) * 0.04);
    double dark = (1 - floored) * (1 - floored);
    double lifted = (floored + 1 - dark * dark) / 2;
    return (float)(lifted + (0.75 - lifted) * 0.04);
}

texel lightmap_texel(const overworld *world, int block_level, int sky_level) {
    double day = saturated(2 * sun_height(world) + 0.2) * (1 - world->rain * 5 / 16) * 0.8 + 0.2;
    double flame = 1.5 * brightness_of(block_level);
    vector light = plus((vector){flame, flame * ((flame * 0.6 + 0.4) * 0.6 + 0.4),
                                 flame * (flame * flame * 0.6 + 0.4)},
                        scaled(between((vector){day, day, 1}, splat(1), 0.35),
                               brightness_of(sky_level) * (day * 0.95 + 0.05)));
    return (texel){{shown(light.x), shown(light.y), shown(light.z), 1}};
}

// A bright square a quarter as wide as its image, in a glow. Both are added to the sky.
static skink_image make_body(uint32_t columns, uint32_t rows, vector core, vector glow) {
    skink_image image = {columns * BODY_TEXELS, rows * BODY_TEXELS};
    uint8_t *next = image.rgba = allocate((size_t)image.width * image.height, SKINK_PIXEL_BYTES);
    for (uint32_t i = 0; i < image.width * image.height; i++, next += SKINK_PIXEL_BYTES) {
        double x = fabs((i % image.width % BODY_TEXELS + 0.5) * 2 / BODY_TEXELS - 1);
        double y = fabs((i / image.width % BODY_TEXELS + 0.5) * 2 / BODY_TEXELS - 1);
        double near = saturated(1 - sqrt(x * x + y * y));
        vector colour = fmax(x, y) < 0.25 ? core : scaled(glow, near * near);
        memcpy(next,
               (uint8_t[]){(uint8_t)colour.x, (uint8_t)colour.y, (uint8_t)colour.z, UINT8_MAX},
               SKINK_PIXEL_BYTES);
    }
    return image;
}

void make_sky_images(skink_image images[SKY_IMAGES]) {
    images[0] = make_body(1, 1, (vector){255, 250, 190}, (vector){90, 85, 30});
    images[1] = make_body(MOON_COLUMNS, MOON_ROWS, (vector){185, 195, 220}, (vector){25, 28, 50});
}

static vector round_at(int side, double radius, double height) {
    double turns = (double)side / FAN_SIDES;
    return (vector){radius * skink_cos_turns(turns), height, radius * skink_sin_turns(turns)};
}

// A wall and a floor of fog, under a roof of sky.
static void add_dome(quad_list *quads, const overworld *world, uint32_t white) {
    double radius = fmin(world->range, SKY_RADIUS / 2);
    const struct {
        double radii[2], heights[2];
        vector colour;
    } rings[] = {{{0, SKY_RADIUS}, {-SKY_HEIGHT, -SKY_HEIGHT}, world->fog_colour},
                 {{radius, radius}, {-SKY_HEIGHT, SKY_HEIGHT}, world->fog_colour},
                 {{0, SKY_RADIUS}, {SKY_HEIGHT, SKY_HEIGHT}, world->sky_colour}};
    for (size_t ring = 0; ring < COUNT_OF(rings); ring++) {
        for (int i = 0; i < FAN_SIDES * FACE_CORNERS; i++) {
            int edge = i % FACE_CORNERS / 2;
            add_corner(quads,
                       round_at(i / FACE_CORNERS + (i + 1) / 2 % 2, rings[ring].radii[edge],
                                rings[ring].heights[edge]),
                       rings[ring].colour, 1, white);
        }
    }
}

// A fan from the sun's place on the horizon to a ring that leans over the eye.
static void add_sunset(quad_list *quads, const overworld *world, uint32_t white) {
    double alpha = 0;
    vector colour = sunset_colour(world, &alpha);
    double side = world->from_noon < 0.5 ? -1 : 1;
    for (int i = 0; alpha > 0 && i < FAN_SIDES * FACE_CORNERS; i++) {
        vector rim = round_at(i / FACE_CORNERS + (i + 1) / 2 % 2, 1.2 * BODY_DISTANCE, 0);
        bool is_middle = i % FACE_CORNERS < 2;
        add_corner(quads,
                   is_middle ? (vector){side * BODY_DISTANCE, 0, 0}
                             : (vector){side * rim.x, rim.x * alpha / 3, rim.z},
                   colour, is_middle ? alpha : 0, white);
    }
}

// `shares` is the part of its image that it shows.
static void add_body(quad_list *quads, vector towards, double radius, vector shares, vector colour,
                     double alpha, uint32_t layer) {
    vector across = unit(cross(towards, (vector){0, 0, 1}));
    vector along = cross(across, towards);
    for (int i = 0; i < FACE_CORNERS; i++) {
        double u = (i + 1) / 2 % 2, v = i >= 2;
        vector offset = plus(scaled(across, 2 * u - 1), scaled(along, 2 * v - 1));
        gl_vertex *corner =
            add_corner(quads, plus(scaled(towards, BODY_DISTANCE), scaled(offset, radius)), colour,
                       alpha, layer);
        memcpy(corner->uv, (float[]){(float)(u * shares.x), (float)(v * shares.y)},
               sizeof corner->uv);
    }
}

static void add_stars(quad_list *quads, const overworld *world, uint32_t white) {
    double dark = saturated(0.75 - 2 * sun_height(world));
    double brightness = dark * dark / 2 * (1 - world->rain);
    uint32_t state = 0;
    for (int i = 0; brightness > 0 && i < STAR_COUNT; i++) {
        double height = 2 * next_random(&state) - 1;
        double turns = next_random(&state), level = sqrt(1 - height * height);
        add_body(quads,
                 (vector){level * skink_cos_turns(turns), height, level * skink_sin_turns(turns)},
                 0.15 + 0.1 * next_random(&state), splat(0), splat(brightness), brightness, white);
    }
}

quad_list quads_of_stage(const overworld *world, render_stage part, uint32_t white) {
    quad_list quads = {0};
    if (part == RENDER_SKY) {
        add_dome(&quads, world, white);
    } else if (part == RENDER_SUNSET) {
        add_sunset(&quads, world, white);
    } else if (part == RENDER_SUN) {
        add_body(&quads, (vector){0, 1, 0}, SUN_RADIUS, splat(1), splat(1), 1 - world->rain,
                 white + 1);
    } else if (part == RENDER_MOON) {
        add_body(&quads, (vector){0, -1, 0}, MOON_RADIUS,
                 (vector){1.0 / MOON_COLUMNS, 1.0 / MOON_ROWS}, splat(1), 1 - world->rain,
                 white + 2);
    } else {
        add_stars(&quads, world, white);
    }
    return quads;
}
