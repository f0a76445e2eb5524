// What every pass over the scene reads.
#include "common.glsl"
#include "interface.h"

uniform Shot shot;

bool has_flag(uint flags, uint flag) {
    return (flags & flag) != 0u;
}

bool shot_has(uint feature) {
    return has_flag(skink_features(), feature);
}

bool is_natural() {
    return shot_has(FEATURE_NATURAL);
}

// One vertex, as a triangle's corner.
struct Corner {
    vec3 normal;
    vec4 tangent;
    vec4 tint; // linear
};

#include "records.glsl"
