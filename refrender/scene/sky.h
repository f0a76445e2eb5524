// The sky, and the light that it gives.
#ifndef SCENE_SKY_H
#define SCENE_SKY_H

#include "support/failure.h"
#include "support/vector.h"

// Colours are linear. Each pair blends from the horizon to the top of the dome.
typedef struct sky {
    vector to_sun; // a unit vector in Luanti's axes; to the moon at night
    vector sun_light;
    bool is_moon;
    vector dome_horizon; // as the camera sees it
    vector dome_top;
    vector ambient_horizon; // as surfaces see it
    vector ambient_top;
    vector fill; // at the default `sky_fill`
} sky;

// `sun_height` is the y of the unit vector to the sun, which stands in the east.
sky sky_at_height(double sun_height);

// "noon", "afternoon", "dawn" or "night", which are the chart's, or a time such as "18:30".
bool sky_named(const char *name, sky *named, failure *why);

vector srgb_to_linear(vector encoded);

#endif
