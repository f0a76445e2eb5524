// The pixels that show no triangle.
#include "inputs.glsl"

#include "dome.glsl"
#include "hit.glsl"
#include "pixel.glsl"

#include "radiance.glsl"
#include "sky.glsl"

vec3 default_sky_radiance(Pixel pixel, vec3 direction, int index) {
    return sky_seen(direction, false, shot.conditions[index]);
}

void main() {
    Pixel pixel = listed_pixel();
    vec3 direction = normalize(pixel_ray(pixel.at).direction);
    for (int i = 0; i < shot.condition_count; i++) {
        store_radiance(pixel, i, default_sky_radiance(pixel, direction, i), FAR_NODES);
    }
}

#include SHADER
