// See-through ice: a cloudy slab one node thick, which is deeper the more it is seen aslant.
#include "see_through.glsl"

const float ICE_INDEX = 1.31;
const float MOST_ICE_OPACITY = 0.75; // seen squarely, even where the art has no alpha

void material(Fragment f, inout Surface skin) {
    Texel texel = sample_layer(f.footprint, f.hit.uv);
    skin = decode_surface(f, texel);
    float alpha = min(texel.albedo.a * f.attributes.tint.a, MOST_ICE_OPACITY);

    // By Snell's law, the secant of the ray's angle inside.
    float facing = dot(f.hit.face_normal, f.to_eye);
    float path = inversesqrt(1.0 - (1.0 - facing * facing) / (ICE_INDEX * ICE_INDEX));
    float clear = pow(1.0 - alpha, path);
    vec3 dye = mix(vec3(1.0), hue_of(skin.albedo), (1.0 - clear) * shot.settings.absorption);
    make_see_through(skin, Body(1.0 - clear, dye * clear));
}
