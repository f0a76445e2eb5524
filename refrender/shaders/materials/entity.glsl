// Mobs, players, sprites and items.
#include "entity_surface.glsl"
#include "hair.glsl"
#include "hair_strands.glsl"

void material(Fragment f, inout Surface surface) {
    Texel texel = apply_skin(f, surface);
    hair = hair_at(f, texel, surface.relief.uv);
    if (hair.strands > 0.0) {
        draw_strands(f, skin_of(f), surface.relief.uv, surface);
    }
    surface.alpha = texel.albedo.a * f.attributes.tint.a;
    surface.has_even_fill = true;
}

vec3 light(Surface surface, Response response, vec3 to_light) {
    return hair.lobes > 0.0 ? reflected_by_hair(surface, response, to_light)
                            : reflected(surface, response, to_light);
}
