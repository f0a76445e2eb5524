// Where the scene is stored: see render/records.h. A client has its own in place of this file.

uniform Pass pass;

layout(binding = BINDING_TRIANGLES) uniform usamplerBuffer triangle_records;
layout(binding = BINDING_VERTICES) uniform usamplerBuffer vertex_records;
layout(binding = BINDING_VERTEX_LIGHT) uniform usamplerBuffer vertex_light;
layout(binding = BINDING_LAYERS) uniform usamplerBuffer layer_records;
layout(binding = BINDING_TEXELS) uniform usamplerBuffer layer_texels;
layout(binding = BINDING_SRGB_TABLE) uniform usamplerBuffer srgb_table;

float linear_from_byte(uint word) {
    return uintBitsToFloat(texelFetch(srgb_table, int(word & 0xFFu)).x);
}

vec3 linear_colour(uint rgba) {
    return vec3(linear_from_byte(rgba), linear_from_byte(rgba >> 8), linear_from_byte(rgba >> 16));
}

uvec4 triangle_texel(uint id, int field) {
    return texelFetch(triangle_records, int(id) * TRIANGLE_TEXELS + field);
}

Corner corner_of(int vertex) {
    int record = int(texelFetch(vertex_records, vertex >> 2)[vertex & 3]);
    uvec4 normal_and_tint = texelFetch(vertex_records, record);
    return Corner(uintBitsToFloat(normal_and_tint.xyz),
                  uintBitsToFloat(texelFetch(vertex_records, record + 1)),
                  vec4(linear_colour(normal_and_tint.w), bytes_of(normal_and_tint.w).a * PER_BYTE));
}

// CUSTOM0, each value from 0 to 255.
vec4 light_of_corner(int vertex) {
    return bytes_of(texelFetch(vertex_light, vertex).x);
}

uvec4 layer_field(int address) {
    return texelFetch(layer_records, address);
}

uvec4 mip_texel(int first_texel, ivec2 size, ivec2 at) {
    return texelFetch(layer_texels, first_texel + at.y * size.x + at.x);
}
