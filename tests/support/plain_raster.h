// A plain integer rasteriser: the oracle for the visibility pass.
#ifndef TESTS_SUPPORT_PLAIN_RASTER_H
#define TESTS_SUPPORT_PLAIN_RASTER_H

#include "scene/triangles.h"

// Fills what renderer_identify() does, for opaque triangles.
void plain_raster(const scene *drawn, const shot *frames, uint32_t *ids, float *nearness);

#endif
