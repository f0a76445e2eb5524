// The sky, and the light that it gives.
#ifndef SCENE_SKY_H
#define SCENE_SKY_H

#include "support/failure.h"
#include "support/look.h"
#include "support/vector.h"

typedef skink_sky sky;

// `sun_height` is the y of the unit vector to the sun, which stands in the east.
sky sky_at_height(double sun_height, look chosen);

// "noon", "afternoon", "dawn" or "night", which are the chart's, or a time such as "18:30".
bool sky_named(const char *name, look chosen, sky *named, failure *why);

// For showing art. In the natural look its light is white, and comes to 1 on a level face under a
// high sun.
sky studio_sky(vector to_sun, look chosen);

vector srgb_to_linear(vector encoded);

#endif
