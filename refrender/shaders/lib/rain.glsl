// Wetness: rain darkens and polishes what faces the open sky, and stands in its hollows.

const vec2 RAINED_ON_SKY_LIGHT = vec2(0.55, 0.9);
const vec2 CREST_HEIGHTS = vec2(0.75, 1.0);
const float CREST_DRAINAGE = 0.5;
const float WET_ROUGHNESS = 0.32;
const float WET_SPECULAR = 0.4;

const vec2 FLOODING_WETNESS = vec2(0.8, 1.0);
const vec2 WATERLINE_HEIGHTS = vec2(0.2, 0.35);
const float WATER_ROUGHNESS = 0.06;
const float WATER_SPECULAR = 0.35355339; // an F0 of 0.02

Surface rained_on(Surface surface, NodeLight light) {
    if (!surface.takes_rain || !shot_has(FEATURE_EXTRAS)) {
        return surface;
    }
    float height = surface.height;
    float rain = shot.settings.wetness * max(surface.face_normal.y, 0.0) *
                 smoothstep(RAINED_ON_SKY_LIGHT.x, RAINED_ON_SKY_LIGHT.y, light.sky);
    float wet =
        rain * (1.0 - CREST_DRAINAGE * smoothstep(CREST_HEIGHTS.x, CREST_HEIGHTS.y, height));

    // Water soaks into a porous surface, which darkens more and shines less.
    surface.albedo *= 1.0 - wet * (0.10 + 0.18 * surface.porosity);
    surface.metal_f0 *= 1.0 - wet * (0.10 + 0.18 * surface.porosity);
    surface.roughness = mix(surface.roughness, WET_ROUGHNESS, wet * (0.8 - 0.4 * surface.porosity));
    surface.specular = mix(surface.specular, WET_SPECULAR, 0.5 * wet);

    float hollow =
        height < 0.0 ? 0.0 : 1.0 - smoothstep(WATERLINE_HEIGHTS.x, WATERLINE_HEIGHTS.y, height);
    float puddle = hollow * smoothstep(FLOODING_WETNESS.x, FLOODING_WETNESS.y, rain);
    surface.roughness = mix(surface.roughness, WATER_ROUGHNESS, puddle);
    surface.specular = mix(surface.specular, WATER_SPECULAR, puddle);
    surface.normal = puddle > 0.0 ? safe_normalize(mix(surface.normal, surface.face_normal, puddle))
                                  : surface.normal;
    return surface;
}
