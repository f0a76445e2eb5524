// Clear and stained glass. An opaque texel is the frame; any other dyes what shows through it.
#include "see_through.glsl"

// Of a clear texel, where the art's colour and relief belong to nothing.
const float PANE_ROUGHNESS = 0.08;
const float PANE_SPECULAR = 0.5;

void material(Fragment f, inout Surface skin) {
    Texel texel = sample_layer(f.footprint, f.hit.uv);
    skin = decode_surface(f, texel);
    float alpha = texel.albedo.a * f.attributes.tint.a;
    skin.normal = safe_normalize(mix(f.attributes.frame[2], skin.normal, alpha));
    skin.roughness = mix(PANE_ROUGHNESS, skin.roughness, alpha);
    skin.specular = mix(PANE_SPECULAR, skin.specular, alpha);
    vec3 dye = mix(vec3(1.0), hue_of(skin.albedo), alpha * shot.settings.absorption);
    make_see_through(skin, Body(alpha, dye * (1.0 - alpha)));
}
