// A surface's radiance in the natural look.
#include "sky.glsl"
#include "surroundings.glsl"

#include "reflection.glsl"

// Between these, a highlight goes from an image to a blur. A dielectric's is too faint to be worth
// a ray once it is rough at all.
const vec2 METAL_IMAGE_ROUGHNESS = vec2(0.15, 0.75);
const vec2 DIELECTRIC_IMAGE_ROUGHNESS = vec2(0.1, 0.25);

// A ripple would send it into the surface, where the next ripple sends it on.
vec3 mirror_direction(Surface surface) {
    vec3 direction = reflect(-surface.to_eye, surface.normal);
    return direction - surface.face_normal * (2.0 * min(dot(direction, surface.face_normal), 0.0));
}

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

vec3 natural_radiance(Fragment f, Surface surface, NodeLight light, Condition condition) {
    Response response = response_of(surface);
    vec3 around = daylight_around(surface.normal, light, condition);
    vec3 of_block = light_of_block(light, surface.albedo, f.range);

    vec2 limits = mix(DIELECTRIC_IMAGE_ROUGHNESS, METAL_IMAGE_ROUGHNESS, surface.metal);
    float sharpness =
        surface.mirror > 0.0 ? 0.0 : 1.0 - smoothstep(limits.x, limits.y, surface.roughness);
    bool has_image = (sharpness > 0.0 || surface.mirror > 0.0) && !f.pixel.is_helper;
    vec3 direction = mirror_direction(surface);
    vec4 scene = mirrored_scene(f, surface, direction, has_image, condition);
    // Where the ray has met nothing, the map may only have ended.
    vec3 sky = has_scenery(condition) || surface.mirror > 0.0
                   ? sky_seen(direction, true, has_image, condition)
                   : sky_light_from(direction, condition);
    vec3 image = mix(sky * smoothstep(0.0, 0.5, daylight_of(light)), scene.rgb, scene.a);

    // A skin's mirror is the smooth part of its highlight.
    vec3 shine = response.shine * (surface.mirror > 0.0 ? surface.roughness : 1.0);
    vec3 blurred = blurred_surroundings(surface, direction, around, light, condition) + of_block;
    vec3 behind = response.through * daylight_around(-surface.face_normal, light, condition) *
                  float(has_flag(f.triangle.flags, TRIANGLE_CUT_OUT));
    vec3 indirect =
        response.diffuse * (around + behind + of_block) + shine * mix(blurred, image, sharpness);
    vec3 lit = direct_light(f, surface, response, light, condition) + indirect * surface.occlusion;
    return (surface.is_lit ? lit : vec3(0.0)) + surface.emission + image * surface.mirror;
}
