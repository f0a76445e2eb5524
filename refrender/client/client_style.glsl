// What a client says of each draw call. core/shading/styles.c fills in the style.

uniform uvec4 style;
layout(binding = 3) uniform usampler2D layer_records; // a row for each place of the array

#define STYLE_FLAGS x
#define STYLE_WAVE y
#define STYLE_PORTAL_PLACE z

const uint DRAW_CUT_OUT = 1u << 0;
const uint DRAW_BLENDED = 1u << 1;
const uint DRAW_FAR = 1u << 2;
const uint DRAW_FLAT_COLOUR = 1u << 3;
const uint DRAW_PORTAL = 1u << 4;
const uint DRAW_FLOWING = 1u << 5;
const uint DRAW_NO_GEMS = 1u << 6;
const uint DRAW_ONLY_GEMS = 1u << 7;

bool draw_has(uint flag) {
    return has_flag(style.STYLE_FLAGS, flag);
}

uvec4 record_texel(int place, int texel) {
    return texelFetch(layer_records, ivec2(texel, place), 0);
}

vec3 linear_from_srgb(vec3 encoded) {
    return mix(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92,
               lessThanEqual(encoded, vec3(0.04045)));
}

// From the vertex shader to the fragment shader.
#define VARYINGS                                                                                   \
    Varyings {                                                                                     \
        vec3 position;                                                                             \
        vec3 normal;                                                                               \
        vec4 tangent;                                                                              \
        vec2 uv;                                                                                   \
        vec4 tint;                                                                                 \
        vec4 light;                                                                                \
        flat int place;                                                                            \
        flat uint mark;                                                                            \
    }
