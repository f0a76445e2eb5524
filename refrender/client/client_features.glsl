// Stands for the runtime that Skink's compiler adds to each pass.
#define IN_CLIENT
#include "common.glsl"
#include "interface.h"

uint skink_features();

#include "inputs.glsl"

uint skink_features() {
    return FEATURE_LAMPS | FEATURE_RELIEF | FEATURE_EXTRAS | FEATURE_OUTDOORS |
           (shot.settings.natural > 0.0 ? FEATURE_NATURAL : 0u);
}
