// A surface's radiance in the natural look.
#include "body.glsl"
#include "sky.glsl"
#include "surroundings.glsl"

#include "gathered.glsl"
#include "murk.glsl"
#include "reflection.glsl"

// Of the light on open ground. Where Luanti has daylight, the paths may be too few to find any.
const float DEEPEST_SHADE_SHARE = 0.002;
const float HIDDEN_HORIZON = 0.4;
// Of a highlight's light over its face's. An underside that is over water, not dark ground, would
// otherwise glow.
const float MOST_DIELECTRIC_GAIN = 1.25;
const float MOST_METAL_GAIN = 3.0;
const float LEAST_DAYLIGHT = 1e-3; // below this, the sky says nothing of where light comes from

// Between these, a highlight goes from an image to a blur. A dielectric's is too faint to be worth
// a ray once it is rough at all.
const vec2 METAL_IMAGE_ROUGHNESS = vec2(0.15, 0.75);
const vec2 DIELECTRIC_IMAGE_ROUGHNESS = vec2(0.1, 0.25);

// The rougher a surface, the nearer to its normal lies the middle of what it mirrors.
vec3 blurred_surroundings(Surface surface, vec3 direction, vec3 around, NodeLight light,
                          Condition condition) {
    float width = 0.05 + surface.roughness;
    vec3 above = sky_light_from(vec3(direction.x, abs(direction.y), direction.z), condition) *
                     sky_openness(light) +
                 light_from_shelter(light, condition);
    vec3 along =
        mix(light_from_below(light, condition), above, smoothstep(-width, width, direction.y));
    return mix(along, around, surface.roughness * surface.roughness);
}

// What reaches a surface from all round: about its normal, and along what it mirrors.
struct Surroundings {
    vec3 diffuse;
    vec3 glossy;
};

Surroundings surroundings_by_vertex(Surface surface, vec3 direction, NodeLight light,
                                    Condition condition) {
    vec3 around = daylight_around(surface.normal, light, condition);
    vec3 bounced = bounced_lamp_light(light, surface.albedo);
    return Surroundings(around + bounced,
                        blurred_surroundings(surface, direction, around, light, condition) +
                            bounced);
}

// By a vertex's light, the near mesh's leaves hide no sky from each other. So a coarse crown gets
// back what its tint has lost for that, which is in sRGB.
Surroundings unshaded(Surroundings around, float crown_shade) {
    float gain = 1.0 / ((1.0 - crown_shade) * (1.0 - crown_shade));
    return Surroundings(around.diffuse * gain, around.glossy * gain);
}

// The gather knows only the face, so a bump is as much brighter than that as it is in the open.
Surroundings surroundings_of(Fragment f, Surface surface, vec3 direction, NodeLight light,
                             int index) {
    Condition condition = shot.conditions[index];
    Surroundings by_vertex =
        unshaded(surroundings_by_vertex(surface, direction, light, condition), surface.crown_shade);
    if (!shot_has(FEATURE_OUTDOORS)) {
        return by_vertex;
    }
    vec4 gathered = gathered_light(index);
    float share = gathered.w;
    const NodeLight OPEN = NodeLight(0.0, 1.0, 1.0);
    Surroundings open = surroundings_by_vertex(surface, direction, OPEN, condition);
    vec3 of_face = daylight_around(surface.face_normal, OPEN, condition) + LEAST_DAYLIGHT;
    vec3 least = condition.ground * (DEEPEST_SHADE_SHARE * daylight_of(light));
    vec3 found = max(gathered.rgb, least);
    // A dielectric shines most at a slant, towards the horizon, which is the first to be hidden.
    float hidden = HIDDEN_HORIZON * (1.0 - surface.metal) *
                   (1.0 - saturate(dot(found / of_face, LUMA_WEIGHTS)));
    vec3 gain = min((open.glossy + LEAST_DAYLIGHT) / of_face,
                    mix(MOST_DIELECTRIC_GAIN, MOST_METAL_GAIN, surface.metal));
    return Surroundings(
        mix(by_vertex.diffuse, found * (open.diffuse + LEAST_DAYLIGHT) / of_face, share),
        mix(by_vertex.glossy, found * gain * (1.0 - hidden), share));
}

// What a diver sees is lit through the water above it. Seen from the air, the surface does this.
vec3 sun_through_water(Fragment f, Condition condition) {
    const float LOWEST_SUN = 0.05; // the sine of its height
    Immersion water = shot.immersion;
    float depth = shot.camera.eye.y + water.surface_above - f.hit.position.y;
    float path = max(depth, 0.0) / max(condition.to_sun.y, LOWEST_SUN);
    return water.is_under_water != 0 ? body_of_water(water.albedo, path).passes : vec3(1.0);
}

vec3 natural_radiance(Fragment f, Surface surface, NodeLight light, int index) {
    Condition condition = shot.conditions[index];
    condition.sun_light *= sun_through_water(f, condition);
    Response response = response_of(surface);

    vec2 limits = mix(DIELECTRIC_IMAGE_ROUGHNESS, METAL_IMAGE_ROUGHNESS, surface.metal);
    float sharpness =
        surface.mirror > 0.0 ? 0.0 : 1.0 - smoothstep(limits.x, limits.y, surface.roughness);
    bool has_image = (sharpness > 0.0 || surface.mirror > 0.0) && !f.pixel.is_helper;
    vec3 direction = mirror_direction(surface);
    vec4 scene = shot_has(FEATURE_OUTDOORS)
                     ? mirrored_scene(f, surface, direction, has_image, condition)
                     : vec4(0.0);
    // Where the ray has met nothing, the map may only have ended.
    vec3 sky = has_scenery(condition) || surface.mirror > 0.0
                   ? sky_seen(direction, true, has_image, condition)
                   : sky_light_from(direction, condition);
    vec3 image = mix(sky * smoothstep(0.0, 0.5, daylight_of(light)), scene.rgb, scene.a);

    // A skin's mirror is the smooth part of its highlight.
    vec3 shine = response.shine * (surface.mirror > 0.0 ? surface.roughness : 1.0);
    Surroundings around = surroundings_of(f, surface, direction, light, index);
    vec3 baked = baked_flame_light(light, f.range);
    // A leaf has as much light behind it as in front.
    vec3 behind = has_flag(f.triangle.flags, TRIANGLE_CUT_OUT) ? response.through : vec3(0.0);
    vec3 indirect = response.diffuse * (around.diffuse * (1.0 + behind) + baked) +
                    shine * mix(around.glossy + baked, image, sharpness);
    vec3 lit = direct_light(f, surface, response, light, condition) + indirect * surface.occlusion;
    return (surface.is_lit ? lit : vec3(0.0)) + surface.emission + image * surface.mirror;
}
