// The time of day as Luanti's client has it, and its default sky without stars or clouds.
#ifndef ENGINES_LUANTI_SKY_H
#define ENGINES_LUANTI_SKY_H

#include "opengl/quads.h"

// Colours are as the display shows them, from 0 to 1, and directions are in Luanti's axes.
typedef struct luanti_sky {
    double time_of_day; // from 0 to 1
    vector day_light;
    vector to_sun;
    bool is_indoors;
    double brightness;
    vector horizon; // and the fog
    vector top;
} luanti_sky;

luanti_sky sky_of_luanti(const engine_shot *job, bool tints_fog);

// On a cube round the eye, whose sides are 1 away. They are to be blended in their order.
quad_list quads_of_sky(const luanti_sky *above, uint32_t white);

#endif
