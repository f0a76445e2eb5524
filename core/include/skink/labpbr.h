// What a LabPBR `_s` texel means.
//
// Ownership: the call neither allocates nor keeps a pointer.
// Threads: any, at once.
// Errors: the call cannot fail.
#ifndef SKINK_LABPBR_H
#define SKINK_LABPBR_H

#include "skink/base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SKINK_LABPBR_FIRST_METAL = 230,     // green: lower bytes are a dielectric's F0
    SKINK_LABPBR_FIRST_SCATTERING = 65, // blue: lower bytes are porosity
    SKINK_LABPBR_NO_EMISSION = 255,     // alpha
};

// Each number runs from 0 to 1.
typedef struct skink_labpbr_texel {
    double roughness; // perceptual: GGX takes its square
    double specular;  // a dielectric's F0 is 0.16 times its square
    double porosity;
    double scattering;
    double emission;
    bool metal;
} skink_labpbr_texel;

// NULL gives the surface of a layer that has no `_s`.
SKINK_API skink_labpbr_texel skink_labpbr_decode(const uint8_t texel[4]);

#ifdef __cplusplus
}
#endif
#endif
