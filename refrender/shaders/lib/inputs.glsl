// What every pass over the scene reads.
#include "common.glsl"
#include "interface.h"

uniform Shot shot;
uniform Pass pass;

layout(binding = BINDING_TRIANGLES) uniform usamplerBuffer triangle_records;
layout(binding = BINDING_VERTICES) uniform usamplerBuffer vertex_records;
layout(binding = BINDING_VERTEX_LIGHT) uniform usamplerBuffer vertex_light;
layout(binding = BINDING_LAYERS) uniform usamplerBuffer layer_records;
layout(binding = BINDING_TEXELS) uniform usamplerBuffer layer_texels;
layout(binding = BINDING_SRGB_TABLE) uniform usamplerBuffer srgb_table;

bool has_flag(uint flags, uint flag) {
    return (flags & flag) != 0u;
}

bool shot_has(uint feature) {
    return has_flag(skink_features(), feature);
}

bool is_natural() {
    return shot_has(FEATURE_NATURAL);
}

float linear_from_byte(uint word) {
    return uintBitsToFloat(texelFetch(srgb_table, int(word & 0xFFu)).x);
}

vec3 linear_colour(uint rgba) {
    return vec3(linear_from_byte(rgba), linear_from_byte(rgba >> 8), linear_from_byte(rgba >> 16));
}
