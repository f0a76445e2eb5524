// What glass, ice and water share: a polished skin that mirrors the sky, over a body that scatters
// some light back and lets the rest through from behind.
#include "body.glsl"

// Schlick's Fresnel term, of which a rough skin keeps less as a mirror image.
float mirrored_share(Surface skin) {
    float f0 = min(F0_AT_FULL_SPECULAR * skin.specular * skin.specular, 1.0);
    float grazing = fifth_power(1.0 - saturate(inner(skin.normal, skin.to_eye)));
    return blend(f0, 1.0, grazing) * (1.0 - skin.roughness) * shot.settings.reflection;
}

vec3 mirrored_sky(Surface skin, Condition condition) {
    float mirrored_y = 2.0 * inner(skin.normal, skin.to_eye) * skin.normal.y - skin.to_eye.y;
    return blend(condition.dome_horizon, condition.dome_top, dome_share(mirrored_y));
}

// Highlights belong to the skin, so they stay whole however clear the body is.
void shade_see_through(Fragment f, Surface skin, Body body) {
    float mirrored = mirrored_share(skin);
    skin.albedo *= body.opacity;
    skin.emission *= body.opacity;
    skin.metal *= body.opacity;
    for (int i = 0; i < shot.condition_count; i++) {
        Condition condition = shot.conditions[i];
        NodeLight light = node_light_at(f.triangle.corners, f.weights, condition);
        vec3 own =
            shade(skin, light, condition, f.shadow_mask, SunInRelief(1.0, 0.0), bake_range(f));
        vec3 passing = mirrored_sky(skin, condition) * (mirrored * light.sky * light.occlusion) +
                       radiance_behind(f, i) * body.passes * (1.0 - mirrored);
        store_radiance(f, i, own + passing * (1.0 - shot.settings.debug_nodelight), 1.0);
    }
    check_loops_still_run();
}
