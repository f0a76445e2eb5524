// Adds the shadows of one material that discards. A ray has no neighbours, so every derivative is
// 0.
#define IN_SHADOW_PASS
#include "material.glsl"

#include "evaluation.glsl"
#include "shadow_ray.glsl"

bool stops_light(uint id, vec3 position, vec3 direction) {
    Fragment f =
        fragment_along(Pixel(ivec2(0), 0, id, false), Ray(position - direction, direction));
    vec3 from_eye = position - shot.camera.eye;
    f.range = length(from_eye);
    f.hit.uv_per_x = f.hit.uv_per_y = vec2(0.0);
    f.footprint = footprint_of(f.layer, f.hit);
    uint iterations = skink_iterations;
    evaluate_material(f);
    return !skink_undo_discard(iterations) && is_solid_at(id, position, direction);
}

// The lanes whose rays met such a material. The last is repeated to fill its workgroup.
layout(binding = BINDING_CHOSEN_LANES) uniform usamplerBuffer chosen_lanes;

void main() {
    uint lane = texelFetch(chosen_lanes, int(skink_lane())).x;
    uvec2 mask = trace_shadows(pixel_of_lane(lane));
    traced_shadows[lane].xy |= mask;
}

#include SHADER
