// Lights and blends a fragment as Godot's Forward+ renderer does, by Skink's sun, lamps and sky. A
// light's colour is pi times Skink's, and the albedo comes in last.

const float CLEARCOAT_F0 = 0.04;
const vec3 SPECULAR_OCCLUSION_WEIGHTS = vec3(0.3, 0.59, 0.11) * 8.0;

#if defined(USES_CLEARCOAT) || defined(USES_CLEARCOAT_ROUGHNESS)
#define HAS_CLEARCOAT
#endif

// With the cosine in it.
float diffuse_lobe(float n_dot_l, float n_dot_v, float l_dot_h) {
    float r = gd_ROUGHNESS;
#if defined(MODE_diffuse_lambert_wrap)
    return max((n_dot_l + r) / ((1.0 + r) * (1.0 + r)), 0.0) / PI;
#elif defined(MODE_diffuse_toon)
    return smoothstep(-r, max(r, 0.01), n_dot_l) / PI;
#elif defined(MODE_diffuse_burley)
    return Fd_Burley(r, max(n_dot_l, 0.0), n_dot_v, l_dot_h) * max(n_dot_l, 0.0);
#else
    return max(n_dot_l, 0.0) / PI;
#endif
}

// Burley's anisotropic GGX (2012), under Heitz's height-correlated masking (2014).
float anisotropic_lobe(float alpha, vec3 halfway, float n_dot_l, float n_dot_v) {
    float aspect = sqrt(1.0 - 0.9 * gd_ANISOTROPY);
    vec3 widths = vec3(alpha / aspect, alpha * aspect, 1.0);
    mat3 frame = mat3(gd_TANGENT, gd_BINORMAL, gd_NORMAL);
    vec3 stretched = halfway * frame / widths;
    float spread = dot(stretched, stretched);
    float masked = n_dot_l * length(vec3((gd_VIEW * frame).xy, n_dot_v) * widths) +
                   n_dot_v * length(vec3((gd_LIGHT * frame).xy, n_dot_l) * widths);
    return 0.5 / (masked * PI * widths.x * widths.y * spread * spread);
}

float highlight_lobe(vec3 halfway, float n_dot_l, float n_dot_v) {
    float alpha = gd_ROUGHNESS * gd_ROUGHNESS;
#ifdef IS_ANISOTROPIC
    return anisotropic_lobe(alpha, halfway, n_dot_l, n_dot_v);
#else
    // Godot bounds the masking term only on phones.
    return D_GGX(alpha, gd_NORMAL, halfway) * 0.5 /
           max(mix(2.0 * n_dot_l * n_dot_v, n_dot_l + n_dot_v, alpha), TINY);
#endif
}

float toon_highlight() {
    float middle = (1.0 - gd_ROUGHNESS) * (1.0 - gd_ROUGHNESS);
    return middle * smoothstep(middle - 0.5 * gd_ROUGHNESS, middle + 0.5 * gd_ROUGHNESS,
                               dot(-reflect(gd_LIGHT, gd_NORMAL), gd_VIEW));
}

// Under Kelemen and Szirmay-Kalos's masking (2001).
float clearcoat_lobe(vec3 halfway, float l_dot_h) {
    return gd_CLEARCOAT * D_GGX(mix(0.001, 0.1, gd_CLEARCOAT_ROUGHNESS), unmapped_normal, halfway) *
           F_Schlick(CLEARCOAT_F0, 1.0, l_dot_h) * 0.25 / (l_dot_h * l_dot_h + 1e-4);
}

void add_highlights(Response response, vec3 light, vec3 halfway, float n_dot_l) {
    float l_dot_h = saturate(dot(gd_LIGHT, halfway));
    vec3 shown = gd_ROUGHNESS > 0.0 ? light : vec3(0.0);
#if defined(MODE_specular_toon)
    gd_DIFFUSE_LIGHT += gd_ROUGHNESS > 0.0 ? light * toon_highlight() : vec3(0.0);
#elif !defined(MODE_specular_disabled)
    float lobe = gd_ROUGHNESS > 0.0 ? highlight_lobe(halfway, n_dot_l, response.n_dot_v) : 0.0;
    gd_SPECULAR_LIGHT += shown * response.multiscatter * (lobe * n_dot_l) *
                         F_Schlick(response.f0, response.f90, l_dot_h);
#endif
#ifdef HAS_CLEARCOAT
    gd_SPECULAR_LIGHT += light * (clearcoat_lobe(halfway, l_dot_h) * n_dot_l);
#endif
}

// A lamp's falloff dims the rim, but no shadow does.
void standard_light(Response response, float falloff) {
    vec3 light = gd_LIGHT_COLOR * gd_ATTENUATION;
    vec3 halfway = safe_normalize(gd_LIGHT + gd_VIEW);
    float n_dot_l = min(dot(gd_NORMAL, gd_LIGHT), 1.0);
    float diffuse = diffuse_lobe(n_dot_l, response.n_dot_v, saturate(dot(gd_LIGHT, halfway)));
    gd_DIFFUSE_LIGHT += light * (diffuse + (1.0 / PI - diffuse) * gd_BACKLIGHT);
    add_highlights(response, light, halfway, max(n_dot_l, 0.0));
#if defined(USES_RIM) || defined(USES_RIM_TINT)
    float rim =
        pow(max(1.0 - response.n_dot_v, 1e-4), max(RIM_SHARPNESS * (1.0 - gd_ROUGHNESS), 0.0));
    gd_DIFFUSE_LIGHT +=
        gd_LIGHT_COLOR * mix(vec3(1.0), gd_ALBEDO, gd_RIM_TINT) * (rim * gd_RIM * falloff);
#endif
#ifdef MODE_shadow_to_opacity
    gd_ALPHA = min(gd_ALPHA, saturate(1.0 - gd_ATTENUATION));
#endif
}

void add_light(Response response, vec3 to_light, vec3 light, float falloff, float passed) {
    gd_LIGHT = to_light;
    gd_LIGHT_COLOR = PI * light;
    gd_ATTENUATION = falloff * passed;
#ifdef HAS_light
    own_light();
#else
    standard_light(response, falloff);
#endif
}

bool is_blocked(Fragment f, int caster) {
#ifdef MODE_shadows_disabled
    return false;
#else
    return is_in_shadow(f.shadow_mask, caster);
#endif
}

// A lamp with no traced shadow is let in by the block light, as on Skink's own materials.
void add_lamps(Fragment f, Response response, Condition condition) {
    float gate = lamp_gate(node_light_at(f.triangle.corners, f.weights, condition));
    gd_LIGHT_IS_DIRECTIONAL = false;
    for (int i = 0; shot_has(FEATURE_LAMPS) && i < shot.lamp_count; i++) {
        Lamp lamp = shot.lamps[i];
        vec3 offset = to_view(lamp.position - shot.camera.eye) - gd_LIGHT_VERTEX;
        float falloff = lamp_falloff(dot(offset, offset), lamp.reach);
        if (falloff > 0.0) {
            float passed = lamp.caster < 0 ? gate : float(!is_blocked(f, lamp.caster));
            add_light(response, safe_normalize(offset), lamp.light, falloff, passed);
        }
    }
}

void add_direct_light(Fragment f, Response response, Condition condition) {
    gd_DIFFUSE_LIGHT = gd_SPECULAR_LIGHT = vec3(0.0);
    gd_LIGHT_IS_DIRECTIONAL = true;
    if (condition.sun_light != vec3(0.0)) {
        add_light(response, to_view(condition.to_sun), condition.sun_light, 1.0,
                  is_blocked(f, condition.caster) ? 1.0 - shot.settings.shadow : 1.0);
    }
    add_lamps(f, response, condition);
}

// Each is before the surface's colours.
struct Ambient {
    vec3 diffuse;
    vec3 specular;
};

// An anisotropic surface mirrors as though it were bent along its grain: McAuley, "Rendering the
// World of Far Cry 4" (2015).
vec3 mirroring_normal() {
#ifdef IS_ANISOTROPIC
    vec3 grain = gd_ANISOTROPY >= 0.0 ? gd_BINORMAL : gd_TANGENT;
    return safe_normalize(mix(gd_NORMAL, cross(cross(grain, gd_VIEW), grain),
                              abs(gd_ANISOTROPY) * saturate(5.0 * gd_ROUGHNESS)));
#else
    return gd_NORMAL;
#endif
}

vec3 mirrored_sky(vec3 normal, float roughness, Condition condition) {
    float sharp = dome_share(from_view(reflect(-gd_VIEW, normal)).y);
    return ambient_at(mix(sharp, dome_share_around(from_view(normal).y), roughness), condition);
}

Ambient ambient_of(Surface surface, Condition condition) {
    vec3 diffuse = ambient_at(dome_share_around(surface.normal.y), condition);
    vec3 specular = mirrored_sky(mirroring_normal(), surface.roughness, condition);
    Ambient ambient = Ambient(mix(diffuse, gd_IRRADIANCE.rgb, gd_IRRADIANCE.a),
                              mix(specular, gd_RADIANCE.rgb, gd_RADIANCE.a));
#ifdef HAS_CLEARCOAT
    float coat =
        gd_CLEARCOAT * F_Schlick(CLEARCOAT_F0, 1.0, max(dot(unmapped_normal, gd_VIEW), 0.0));
    ambient.diffuse *= 1.0 - coat;
    ambient.specular = mix(ambient.specular, mirrored_sky(unmapped_normal, 0.0, condition), coat);
#endif
    ambient.diffuse *= gd_AO;
#ifndef MODE_specular_occlusion_disabled
    float open = min(dot(ambient.diffuse, SPECULAR_OCCLUSION_WEIGHTS), 1.0);
    ambient.specular *= max(open, min(10.0 * (1.0 - gd_ROUGHNESS) * gd_METALLIC * open, 1.0));
#endif
    return ambient;
}

vec3 ambient_reflectance(Surface surface, Response response) {
#ifdef MODE_diffuse_toon
    return 2.0 * gd_SPECULAR * gd_METALLIC * gd_ALBEDO;
#else
    vec2 shares = EnvBRDFApprox(surface.roughness, response.n_dot_v);
    float f90 = clamp(50.0 * response.f0.g, gd_METALLIC, 1.0);
    return response.multiscatter * max(response.f0 * shares.x + f90 * shares.y, 0.0);
#endif
}

// Godot makes up for multiple scattering only where it has looked up the ambient reflectance.
vec3 lit_colour(Fragment f, Surface surface, Condition condition) {
    Response response = goanna_response(surface);
#if defined(MODE_ambient_light_disabled) || defined(MODE_diffuse_toon)
    response.multiscatter = vec3(1.0);
#endif
#ifdef MODE_ambient_light_disabled
    Ambient ambient = Ambient(vec3(0.0), vec3(0.0));
#else
    Ambient ambient = ambient_of(surface, condition);
#endif
    add_direct_light(f, response, condition);
#ifdef MODE_shadow_to_opacity
    gd_ALPHA = min(gd_ALPHA, saturate(length(ambient.diffuse * gd_ALBEDO)));
#endif
    float direct_share = mix(1.0, gd_AO, gd_AO_LIGHT_AFFECT);
    return gd_EMISSION + response.diffuse * (gd_DIFFUSE_LIGHT * direct_share + ambient.diffuse) +
           gd_SPECULAR_LIGHT * direct_share +
           ambient.specular * ambient_reflectance(surface, response);
}

vec3 fogged(vec3 colour, Fragment f, Condition condition) {
#if defined(MODE_fog_disabled)
    return colour;
#elif defined(USES_FOG)
    return mix(colour, gd_FOG.rgb, gd_FOG.a);
#else
    return shot_has(FEATURE_EXTRAS)
               ? mix(colour, haze_colour(f.to_eye, condition), haze_share(f.range))
               : colour;
#endif
}

vec3 blended(vec3 colour, vec3 behind) {
#if defined(MODE_blend_add)
    return behind + colour * gd_ALPHA;
#elif defined(MODE_blend_sub)
    return behind - colour * gd_ALPHA;
#elif defined(MODE_blend_mul)
    return behind * colour;
#elif defined(MODE_blend_premul_alpha)
    return behind * (1.0 - gd_ALPHA) + colour;
#else
    return mix(behind, colour, gd_ALPHA);
#endif
}

vec3 pixel_radiance(Fragment f, Surface surface, float dome_seen, int index) {
    Condition condition = shot.conditions[index];
    gd_ALPHA = surface.alpha;
#ifdef MODE_unshaded
    vec3 colour = gd_ALBEDO;
#else
    vec3 colour = lit_colour(f, surface, condition);
#endif
    colour = fogged(colour, f, condition) * gd_PREMUL_ALPHA_FACTOR;
#ifdef IS_BLENDED
    return blended(colour, f.pixel.is_helper ? vec3(0.0) : load_radiance(f.pixel, index).rgb);
#else
    return colour;
#endif
}
