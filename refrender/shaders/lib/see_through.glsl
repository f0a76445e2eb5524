// What glass, ice and water share: a polished skin that mirrors the sky, over a body that scatters
// some light back and lets the rest through from behind.
#include "body.glsl"

// Schlick's Fresnel term, of which a rough skin keeps less as a mirror image.
float mirrored_share(Surface skin) {
    float f0 = dielectric_f0(skin);
    return F_Schlick(f0, 1.0, saturate(dot(skin.normal, skin.to_eye))) * (1.0 - skin.roughness) *
           shot.settings.reflection;
}

// Highlights belong to the skin, so they stay whole however clear the body is.
void make_see_through(inout Surface skin, Body body) {
    skin.mirror = mirrored_share(skin);
    skin.albedo *= body.opacity;
    skin.emission *= body.opacity;
    skin.metal *= body.opacity;
    skin.transmittance = body.passes * (1.0 - skin.mirror);
}
