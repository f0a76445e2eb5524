#version 450
// A wall plate: an entity's material, lit as the wall that it lies on.
#include "route.glsl"

#include "entity.glsl"

void main() {
    Fragment f;
    if (!find_fragment(f)) {
        return;
    }
    EntityMaterial material = entity_material(f);
    for (int i = 0; i < shot.condition_count; i++) {
        Condition condition = shot.conditions[i];
        NodeLight light = node_light_at(f.triangle.corners, f.weights, condition);
        SunInRelief relief = sun_in_skin(f, material, condition);
        store_radiance(
            f, i, shade(material.surface, light, condition, f.shadow_mask, relief, f.range), 1.0);
    }
    check_loops_still_run();
}
