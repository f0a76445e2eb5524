// Runs last, where the eye is under water: the water between it and the nearest thing in each
// pixel.
#include "inputs.glsl"

#include "body.glsl"
#include "pixel.glsl"

#include "murk.glsl"
#include "radiance.glsl"

const float PATH_SHARE = 0.2; // with all of it, a diver would see only a few nodes

// As on a level face beside the eye. Only sky light above block light can be the sun.
vec3 light_in_water(Immersion water, Condition condition) {
    float sun = max(water.sky_light - water.block_light, 0.0) * max(condition.to_sun.y, 0.0);
    return condition.sun_light * sun + condition.fill * water.sky_light + water.block_light;
}

void main() {
    Pixel pixel = pixel_in_band();
    Immersion water = shot.immersion;
    // The sky is no further than the haze, which the map's end must still fade into.
    float farthest = shot.settings.haze > 0.0 ? shot.settings.haze : FAR_NODES;
    float range = min(load_radiance(pixel, 0).w, farthest);
    Body body = body_of_water(water.albedo, PATH_SHARE * range);
    for (int i = 0; i < shot.condition_count; i++) {
        vec3 own = water.albedo * light_in_water(water, shot.conditions[i]) * body.opacity;
        store_radiance(pixel, i, own + load_radiance(pixel, i).rgb * body.passes, range);
    }
}
