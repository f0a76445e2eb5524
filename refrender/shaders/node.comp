#version 450
// The node route. The material is found once, then lit under each of the shot's conditions.
#include "route.glsl"

void main() {
    Fragment f;
    if (!find_fragment(f)) {
        return;
    }
    NodeMaterial material = node_material(f);
    float alpha = material.texel.albedo.a * f.attributes.tint.a;
    for (int i = 0; i < shot.condition_count; i++) {
        store_radiance(f, i, light_node(f, material, shot.conditions[i]), alpha);
    }
    check_loops_still_run();
}
