// What every shader reads.
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_samplerless_texture_functions : require

#include "exact.glsl"
#include "interface.h"

layout(binding = BINDING_SHOT, scalar) uniform ShotBlock {
    Shot shot;
};

layout(push_constant, scalar) uniform PassBlock {
    Pass pass;
};

layout(binding = BINDING_TRIANGLES) uniform utextureBuffer triangles;
layout(binding = BINDING_VERTICES) uniform utextureBuffer vertices;
layout(binding = BINDING_VERTEX_LIGHT) uniform utextureBuffer vertex_light;
layout(binding = BINDING_LAYERS) uniform utextureBuffer layers;
layout(binding = BINDING_TEXELS) uniform utextureBuffer texels;
layout(binding = BINDING_SRGB_TABLE) uniform utextureBuffer srgb_table;
layout(binding = BINDING_VISIBILITY) uniform utextureBuffer visibility;

bool has_flag(uint flags, uint flag) {
    return (flags & flag) != 0u;
}

// A table, since drivers decode sRGB formats differently.
float linear_from_byte(uint word) {
    return uintBitsToFloat(texelFetch(srgb_table, int(word & 0xFFu)).x);
}

vec3 linear_colour(uint rgba) {
    return vec3(linear_from_byte(rgba), linear_from_byte(rgba >> 8), linear_from_byte(rgba >> 16));
}
