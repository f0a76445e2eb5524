// From a surface to the radiance at its pixel, in either look.
#include "lighting.glsl"

#include "natural_light.glsl"

// The share of the dome's top colour in what the surface mirrors.
float dome_mirrored_by(Surface surface) {
    return dome_share(reflect(-surface.to_eye, surface.normal).y);
}

// `dome_seen` is dome_mirrored_by() of the surface.
vec3 default_pixel_radiance(Fragment f, Surface surface, float dome_seen, int index) {
    Condition condition = shot.conditions[index];
    NodeLight light = node_light_at(f.triangle.corners, f.weights, condition);
    vec3 colour;
    vec3 passing = vec3(0.0);
    if (is_natural()) {
        colour = natural_radiance(f, rained_on(surface, light), light, index);
    } else {
        colour = surface.is_lit ? lit_radiance(f, rained_on(surface, light), light, condition)
                                : surface.emission;
        passing = mix(condition.dome_horizon, condition.dome_top, dome_seen) *
                  (surface.mirror * light.sky * light.occlusion);
    }
    bool is_blended = has_flag(f.triangle.flags, TRIANGLE_BLENDED);
    vec3 behind = is_blended ? default_behind(f, index) : vec3(0.0);
    colour += passing + behind * surface.transmittance;
    colour =
        mix(colour, vec3(light.block, light.sky, light.occlusion), shot.settings.debug_nodelight);
    colour = is_blended ? mix(behind, colour, surface.alpha) : colour;
    if (!shot_has(FEATURE_EXTRAS)) {
        return colour;
    }
    colour = mix(colour, haze_colour(f.to_eye, condition), haze_share(f.range));
    return mix(colour, tier_colour(f.triangle, f.hit.face_normal), shot.settings.debug_tiers);
}
