// From radiance to the display's colour.
#include "client_features.glsl"

#include "tone.glsl"

layout(binding = 4) uniform sampler2D radiance;
uniform int supersample = 1; // its texels along each side of a pixel

out vec4 colour;

void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < supersample * supersample; i++) {
        ivec2 at = ivec2(gl_FragCoord.xy) * supersample + ivec2(i % supersample, i / supersample);
        sum += linear_from_srgb(saturate(tone_map(texelFetch(radiance, at, 0).rgb)));
    }
    colour = vec4(srgb_from_linear(sum / float(supersample * supersample)), 1.0);
}
