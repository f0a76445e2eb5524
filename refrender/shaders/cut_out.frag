#version 450
#include "visibility.glsl"

#include "detail.glsl"

void main() {
    Triangle triangle = load_triangle(id);
    Ray ray = pixel_ray(this_pixel());
    Hit hit = hit_triangle(triangle, ray);
    float closed = flatness(triangle, hit.depth * root(inner(ray.direction, ray.direction)));
    Layer layer = load_layer(triangle.flags);
    vec2 uv = hit.uv + detail_shift(triangle, layer, hit.position, hit.uv);
    if (sample_alpha(footprint_of(layer, hit), uv) < CUT_OUT_ALPHA * (1.0 - closed)) {
        discard;
    }
    show_fragment(fragment_nearness());
}
