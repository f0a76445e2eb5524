// Goes round a user's post pass, which has its own main(). Every name here has the runtime's
// prefix, so that the user's file may have any other.

layout(binding = SKINK_BINDING_RESULTS, std430) writeonly buffer SkinkResultBlock {
    uint skink_pixels[];
};

uniform uvec2 skink_frame_size;
uniform uvec2 skink_watched;

uvec2 skink_pixel() {
    uint quads_across = skink_frame_size.x + 1u >> 1;
    uint quad = skink_lane() >> 2;
    return 2u * uvec2(quad % quads_across, quad / quads_across) +
           (uvec2(skink_lane(), skink_lane() >> 1) & 1u);
}

void skink_begin() {
    skink_is_helper = any(greaterThanEqual(skink_pixel(), skink_frame_size));
    skink_is_watched = skink_pixel() == skink_watched;
}

// The exact pass gives the first to gl_FragCoord, and the second to any `in vec2`.
vec4 skink_frag_coord() {
    return vec4(vec2(skink_pixel()) + 0.5, 0.0, 1.0);
}

vec2 skink_frame_uv() {
    return skink_frag_coord().xy / vec2(skink_frame_size);
}

void skink_output(const vec3 colour) {
    if (!skink_is_helper) {
        skink_pixels[skink_pixel().y * skink_frame_size.x + skink_pixel().x] =
            skink_frame_word(colour, colour);
    }
}

void skink_output(const vec4 colour) {
    skink_output(colour.rgb);
}

out vec4 legacy_FragColor;
#define gl_FragColor legacy_FragColor
#define varying in

#include SHADER
