// The sky, and the light that it gives.
#ifndef SCENE_SKY_H
#define SCENE_SKY_H

#include "support/failure.h"
#include "support/look.h"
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
    vector fill;    // at the default `sky_fill`
    bool is_stated; // its dome is only a background, and its ambient is all its light
    // The rest are the natural look's.
    vector ground;    // the light on open, level ground
    vector glow;      // of the horizon under the sun
    vector lit_cloud; // with no colour, the sky has no sun, moon, stars or clouds to be seen
    vector shaded_cloud;
    vector sun_disc;
    double stars; // from 0 to 1
} sky;

// `sun_height` is the y of the unit vector to the sun, which stands in the east.
sky sky_at_height(double sun_height, look chosen);

// "noon", "afternoon", "dawn" or "night", which are the chart's, or a time such as "18:30".
bool sky_named(const char *name, look chosen, sky *named, failure *why);

// For showing art. In the natural look its light is white, and comes to 1 on a level face under a
// high sun.
sky studio_sky(vector to_sun, look chosen);

vector srgb_to_linear(vector encoded);

#endif
