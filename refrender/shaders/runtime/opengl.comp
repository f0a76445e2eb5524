// Goes round a vertex or a fragment shader of OpenGL's, which compiler/opengl has translated. Each
// lane reads some texels and writes some. The first that it reads ends with its face's layer.

layout(binding = SKINK_BINDING_GL_INPUTS) uniform usamplerBuffer skink_inputs;
layout(binding = SKINK_BINDING_GL_WORDS) uniform usamplerBuffer skink_words;

layout(binding = SKINK_BINDING_RESULTS, std430) writeonly buffer SkinkResultBlock {
    uvec4 skink_outputs[];
};

int skink_face_layer;

uvec4 own_gl_input(const uint stride, const uint texel) {
    return texelFetch(skink_inputs, int(skink_lane() * stride + texel));
}

void own_gl_output(const uint stride, const uint texel, const uvec4 words) {
    skink_outputs[skink_lane() * stride + texel] = words;
}

void own_gl_output(const uint stride, const uint word) {
    skink_outputs[skink_lane() * stride].x = word;
}

bool own_gl_is_coverage() {
    return (skink_features() & SKINK_GL_COVERAGE) != 0u;
}

bool own_gl_alpha_counts() {
    return (skink_features() & SKINK_GL_ALPHA_TEST) != 0u;
}

// A number, or a NaN if the fragment was discarded.
uint own_gl_verdict(const float number) {
    return skink_is_helper ? SKINK_GL_DISCARDED : floatBitsToUint(number);
}

uvec4 own_gl_begin(const uint stride, const bool is_fragment) {
    uvec4 first = own_gl_input(stride, 0u);
    skink_face_layer = int(first.w);
    skink_is_helper = is_fragment && (first.x & SKINK_GL_HELPER) != 0u;
    return first;
}

vec4 own_gl_coordinates(const uvec4 first) {
    return vec4(vec2(ivec2(first.x, first.x >> 16) & 0x3FFF) + 0.5, uintBitsToFloat(first.yz));
}

// The images start with a table of mips for each layer. The words start with the layers' texels,
// each an albedo and its two maps.
uvec4 layer_mip(const int index, const int level) {
    return texelFetch(skink_images, skink_face_layer * SKINK_MIP_SLOTS + level);
}

int layer_levels() {
    return int(layer_mip(0, SKINK_MIP_SLOTS - 1).x);
}

vec4 layer_texel(const uint handle, const int address) {
    int map = skink_is(handle, SKINK_SAMPLER_OF_NORMALS)     ? 1
              : skink_is(handle, SKINK_SAMPLER_OF_SPECULARS) ? 2
                                                             : 0;
    int place = skink_is(handle, SKINK_SAMPLER_OF_LAYERS) ? 3 * address + map : address;
    uint word = texelFetch(skink_words, place).x;
    return skink_is(handle, SKINK_SAMPLER_SINGLE)
               ? vec4(vec3(uintBitsToFloat(word)), 1.0)
               : vec4(ivec4(word, word >> 8, word >> 16, word >> 24) & 0xFF) / 255.0;
}

#undef texture2D
#undef printf

#include SHADER
