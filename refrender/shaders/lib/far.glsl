// Distance: far tiers flatten towards their layers' averages, and haze hides where the map ends.

const float STORED_FRESHNESS = 96.0;
const float INNER_LEAF_LIGHT = 0.54; // of an outer leaf's, as fitted to the near mesh
const float HAZE_START = 0.25;       // of the distance at which it is whole
const float MOST_HAZE = 255.0 / 256.0;
const vec3 TIER_COLOURS[] = {vec3(1.0, 1.0, 1.0),  vec3(0.05, 0.15, 1.0), vec3(0.05, 0.8, 0.05),
                             vec3(1.0, 0.9, 0.05), vec3(1.0, 0.25, 0.0),  vec3(0.6, 0.0, 0.1)};

// What a layer comes to from far away, at full strength.
struct Averages {
    vec3 colour;
    float coverage;
    float roughness;
    float metal;
    float specular;
    float normal_variance;
    vec3 emission;
};

Averages load_averages(Layer layer) {
    vec4 first = uintBitsToFloat(layer_field(layer.address + LAYER_AVERAGES_TEXEL));
    vec4 second = uintBitsToFloat(layer_field(layer.address + LAYER_AVERAGES_TEXEL + 1));
    vec4 third = uintBitsToFloat(layer_field(layer.address + LAYER_AVERAGES_TEXEL + 2));
    return Averages(first.rgb, first.a, second.x, second.y, second.z, second.w, third.rgb);
}

// In the goanna look a cut-out also loses its backlight, and darkens as if its holes were black.
void flatten(inout Surface surface, Triangle triangle, Layer layer, vec3 tint, vec3 normal,
             float share) {
    Settings settings = shot.settings;
    Averages averages = load_averages(layer);
    bool is_flat_colour = has_flag(triangle.flags, TRIANGLE_FLAT_COLOUR);
    bool darkens = !is_natural() && has_flag(triangle.flags, TRIANGLE_CUT_OUT);
    float coverage = darkens ? averages.coverage : 1.0;
    vec3 albedo = is_flat_colour ? tint : averages.colour * tint * coverage;
    surface.albedo = mix(surface.albedo, albedo, share);
    surface.metal_f0 = mix(surface.metal_f0, albedo, share);
    surface.normal = safe_normalize(mix(surface.normal, normal, share));
    surface.occlusion = mix(surface.occlusion, 1.0, share);
    surface.backlight *= is_natural() ? 1.0 : 1.0 - share;

    float mapped = has_flag(layer.flags, LAYER_HAS_SPECULAR) && !is_flat_colour ? 1.0 : 0.0;
    surface.emission =
        mix(surface.emission, averages.emission * tint * (mapped * settings.emission), share);
    float specular = mix(BARE_SPECULAR, averages.specular, mapped * settings.specular);
    surface.specular = mix(surface.specular, max(specular, 0.0), share);
    surface.metal =
        mix(surface.metal, averages.metal * saturate(mapped * settings.specular), share);

    // The relief that is lost scattered light as a rougher surface does. The near mesh's mips lose
    // it without a trace, so the natural look adds none.
    float average = mix(BARE_ROUGHNESS, averages.roughness, mapped * settings.roughness);
    float roughness = mix(surface.roughness, max(average, LEAST_ROUGHNESS), share);
    float gain = is_natural() ? 0.0 : settings.normal * layer.normal_gain;
    surface.roughness =
        min(sqrt(roughness * roughness + share * averages.normal_variance * gain * gain), 1.0);
}

// A coarse crown's tint has the shade that its leaves would cast on each other. Its alpha is that
// alone, for the highlight, which is most of what dark leaves reflect. Where the raster pass closes
// a crown, it loses the shade that its holes showed, too.
void shade_if_crown(inout Surface surface, Triangle triangle, Layer layer, vec4 tint) {
    if (!is_natural() || tier_of(triangle) == 0 || has_flag(triangle.flags, TRIANGLE_BLENDED)) {
        return;
    }
    bool is_closed = has_flag(triangle.flags, TRIANGLE_CUT_OUT) &&
                     is_hull(triangle, surface.position) && shot.settings.trace == 0.0;
    float kept = is_closed ? mix(INNER_LEAF_LIGHT, 1.0, load_averages(layer).coverage) : 1.0;
    surface.crown_shade = 1.0 - tint.a;
    surface.albedo *= kept;
    surface.specular *= tint.a * sqrt(kept);
}

// Greys what is only remembered.
void fade_if_stale(inout Surface surface, Triangle triangle) {
    float freshness = light_of_corner(triangle.corners.x).a;
    float staleness = saturate((255.0 - freshness) / (255.0 - STORED_FRESHNESS));
    surface.albedo = mix(surface.albedo, vec3(dot(surface.albedo, LUMA_WEIGHTS)),
                         staleness * shot.settings.stale_strength);
}

float haze_share(float range) {
    float whole = shot.settings.haze;
    float depth = saturate((range / max(whole, TINY) - HAZE_START) / (1.0 - HAZE_START));
    depth *= is_natural() ? depth : 1.0; // or a dark forest turns grey at half the distance
    return whole > 0.0 ? depth * depth * MOST_HAZE : 0.0;
}

// The sky that would show without the terrain, so that the terrain fades into it without an edge.
vec3 haze_colour(vec3 to_eye, Condition condition) {
    return clear_sky(-to_eye, dome_share(-to_eye.y), condition);
}

vec3 tier_colour(Triangle triangle, vec3 face_normal) {
    return TIER_COLOURS[tier_of(triangle)] * (0.65 + 0.35 * face_normal.y + 0.15 * face_normal.x);
}
