// Chooses an exposure as an eye would.
#ifndef RENDER_METERING_H
#define RENDER_METERING_H

#include "render/planes.h"
#include "scene/sky.h"

// From the frame's radiance plane. It is in whole hundredths, so that printing loses nothing.
double meter_exposure(const drawn_frame *drawn, const sky *above);

#endif
