// The water between an eye that is under it and the nearest thing that it sees.
#include "body.glsl"

#include "murk.glsl"

const float PATH_SHARE = 0.2; // with all of it, a diver would see only a few nodes

// The sky is no further than the haze, which the map's end must still fade into.
float range_under_water(float range) {
    return min(range, shot.settings.haze > 0.0 ? shot.settings.haze : FAR_NODES);
}

Body water_before(float range) {
    return body_of_water(shot.immersion.albedo, PATH_SHARE * range_under_water(range));
}

// It is lit as a level face beside the eye. Only sky light above block light can be the sun.
vec3 radiance_of_water(Body body, Condition condition) {
    Immersion water = shot.immersion;
    float sun = max(water.sky_light - water.block_light, 0.0) * max(condition.to_sun.y, 0.0);
    vec3 sky = is_natural() ? condition.ambient_top : condition.fill;
    vec3 light =
        condition.sun_light * sun + sky * water.sky_light + water.block_light * shot.settings.lamp;
    return water.albedo * light * body.opacity;
}
