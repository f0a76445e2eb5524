// An entity's surface: its skin's maps, read through a march of their own.
#include "skin.glsl"
#include "skin_parallax.glsl"

// Returns the texel that the eye sees.
Texel apply_skin(Fragment f, inout Surface surface) {
    Skin skin = skin_of(f);
    Relief relief = skin_relief(f, skin);
    Texel texel = sample_skin(skin, relief.uv);
    surface = decode_surface(f, texel);
    surface.relief = relief;
    return texel;
}

SunInRelief relief_shadow(Fragment f, Surface surface, Condition condition) {
    float share = self_shadow_share(surface.relief, f.hit.face_normal, condition);
    return SunInRelief(skin_self_shadow(f, skin_of(f), surface.relief, condition.to_sun, share),
                       share);
}
