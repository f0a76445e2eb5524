#version 450
// Ores and gem blocks: nodes whose gem texels are crystal. They stay opaque.
#define HAS_OWN_LOBES
#include "route.glsl"

#include "see_through.glsl"

#include "gem.glsl"

void main() {
    Fragment f;
    if (!find_fragment(f)) {
        return;
    }
    NodeMaterial material = node_material(f);
    cut_gem(material.dry, f, material.texel.albedo.rgb, material.relief.uv, true);
    for (int i = 0; i < shot.condition_count; i++) {
        Condition condition = shot.conditions[i];
        NodeLight light = node_light_at(f.triangle.corners, f.weights, condition);
        vec3 mirrored = gem_reflection(material.dry, light, condition);
        store_radiance(f, i, light_node(f, material, condition) + mirrored, 1.0);
    }
    check_loops_still_run();
}
