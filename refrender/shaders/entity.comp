#version 450
// The entity route: mobs, players, sprites and items.
#define HAS_OWN_REFLECTION
#include "route.glsl"

#include "entity.glsl"
#include "hair.glsl"
#include "hair_strands.glsl"

void main() {
    Fragment f;
    if (!find_fragment(f)) {
        return;
    }
    EntityMaterial material = entity_material(f);
    hair = hair_at(f, material.texel, material.relief.uv);
    if (hair.strands > 0.0) {
        draw_strands(f, material.skin, material.relief.uv, material.surface);
    }
    float alpha = material.texel.albedo.a * f.attributes.tint.a;
    for (int i = 0; i < shot.condition_count; i++) {
        Condition condition = shot.conditions[i];
        SunInRelief relief = sun_in_skin(f, material, condition);
        store_radiance(f, i, light_entity(f, material.surface, relief, condition), alpha);
    }
    check_loops_still_run();
}
