// The pixels that show no triangle.
#include "inputs.glsl"

#include "dome.glsl"
#include "hit.glsl"
#include "pixel.glsl"

#include "radiance.glsl"

// `dome_seen` is the share of the dome's top colour.
vec3 default_sky_radiance(Pixel pixel, float dome_seen, int index) {
    return mix(shot.conditions[index].dome_horizon, shot.conditions[index].dome_top, dome_seen);
}

void main() {
    Pixel pixel = listed_pixel();
    float share = dome_share(normalize(pixel_ray(pixel.at).direction).y);
    for (int i = 0; i < shot.condition_count; i++) {
        vec3 colour = default_sky_radiance(pixel, share, i);
        store_radiance(pixel, i, colour, FAR_NODES);
    }
}

#include SHADER
