// The last step: each condition's radiance becomes the bytes of its frame.
#include "inputs.glsl"

#include "pixel.glsl"
#include "tone.glsl"

layout(binding = SKINK_BINDING_RESULTS, std430) writeonly buffer ResultBlock {
    uint frame_words[];
};

void main() {
    Pixel pixel = pixel_in_band();
    for (int i = 0; i < shot.condition_count; i++) {
        vec3 radiance = load_radiance(pixel, i).rgb;
        frame_words[radiance_index(pixel, i)] = skink_frame_word(tone_map(radiance), radiance);
    }
}
