#version 450
// The pixels that show no triangle.
#include "band.glsl"

#include "dome.glsl"
#include "hit.glsl"

void main() {
    Pixel pixel;
    if (!find_pixel(pixel) || pixel.triangle != NO_TRIANGLE) {
        return;
    }
    float share = dome_share(unit(pixel_ray(pixel.at).direction).y);
    for (int i = 0; i < shot.condition_count; i++) {
        vec3 colour = blend(shot.conditions[i].dome_horizon, shot.conditions[i].dome_top, share);
        radiance[radiance_index(pixel, i)] = vec4(colour, FAR_NODES);
    }
}
