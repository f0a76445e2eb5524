#version 450
// An empty texel takes up none of a pixel's blended layers.
#include "visibility.glsl"

#include "peel.glsl"

void main() {
    Triangle triangle = load_triangle(id);
    Hit hit = hit_triangle(triangle, pixel_ray(this_pixel()));
    if (sample_alpha(footprint_of(load_layer(triangle.flags), hit), hit.uv) < CUT_OUT_ALPHA) {
        discard;
    }
    peel_fragment();
}
