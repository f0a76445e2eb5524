// Runs vertex() on a batch of vertices, laid out as render/vertex_stage.c has them.
#define IN_VERTEX_PASS
#include "material.glsl"

layout(binding = BINDING_STAGED_VERTICES) uniform usamplerBuffer staged_vertices;

layout(binding = SKINK_BINDING_RESULTS, std430) writeonly buffer ResultBlock {
    uvec4 moved_vertices[];
};

uint next_moved_texel;

uvec4 carry_flat(uvec4 words) {
    moved_vertices[next_moved_texel++] = words;
    return words;
}

vec4 carry_flat(vec4 value) {
    return uintBitsToFloat(carry_flat(floatBitsToUint(value)));
}

vec4 carry_smooth(vec4 value) {
    return carry_flat(value);
}

Vertex load_vertex(int first) {
    uvec4 placed = texelFetch(staged_vertices, first);
    uvec4 facing = texelFetch(staged_vertices, first + 1);
    vec4 tangent = uintBitsToFloat(texelFetch(staged_vertices, first + 2));
    vec4 uvs = uintBitsToFloat(texelFetch(staged_vertices, first + 3));
    uvec4 custom = texelFetch(staged_vertices, first + 4);
    ivec2 numbers = ivec2(texelFetch(staged_vertices, first + 5));
    return Vertex(uintBitsToFloat(placed.xyz), uintBitsToFloat(facing.xyz), tangent, uvs.xy, uvs.zw,
                  unpackUnorm4x8(placed.w), unpackUnorm4x8(facing.w), uintBitsToFloat(custom.xyz),
                  unpackUnorm4x8(custom.w), numbers.x, numbers.y);
}

void main() {
    skink_is_helper = skink_lane() >= uint(pass.lane_count);
    Vertex v = load_vertex(min(int(skink_lane()), pass.lane_count - 1) * STAGED_VERTEX_TEXELS);
    default_vertex(v);
    // Bytes would hide these two's NaN.
    float as_bytes = dot(v.color, v.custom0);
    v.position.x = isnan(as_bytes) ? as_bytes : v.position.x;
    next_moved_texel = skink_lane() * uint(STAGED_VERTEX_TEXELS + pass.varying_texels);
    carry_flat(uvec4(floatBitsToUint(v.position), packUnorm4x8(v.color)));
    carry_flat(uvec4(floatBitsToUint(v.normal), packUnorm4x8(v.custom0)));
    carry_flat(v.tangent);
    carry_flat(vec4(v.uv, v.uv2));
    next_moved_texel += 2u;
    carry_varyings();
}

// vertex() has no pixel, but the rest of its file must compile.
#define gl_FragCoord vec4(0.0)
#define gl_FrontFacing true

#include SHADER
