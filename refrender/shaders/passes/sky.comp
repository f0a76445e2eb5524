// The pixels that show no triangle.
#include "inputs.glsl"

#include "dome.glsl"
#include "hit.glsl"
#include "pixel.glsl"

#include "radiance.glsl"

void main() {
    Pixel pixel = listed_pixel();
    float share = dome_share(normalize(pixel_ray(pixel.at).direction).y);
    for (int i = 0; i < shot.condition_count; i++) {
        vec3 colour = mix(shot.conditions[i].dome_horizon, shot.conditions[i].dome_top, share);
        store_radiance(pixel, i, colour, FAR_NODES);
    }
}
