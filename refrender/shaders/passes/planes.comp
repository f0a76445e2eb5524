// A pixel's surface under one condition, in the order of support/plane_kinds.h.
#include "material.glsl"

#include "evaluation.glsl"
#include "lighting.glsl"

layout(binding = SKINK_BINDING_RESULTS, std430) writeonly buffer ResultBlock {
    uint plane_words[];
};

uint next_plane_word;

void store_plane(float value) {
    plane_words[next_plane_word++] = floatBitsToUint(value);
}

void store_plane(vec3 value) {
    store_plane(value.x);
    store_plane(value.y);
    store_plane(value.z);
}

void main() {
    Fragment f = shadowed_fragment();
    Condition condition = shot.conditions[pass.condition];
    NodeLight light = node_light_at(f.triangle.corners, f.weights, condition);
    Surface surface = rained_on(evaluate_material(f), light);
    next_plane_word = (skink_lane() - skink_first_lane) * uint(PLANE_WORDS);
    store_plane(surface.albedo);
    store_plane(vec3(surface.normal.xy, 0.0 - surface.normal.z));
    store_plane(f.hit.depth);
    store_plane(surface.roughness);
    store_plane(surface.metal);
    store_plane(surface.emission);
    store_plane(surface.occlusion * (surface.ignores_node_light ? 1.0 : light.occlusion));
    store_plane(float(!is_in_shadow(f.shadow_mask, condition.caster)));
}

#include SHADER
