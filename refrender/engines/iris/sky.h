// The overworld as Minecraft has it at a time of day: its colours, its lightmap, and its sky's
// quads.
#ifndef ENGINES_IRIS_SKY_H
#define ENGINES_IRIS_SKY_H

#include "opengl/quads.h"

// In the order of Iris's MC_RENDER_STAGE_* numbers.
#define RENDER_STAGES(X)                                                                           \
    X(NONE)                                                                                        \
    X(SKY)                                                                                         \
    X(SUNSET)                                                                                      \
    X(CUSTOM_SKY)                                                                                  \
    X(SUN)                                                                                         \
    X(MOON)                                                                                        \
    X(STARS)                                                                                       \
    X(VOID)                                                                                        \
    X(TERRAIN_SOLID)                                                                               \
    X(TERRAIN_CUTOUT_MIPPED)                                                                       \
    X(TERRAIN_CUTOUT)                                                                              \
    X(ENTITIES)                                                                                    \
    X(BLOCK_ENTITIES)                                                                              \
    X(DESTROY)                                                                                     \
    X(OUTLINE)                                                                                     \
    X(DEBUG)                                                                                       \
    X(HAND_SOLID)                                                                                  \
    X(TERRAIN_TRANSLUCENT)                                                                         \
    X(TRIPWIRE)                                                                                    \
    X(PARTICLES)                                                                                   \
    X(CLOUDS)                                                                                      \
    X(RAIN_SNOW)                                                                                   \
    X(WORLD_BORDER)                                                                                \
    X(HAND_TRANSLUCENT)

typedef enum render_stage {
#define NUMBER(name) RENDER_##name,
    RENDER_STAGES(NUMBER)
#undef NUMBER
} render_stage;

typedef enum eye_medium {
    IN_AIR,
    IN_WATER,
    IN_LAVA
} eye_medium;

// Colours are as the display shows them, from 0 to 1. Directions are in the scene's axes, which
// are Minecraft's.
typedef struct overworld {
    double ticks;     // since sunrise
    double from_noon; // the sun's turns
    matrix celestial; // it takes +y to the sun
    double rain;
    double range; // nodes
    eye_medium medium;
    vector sky_colour;
    vector fog_colour;
    double fog_start;
    double fog_end;
} overworld;

overworld overworld_of(const engine_shot *job, double sun_path_degrees);

// By its block light along a row, and its sky light down the rows.
texel lightmap_texel(const overworld *world, int block_level, int sky_level);

enum {
    SKY_IMAGES = 2 // the sun's and the moon's
};

// Release each with skink_image_free().
void make_sky_images(skink_image images[SKY_IMAGES]);

// About the eye; the sun, the moon and the stars are in the celestial space. The images' layers
// follow the white one.
quad_list quads_of_stage(const overworld *world, render_stage part, uint32_t white);

// From 0 up to 1.
double next_random(uint32_t *state);

#endif
