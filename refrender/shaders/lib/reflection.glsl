// What a smooth surface mirrors in the natural look, by one ray. No material is run where that ray
// ends: it shows the layer's art, under the sun, the shadowed lamps and the vertex's light.
#include "shadow_ray.glsl"

const float MIRROR_FADE_START = 0.75; // of its range

bool stops_light(uint id, vec3 position, vec3 direction) {
    return is_solid_at(id, position, direction);
}

// Sets the ray's reach to the triangle's range. Of two at one range, the later is in front.
uint nearest_solid(inout BvhRay ray, bool is_wanted) {
    Walk walk = Walk(is_wanted ? 0 : shot.tree.node_count, 0);
    uint nearest = NO_TRIANGLE;
    float least = ray.reach;
    while (goes_on(walk)) {
        float range;
        uint id = next_triangle(ray, walk, range);
        if (id != NO_TRIANGLE && (range < least || id > nearest) &&
            is_solid_at(id, ray.origin + range * ray.direction, ray.direction)) {
            nearest = id;
            least = range;
            ray.reach = uintBitsToFloat(floatBitsToUint(range) + 1u);
        }
    }
    ray.reach = least;
    return nearest;
}

// `blur` is the width of the ray there, in nodes.
vec3 mirrored_albedo(Triangle triangle, Layer layer, Hit hit, float blur) {
    int level = int(floatBitsToUint(max(blur * layer.size.x, 1.0)) >> 23) - 127;
    vec3 art = linear_colour(nearest_texel(load_mip(layer, level), hit.uv).ALBEDO);
    vec3 tint = attributes_at(triangle, hit, vec3(1.0, 0.0, 0.0)).tint.rgb;
    return has_flag(triangle.flags, TRIANGLE_FLAT_COLOUR) ? tint : art * tint;
}

// The lamps that cast shadows come first in the shot, and the sun before them here.
vec3 direct_light_on(Hit hit, NodeLight light, bool is_wanted, Condition condition) {
    vec3 sum = vec3(0.0);
    int count =
        shot_has(FEATURE_LAMPS) ? min(shot.lamp_count, int(shot.settings.shadowed_lamps)) : 0;
    for (int i = -1; i < count && is_wanted; i++) {
        Lamp lamp = shot.lamps[max(i, 0)];
        vec3 offset = lamp.position - hit.position;
        vec3 given = i < 0 ? condition.sun_light * sun_gate(light)
                           : lamp.light * lamp_falloff(dot(offset, offset), lamp.reach);
        float cosine = dot(hit.face_normal, i < 0 ? condition.to_sun : safe_normalize(offset));
        sum += is_shadowed(hit, false, shot.casters[i < 0 ? condition.caster : lamp.caster])
                   ? vec3(0.0)
                   : given * cosine;
    }
    return sum;
}

// Its radiance, and how much of the sky it hides.
vec4 mirrored_scene(Fragment f, Surface surface, vec3 direction, bool is_wanted,
                    Condition condition) {
    float most = shot.settings.mirror_range;
    BvhRay ray =
        make_ray(f.hit.position + f.hit.face_normal * RAY_OFFSET_NODES, direction, most, 0u);
    uint found = nearest_solid(ray, is_wanted && most > 0.0);
    bool is_found = found != NO_TRIANGLE;
    uint id = is_found ? found : f.pixel.triangle;
    Triangle triangle = load_triangle(id);

    // A far triangle that the camera does not see has only its normal.
    bool is_bare = triangle.corners.x == triangle.corners.y;
    vec3 end = ray.origin + ray.reach * direction;
    triangle.plane.w = is_bare ? -dot(triangle.plane.xyz, end) : triangle.plane.w;
    Hit hit = hit_triangle(triangle, Ray(ray.origin + (ray.reach - 1.0) * direction, direction));
    Layer layer = load_layer(triangle.flags);
    float range = f.range + ray.reach;
    float blur = range * length(shot.camera.direction_per_x) +
                 ray.reach * surface.roughness * surface.roughness;

    vec3 albedo = is_bare ? shot.ground_albedo : mirrored_albedo(triangle, layer, hit, blur);
    NodeLight light =
        is_bare ? NodeLight(0.0, 1.0, 1.0)
                : node_light_at(triangle.corners, corner_weights(id, hit.position), condition);
    vec3 arriving = direct_light_on(hit, light, is_found, condition) +
                    daylight_around(hit.face_normal, light, condition) +
                    bounced_lamp_light(light, albedo) +
                    baked_flame_light(light, distance(hit.position, shot.camera.eye));
    vec3 glow = is_bare ? vec3(0.0) : load_averages(layer).emission * shot.settings.emission;
    float cover =
        (1.0 - smoothstep(MIRROR_FADE_START * most, most, ray.reach)) * (1.0 - haze_share(range));
    return is_found ? vec4(albedo * arriving + glow, cover) : vec4(0.0);
}
