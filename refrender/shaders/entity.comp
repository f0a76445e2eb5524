#version 450
// The entity route: mobs, players, sprites and items.
#include "route.glsl"

#include "entity.glsl"

void main() {
    Fragment f;
    if (!find_fragment(f)) {
        return;
    }
    EntityMaterial material = entity_material(f);
    float alpha = material.texel.albedo.a * f.attributes.tint.a;
    for (int i = 0; i < shot.condition_count; i++) {
        Condition condition = shot.conditions[i];
        SunInRelief relief = sun_in_skin(f, material, condition);
        store_radiance(f, i, light_entity(f, material.surface, relief, condition), alpha);
    }
    check_loops_still_run();
}
