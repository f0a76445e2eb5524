#version 450
// Water, and other liquids that light passes through. The further the eye's ray goes under the
// surface, the less of the bed shows and the more of the liquid's own colour.
#include "route.glsl"

#include "see_through.glsl"

// Halvings of the light for each node of the way: by murk, and in a channel that the colour lacks.
const float MURK_PER_NODE = 0.25;
const float DYE_PER_NODE = 2.0;
const float LEAST_PATH_NODES = 0.75; // so that a film or a shore still shows
const float SCATTERED_SHARE = 0.5;   // of the light that murk stops; the rest is absorbed
const float RIPPLE_SHARE = 0.35;     // of the relief that the art suggests

void main() {
    Fragment f;
    if (!find_fragment(f)) {
        return;
    }
    Surface skin = decode_surface(f, sample_layer(f.footprint, f.hit.uv));
    skin.normal = unit(blend(f.attributes.frame[2], skin.normal, RIPPLE_SHARE));
    skin.roughness = WATER_ROUGHNESS;
    skin.specular = WATER_SPECULAR;
    skin.metal = 0.0;

    // From inside, what lies behind the surface is air.
    bool from_outside = inner(f.hit.face_normal, f.triangle.plane.xyz) > 0.0;
    float path = max(from_outside ? range_behind(f) - f.range : 0.0, LEAST_PATH_NODES) *
                 shot.settings.absorption;
    // The weakest channel goes long before the next, or blue water would turn sand mauve.
    vec3 lack = 1.0 - hue_of(skin.albedo);
    vec3 dyed = vec3(fifth_power(lack.r), fifth_power(lack.g), fifth_power(lack.b)) *
                (-DYE_PER_NODE * path);
    float clear = binary_exp(-MURK_PER_NODE * path);
    vec3 dye = vec3(binary_exp(dyed.r), binary_exp(dyed.g), binary_exp(dyed.b));
    shade_see_through(f, skin, Body(SCATTERED_SHARE * (1.0 - clear), dye * clear));
}
