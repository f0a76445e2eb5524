// An entity's material, and its light under one condition.
#include "skin.glsl"
#include "skin_parallax.glsl"

const vec3 ENTITY_LAMP_FILL = 0.6 * vec3(1.0, 0.85, 0.6);

struct EntityMaterial {
    Skin skin;
    Relief relief;
    Texel texel;
    Surface surface;
};

EntityMaterial entity_material(Fragment f) {
    Skin skin = skin_of(f);
    Relief relief = skin_relief(f, skin);
    Texel texel = sample_skin(skin, relief.uv);
    return EntityMaterial(skin, relief, texel, decode_surface(f, texel));
}

SunInRelief sun_in_skin(Fragment f, EntityMaterial material, Condition condition) {
    float share = self_shadow_share(material.relief, f.hit.face_normal, condition);
    return SunInRelief(skin_self_shadow(f, material.skin, material.relief, condition.to_sun, share),
                       share);
}

// As a node's, but for the fill: it is the same on every side, and block light adds a warm one of
// its own at any distance.
vec3 light_entity(Fragment f, Surface surface, SunInRelief relief, Condition condition) {
    NodeLight light = node_light_at(f.triangle.corners, f.weights, condition);
    vec3 fill = surface.albedo * (condition.fill * light.sky + ENTITY_LAMP_FILL * light.block);
    return shade_with_fill(surface, light, condition, f.shadow_mask, relief, Fill(vec3(0.0), fill));
}
