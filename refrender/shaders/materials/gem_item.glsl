// Held and dropped gems and worn armour: entities whose gem texels are crystal, and show what lies
// behind them. They have no march.
#include "backdrop.glsl"
#include "crystal.glsl"
#include "skin.glsl"

const float ITEM_OPACITY = 0.24; // face on
const float BLOCK_OPACITY = 0.32;
const float GRAZING_OPACITY = 0.9;
const float DYED_PATH_SHARE = 0.5; // all of the path would leave little but one channel

// The share of the pixel that is not the gem's own.
float transparency(Fragment f, Gem gem) {
    float grazing = 1.0 - saturate(dot(f.hit.face_normal, f.to_eye));
    float opacity =
        mix(gem.is_solid ? BLOCK_OPACITY : ITEM_OPACITY, GRAZING_OPACITY, grazing * grazing);
    return (1.0 - opacity) * gem.kind.clarity * crystal.mask * shot.settings.gem_transparency;
}

// From the fragment to where the ray, bent by its facet, leaves a slab of the crystal's thickness.
vec3 way_through(Fragment f, vec3 facet) {
    const float LEAST_DESCENT = 0.2;
    vec3 across = (facet * dot(facet, f.to_eye) - f.to_eye) / crystal.index;
    vec3 inward = across - facet * sqrt(max(1.0 - dot(across, across), 0.0));
    vec2 size = gem_art_size(f, false);
    vec3 along_u = f.triangle.u.xyz * size.x;
    vec3 along_v = f.triangle.v.xyz * size.y;
    float texels_per_node = max(length(along_u), length(along_v));
    float descent = max(-dot(inward, f.hit.face_normal), LEAST_DESCENT);
    return texels_per_node > 0.0 ? inward * (crystal.path / (texels_per_node * descent))
                                 : vec3(0.0);
}

bool refracts;
ivec2 refracted_pixel;

void material(Fragment f, inout Surface surface) {
    Texel texel = sample_skin(skin_of(f), f.hit.uv);
    surface = decode_surface(f, texel);
    surface.has_even_fill = true;
    cut_gem(surface, f, texel.albedo.rgb, f.hit.uv, false);

    Settings settings = shot.settings;
    Gem gem = gem_of(f.layer);
    float clear = transparency(f, gem);
    thin_body(surface, 1.0 - clear);
    surface.transmittance =
        transmittance(gem, DYED_PATH_SHARE * crystal.path * settings.absorption) * clear;
    refracts = clear > 0.0 && settings.gem_refraction > 0.0;
    vec2 offset = move_on_screen(f, way_through(f, surface.normal));
    refracted_pixel = backdrop_pixel(f, offset * settings.gem_refraction);
}

vec3 behind(Fragment f, int condition) {
    return refracts ? backdrop_at(refracted_pixel, condition).rgb : radiance_behind(f, condition);
}
