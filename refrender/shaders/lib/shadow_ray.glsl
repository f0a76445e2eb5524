// Traces a ray from a pixel to each light that casts shadows.
#include "bvh_ray.glsl"

// A hull stands for many leaves, so it stops every ray that enters it.
bool is_solid_at(uint id, vec3 position, vec3 direction) {
    Triangle triangle = load_triangle(id);
    if (is_hull(triangle, position)) {
        return dot(triangle.plane.xyz, direction) < 0.0;
    }
    return !has_flag(triangle.flags, TRIANGLE_CUT_OUT) ||
           finest_alpha(triangle, position) >= CUT_OUT_ALPHA;
}

// The pass defines it.
bool stops_light(uint id, vec3 position, vec3 direction);

bool is_blocked(BvhRay ray) {
    Walk walk = Walk(0, 0);
    bool blocked = false;
    while (!blocked && goes_on(walk)) {
        float range;
        uint id = next_triangle(ray, walk, range);
        blocked =
            id != NO_TRIANGLE && stops_light(id, ray.origin + range * ray.direction, ray.direction);
    }
    return blocked;
}

vec3 towards_light(Hit hit, Caster caster) {
    return caster.reach > 0.0 ? caster.target - hit.position : caster.target;
}

// It is behind the face, or a lamp that is too far.
bool is_out_of_sight(Hit hit, bool scatters, Caster caster) {
    vec3 to_light = towards_light(hit, caster);
    return (dot(hit.face_normal, to_light) <= 0.0 && !scatters) ||
           (caster.reach > 0.0 && dot(to_light, to_light) >= caster.reach * caster.reach);
}

bool is_hidden(Hit hit, Caster caster) {
    bool is_lamp = caster.reach > 0.0;
    vec3 to_light = towards_light(hit, caster);
    bool from_behind = dot(hit.face_normal, to_light) <= 0.0;
    vec3 offset = hit.face_normal * (from_behind ? -RAY_OFFSET_NODES : RAY_OFFSET_NODES);
    vec3 path = is_lamp ? to_light - offset : to_light;
    float reach = is_lamp ? length(path) : FAR_NODES;
    uint ignored = TRIANGLE_CASTS_NO_SHADOW | (is_lamp ? TRIANGLE_HOLDS_LAMP : 0u);
    return is_blocked(make_ray(hit.position + offset, safe_normalize(path), reach, ignored));
}

bool is_shadowed(Hit hit, bool scatters, Caster caster) {
    return is_out_of_sight(hit, scatters, caster) || is_hidden(hit, caster);
}

uvec2 bit_of_caster(int caster) {
    uint bit = 1u << (caster & 31);
    return caster < 32 ? uvec2(bit, 0u) : uvec2(0u, bit);
}

// A bit for each caster whose light is blocked. On Mesa 22 a ray that no lane wants costs nearly as
// much as one that they do, so each lane goes through those that are in its own sight.
uvec2 trace_shadows(Pixel pixel) {
    Triangle triangle = load_triangle(pixel.triangle);
    Hit hit = hit_triangle(triangle, pixel_ray(pixel.at));
    bool scatters = has_flag(triangle.flags, TRIANGLE_SCATTERS) && !is_hull(triangle, hit.position);
    if (!shot_has(FEATURE_CASTERS)) {
        return uvec2(!pixel.is_helper && is_shadowed(hit, scatters, shot.casters[0]), 0u);
    }
    uvec2 mask = uvec2(0u);
    uvec2 waiting = uvec2(0u);
    for (int i = 0; i < shot.caster_count && !pixel.is_helper; i++) {
        bool is_out = is_out_of_sight(hit, scatters, shot.casters[i]);
        mask |= is_out ? bit_of_caster(i) : uvec2(0u);
        waiting |= is_out ? uvec2(0u) : bit_of_caster(i);
    }
    for (bool has_more = waiting != uvec2(0u); has_more; has_more = waiting != uvec2(0u)) {
        int i = waiting.x != 0u ? findLSB(waiting.x) : 32 + findLSB(waiting.y);
        waiting &= ~bit_of_caster(i);
        mask |= is_hidden(hit, shot.casters[i]) ? bit_of_caster(i) : uvec2(0u);
    }
    return mask;
}

// For each lane, its mask, the range of what was shaded at its pixel before, and has_met_cutter.
layout(binding = BINDING_SHADOWS_OUT, std430) buffer ShadowBlock {
    uvec4 traced_shadows[];
};
