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
    if (!surface.takes_rain) {
        return surface;
    }
    float height = surface.height;
    float rain = shot.settings.wetness * max(surface.face_normal.y, 0.0) *
                 smooth_ramp(RAINED_ON_SKY_LIGHT.x, RAINED_ON_SKY_LIGHT.y, light.sky);
    float wet =
        rain * (1.0 - CREST_DRAINAGE * smooth_ramp(CREST_HEIGHTS.x, CREST_HEIGHTS.y, height));

    // Water soaks into a porous surface, which darkens more and shines less.
    surface.albedo *= 1.0 - wet * (0.10 + 0.18 * surface.porosity);
    surface.metal_f0 *= 1.0 - wet * (0.10 + 0.18 * surface.porosity);
    surface.roughness =
        blend(surface.roughness, WET_ROUGHNESS, wet * (0.8 - 0.4 * surface.porosity));
    surface.specular = blend(surface.specular, WET_SPECULAR, 0.5 * wet);

    float hollow =
        height < 0.0 ? 0.0 : 1.0 - smooth_ramp(WATERLINE_HEIGHTS.x, WATERLINE_HEIGHTS.y, height);
    float puddle = hollow * smooth_ramp(FLOODING_WETNESS.x, FLOODING_WETNESS.y, rain);
    surface.roughness = blend(surface.roughness, WATER_ROUGHNESS, puddle);
    surface.specular = blend(surface.specular, WATER_SPECULAR, puddle);
    surface.normal =
        puddle > 0.0 ? unit(blend(surface.normal, surface.face_normal, puddle)) : surface.normal;
    return surface;
}
