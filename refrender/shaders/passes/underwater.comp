// Runs last, where the eye is under water.
#include "inputs.glsl"

#include "immersion.glsl"
#include "pixel.glsl"

#include "radiance.glsl"

void main() {
    Pixel pixel = pixel_in_band();
    float range = range_under_water(load_radiance(pixel, 0).w);
    Body body = water_before(range);
    for (int i = 0; i < shot.condition_count; i++) {
        vec3 own = radiance_of_water(body, shot.conditions[i]);
        store_radiance(pixel, i, own + load_radiance(pixel, i).rgb * body.passes, range);
    }
}
