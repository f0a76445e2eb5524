// The LabPBR channels, decoded and scaled by their strengths. A strength of 0 gives what a layer
// without that companion gets.

const float F0_AT_FULL_SPECULAR = 0.16;
const float LEAST_ROUGHNESS = 0.04;

const float FIRST_METAL_BYTE = 230.0;
const float LAST_NAMED_METAL_BYTE = 237.0;
const float FIRST_SCATTERING_BYTE = 65.0;
const float NO_EMISSION_BYTE = 255.0;

const float BARE_ROUGHNESS = 1.0;
const float BARE_SPECULAR = 0.2;
const float BARE_POROSITY = 0.35;
const float METAL_SPECULAR = 0.5;

// Reflectance at normal incidence, from the index of refraction n + ik.
#define CONDUCTOR_F0(n, k)                                                                         \
    ((((n)-1.0) * ((n)-1.0) + (k) * (k)) / (((n) + 1.0) * ((n) + 1.0) + (k) * (k)))

const vec3 IRON = CONDUCTOR_F0(vec3(2.9114, 2.9497, 2.5845), vec3(3.0893, 2.9318, 2.7670));
const vec3 GOLD = CONDUCTOR_F0(vec3(0.18299, 0.42108, 1.3734), vec3(3.4242, 2.3459, 1.7704));
const vec3 ALUMINIUM = CONDUCTOR_F0(vec3(1.3456, 0.96521, 0.61722), vec3(7.4746, 6.3995, 5.3031));
const vec3 CHROME = CONDUCTOR_F0(vec3(3.1071, 3.1812, 2.3230), vec3(3.3314, 3.3291, 3.1350));
const vec3 COPPER = CONDUCTOR_F0(vec3(0.27105, 0.67693, 1.3164), vec3(3.6092, 2.6248, 2.2921));
const vec3 LEAD = CONDUCTOR_F0(vec3(1.9100, 1.8300, 1.4400), vec3(3.5100, 3.4000, 3.1800));
const vec3 PLATINUM = CONDUCTOR_F0(vec3(2.3757, 2.0847, 1.8453), vec3(4.2655, 3.7153, 3.1365));
const vec3 SILVER = CONDUCTOR_F0(vec3(0.15943, 0.14512, 0.13547), vec3(3.9291, 3.1900, 2.3808));
const vec3 NAMED_METALS[] = {IRON, GOLD, ALUMINIUM, CHROME, COPPER, LEAD, PLATINUM, SILVER};

// The columns are the directions of the image's right, its top and the vertex normal.
void decode_normal_map(inout Surface surface, Layer layer, Texel texel, mat3 frame) {
    float present = has_flag(layer.flags, LAYER_HAS_NORMAL) ? 1.0 : 0.0;
    vec2 tilt =
        (texel.normal_map.xy * 2.0 - 1.0) * (present * shot.settings.normal * layer.normal_gain);
    float upright = sqrt(max(1.0 - dot(tilt, tilt), 0.0));
    surface.normal = safe_normalize(frame * vec3(tilt, upright));
    surface.occlusion = saturate(mix(1.0, texel.normal_map.b, present * shot.settings.ao));
}

// By default a metal reflects its albedo. In the full standard the albedo tints a named metal.
vec3 metal_reflectance(float f0_byte, vec3 albedo) {
    bool is_named =
        shot_has(FEATURE_EXTRAS) && f0_byte >= FIRST_METAL_BYTE && f0_byte <= LAST_NAMED_METAL_BYTE;
    vec3 named = NAMED_METALS[is_named ? int(f0_byte - FIRST_METAL_BYTE) : 0];
    return mix(albedo, albedo * named, is_named ? shot.settings.labpbr_full : 0.0);
}

float dielectric_specular(float f0_byte) {
    float specular = sqrt(f0_byte * (PER_BYTE / F0_AT_FULL_SPECULAR));
    return mix(min(specular, 1.0), specular, shot.settings.labpbr_full);
}

void decode_specular_map(inout Surface surface, Layer layer, Texel texel) {
    Settings settings = shot.settings;
    float present = has_flag(layer.flags, LAYER_HAS_SPECULAR) ? 1.0 : 0.0;

    float roughness = mix(BARE_ROUGHNESS, 1.0 - texel.smoothness, present * settings.roughness);
    surface.roughness = clamp(roughness, LEAST_ROUGHNESS, 1.0);

    float f0_byte = texel.categories.x;
    bool is_metal = f0_byte >= FIRST_METAL_BYTE;
    float specular = is_metal ? METAL_SPECULAR : dielectric_specular(f0_byte);
    surface.specular = max(mix(BARE_SPECULAR, specular, present * settings.specular), 0.0);
    surface.metal = is_metal ? saturate(present * settings.specular) : 0.0;
    surface.metal_f0 = metal_reflectance(f0_byte, surface.albedo);

    float blue = texel.categories.y;
    float porosity = blue < FIRST_SCATTERING_BYTE ? blue / FIRST_SCATTERING_BYTE : 0.0;
    float scattering = max(blue - FIRST_SCATTERING_BYTE, 0.0) / (255.0 - FIRST_SCATTERING_BYTE);
    surface.porosity = mix(BARE_POROSITY, porosity, present);
    surface.backlight = surface.albedo * (scattering * present * settings.sss);

    float emission = texel.categories.z < NO_EMISSION_BYTE ? texel.categories.z * PER_BYTE : 0.0;
    surface.emission = surface.albedo * (emission * present * settings.emission);
}
