// In place of records.glsl: the scene is one fragment, and the layers are in texture arrays.
#include "client_style.glsl"

#ifdef IN_MATERIAL
in VARYINGS here;

layout(binding = 0) uniform sampler2DArray albedo_maps;
layout(binding = 1) uniform sampler2DArray normal_maps;
layout(binding = 2) uniform sampler2DArray specular_maps;

uvec4 own_triangle[TRIANGLE_TEXELS]; // which main() sets

vec3 linear_colour(uint rgba) {
    return linear_from_srgb(unpackUnorm4x8(rgba).rgb);
}

uvec4 triangle_texel(uint id, int field) {
    return own_triangle[field];
}

// The attributes are interpolated already, so the three corners are alike.
Corner corner_of(int vertex) {
    return Corner(here.normal, here.tangent, here.tint);
}

vec4 light_of_corner(int vertex) {
    return here.light / PER_BYTE;
}

// A mip's first texel is its level.
uvec4 layer_field(int address) {
    int level = address - LAYER_HEADER_TEXELS;
    uvec4 texel = record_texel(here.place, level < 0 ? address : 0);
    return level < 0 ? texel : uvec4(level, max(texel.xy >> level, 1u), 0u);
}

// The compiler drops the fetches of the words that go unread.
uvec4 mip_texel(int level, ivec2 size, ivec2 at) {
    ivec3 own = ivec3(at, here.place);
    ivec3 next = ivec3(mix(at + 1, ivec2(0), equal(at + 1, size)), here.place);
    vec4 normal = texelFetch(normal_maps, own, level);
    vec4 heights = vec4(normal.a, texelFetch(normal_maps, ivec3(next.x, own.yz), level).a,
                        texelFetch(normal_maps, ivec3(own.x, next.yz), level).a,
                        texelFetch(normal_maps, next, level).a);
    return uvec4(packUnorm4x8(texelFetch(albedo_maps, own, level)), packUnorm4x8(normal),
                 packUnorm4x8(texelFetch(specular_maps, own, level)), packUnorm4x8(heights));
}
#else
uvec4 triangle_texel(uint id, int field) {
    return uvec4(0u);
}
#endif
