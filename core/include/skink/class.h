// Material classes: what a surface is made of, and what it looks like when nothing is authored.
//
// Ownership: the traits are in static memory. No call allocates.
// Threads: any, at once.
// Errors: no call gives a status.
#ifndef SKINK_CLASS_H
#define SKINK_CLASS_H

#include "skink/base.h"

#ifdef __cplusplus
extern "C" {
#endif

// The numbers are Goanna's, and reach shaders.
typedef enum skink_class {
    SKINK_CLASS_NONE = 0,
    SKINK_CLASS_STONE,
    SKINK_CLASS_WOOD,
    SKINK_CLASS_LEAVES,
    SKINK_CLASS_GLASS,
    SKINK_CLASS_SAND,
    SKINK_CLASS_GRAVEL,
    SKINK_CLASS_SNOW,
    SKINK_CLASS_ICE,
    SKINK_CLASS_SOIL,
    SKINK_CLASS_METAL,
    SKINK_CLASS_CLOTH,
    SKINK_CLASS_COUNT
} skink_class;

typedef struct skink_class_traits {
    const char *name;
    double smoothness;
    double scattering;
    double parallax_depth; // nodes
    bool granular;         // has no pattern to keep aligned, so each node may shift its tile
} skink_class_traits;

// Never NULL: a value outside the enum has the traits of SKINK_CLASS_NONE.
SKINK_API const skink_class_traits *skink_class_traits_of(skink_class material_class);

// False if no class has that name.
SKINK_API bool skink_class_from_name(const char *name, skink_class *material_class);

// The flat `_s` texel of a class. `emission` runs from 0, for none, to 1.
SKINK_API void skink_class_specular(skink_class material_class, double emission, uint8_t texel[4]);

#ifdef __cplusplus
}
#endif
#endif
