// The natural look's skies. Surfaces are lit by the sky that the camera sees, with its clouds
// spread evenly.
#ifndef SCENE_NATURAL_SKY_H
#define SCENE_NATURAL_SKY_H

#include "scene/sky.h"

// Each takes the unit vector to the sun.
sky natural_sky(vector to_sun);
sky plain_light(vector to_sun);

#endif
