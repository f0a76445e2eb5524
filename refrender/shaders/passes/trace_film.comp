// Adds a wave's paths to their pixels, in the order of their samples, so that the sums do not
// depend on a wave's size.
#include "inputs.glsl"

#include "ray.glsl"

// The sum of a pixel's samples; then that of the even ones' luma less the odd ones'.
layout(binding = BINDING_FILM_OUT, std430) buffer FilmBlock {
    uvec4 film[];
};

void main() {
    uint first = skink_lane() << pass.wave.sample_shift;
    uint texel = uint(pass.wave.first_texel) + skink_lane();
    vec4 sum = pass.wave.first_sample > 0 ? uintBitsToFloat(film[texel]) : vec4(0.0);
    for (uint path = first; path < first + (1u << pass.wave.sample_shift); path++) {
        vec3 radiance = path_radiance(path);
        float luma = dot(radiance, LUMA_WEIGHTS);
        sum += vec4(radiance, has_flag(sample_number_of(path), 1u) ? -luma : luma);
    }
    if (skink_lane() < uint(pass.lane_count)) {
        film[texel] = floatBitsToUint(sum);
    }
}
