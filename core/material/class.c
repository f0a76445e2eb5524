#include "skink/class.h"

#include <math.h>
#include <string.h>

#define DIELECTRIC_F0 0.04
#define SCATTERING_START 0.2549 // blue up to here is porosity

enum {
    ALBEDO_METAL_BYTE = 255,
    BRIGHTEST_EMISSION_BYTE = 254,
    NO_EMISSION_BYTE = 255,
};

static const skink_class_traits classes[SKINK_CLASS_COUNT] = {
    [SKINK_CLASS_NONE] = {"none", 0.20, 0, 0.035, false},
    [SKINK_CLASS_STONE] = {"stone", 0.12, 0, 0.045, false},
    [SKINK_CLASS_WOOD] = {"wood", 0.22, 0, 0.025, false},
    [SKINK_CLASS_LEAVES] = {"leaves", 0.30, 0.5, 0.04, false},
    [SKINK_CLASS_GLASS] = {"glass", 0.92, 0, 0, false},
    [SKINK_CLASS_SAND] = {"sand", 0.08, 0, 0.01, true},
    [SKINK_CLASS_GRAVEL] = {"gravel", 0.10, 0, 0.05, true},
    [SKINK_CLASS_SNOW] = {"snow", 0.35, 0.2, 0.02, true},
    [SKINK_CLASS_ICE] = {"ice", 0.88, 0.35, 0.02, false},
    [SKINK_CLASS_SOIL] = {"soil", 0.05, 0, 0.035, true},
    [SKINK_CLASS_METAL] = {"metal", 0.55, 0, 0.01, false},
    [SKINK_CLASS_CLOTH] = {"cloth", 0.08, 0, 0.01, false},
};

const skink_class_traits *skink_class_traits_of(skink_class material_class) {
    bool known = (unsigned)material_class < SKINK_CLASS_COUNT;
    return &classes[known ? material_class : SKINK_CLASS_NONE];
}

bool skink_class_from_name(const char *name, skink_class *material_class) {
    for (int id = 0; id < SKINK_CLASS_COUNT; id++) {
        if (strcmp(name, classes[id].name) == 0) {
            *material_class = (skink_class)id;
            return true;
        }
    }
    return false;
}

static uint8_t to_byte(double unit) {
    return (uint8_t)floor(unit * UINT8_MAX + 0.5);
}

void skink_class_specular(skink_class material_class, double emission, uint8_t texel[4]) {
    const skink_class_traits *traits = skink_class_traits_of(material_class);
    double scattering = SCATTERING_START + (1 - SCATTERING_START) * traits->scattering;
    double brightest = (double)BRIGHTEST_EMISSION_BYTE / UINT8_MAX;
    texel[0] = to_byte(traits->smoothness);
    texel[1] = material_class == SKINK_CLASS_METAL ? ALBEDO_METAL_BYTE : to_byte(DIELECTRIC_F0);
    texel[2] = traits->scattering > 0 ? to_byte(scattering) : 0;
    texel[3] = emission > 0 ? to_byte(fmin(emission, brightest)) : NO_EMISSION_BYTE;
}
