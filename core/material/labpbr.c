#include "skink/labpbr.h"

#include "base/image.h"

#include <math.h>

#define LEAST_ROUGHNESS 0.04
#define GREATEST_DIELECTRIC_F0 0.16
#define METAL_SPECULAR 0.5

static const skink_labpbr_texel unauthored = {.roughness = 1, .specular = 0.2, .porosity = 0.35};

static double unit(uint8_t byte) {
    return (double)byte / UINT8_MAX;
}

skink_labpbr_texel skink_labpbr_decode(const uint8_t texel[4]) {
    if (!texel) {
        return unauthored;
    }
    skink_labpbr_texel surface = {
        .roughness = fmax(1 - unit(texel[RED]), LEAST_ROUGHNESS),
        .metal = texel[GREEN] >= SKINK_LABPBR_FIRST_METAL,
        .emission = texel[ALPHA] == SKINK_LABPBR_NO_EMISSION ? 0 : unit(texel[ALPHA]),
    };
    surface.specular =
        surface.metal ? METAL_SPECULAR : fmin(sqrt(unit(texel[GREEN]) / GREATEST_DIELECTRIC_F0), 1);
    double split = SKINK_LABPBR_FIRST_SCATTERING;
    if (texel[BLUE] < split) {
        surface.porosity = texel[BLUE] / split;
    } else {
        surface.scattering = (texel[BLUE] - split) / (UINT8_MAX - split);
    }
    return surface;
}
