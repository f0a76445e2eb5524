// How a surface answers one light: a diffuse lobe, a Cook-Torrance highlight, backlight, and
// cloth's rim. The goanna look has Godot's lobes. The natural look's neither gain nor lose energy.

const float RIM_STRENGTH = 0.6;
const float RIM_TINT = 0.35;
const float RIM_SHARPNESS = 16.0;
const float LEAST_VIEW_COSINE = 1e-4;

// The terms that do not depend on the light.
struct Response {
    float n_dot_v;
    vec3 diffuse;
    vec3 f0;
    float f90;
    vec3 multiscatter;
    vec3 rim;
    bool conserves; // its lobes are the natural look's
    vec3 shine;     // if so, the highlight's integral over the sky
    vec3 through;   // and what its diffuse lobe gives out behind, as a share of that in front
};

// Karis, "Physically Based Shading on Mobile" (2014): the highlight's integral over the sky is
// x * F0 + y * F90.
vec2 EnvBRDFApprox(float roughness, float n_dot_v) {
    vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float grazing = min(fit.x * fit.x, exp2(-9.28 * n_dot_v)) * fit.x + fit.y;
    return vec2(-1.04, 1.04) * grazing + fit.zw;
}

float dielectric_f0(Surface surface) {
    return min(F0_AT_FULL_SPECULAR * surface.specular * surface.specular, 1.0);
}

// A ripple would send it into the surface, where the next ripple sends it on.
vec3 mirror_direction(Surface surface) {
    vec3 direction = reflect(-surface.to_eye, surface.normal);
    return direction - surface.face_normal * (2.0 * min(dot(direction, surface.face_normal), 0.0));
}

Response goanna_response(Surface surface) {
    Response response;
    response.n_dot_v = clamp(dot(surface.normal, surface.to_eye), LEAST_VIEW_COSINE, 1.0);
    response.diffuse = surface.albedo * (1.0 - surface.metal);
    response.f0 = mix(vec3(dielectric_f0(surface)), surface.metal_f0, surface.metal);
    response.f90 = clamp(16.5 * dot(response.f0, vec3(1.0)), surface.metal, 1.0);

    // A single bounce between microfacets loses the rest of the energy, which this puts back:
    // Turquin, "Practical Multiple Scattering Compensation for Microfacet Models" (2019).
    vec2 single_bounce = EnvBRDFApprox(surface.roughness, response.n_dot_v);
    response.multiscatter = 1.0 + response.f0 * (1.0 / (single_bounce.x + single_bounce.y) - 1.0);

    float rim = pow(1.0 - response.n_dot_v, RIM_SHARPNESS * (1.0 - surface.roughness));
    response.rim = response.diffuse * mix(vec3(1.0), surface.albedo, RIM_TINT) *
                   (PI * RIM_STRENGTH * surface.rim * rim);
    return response;
}

// The single-scattering albedo of GGX under Smith's height-correlated masking, as x * F0 + y * F90.
// Both are bicubic fits to the integrals: their sum is within 0.5% from a cosine of 1/6 up.
// clang-format off
const mat4 GGX_ALBEDO_FIT = mat4( 0.99608,   0.20303,  -1.57312,  1.52297,
                                 -0.15946,  -0.49123,   3.79293, -3.65902,
                                  3.45529, -19.75920,  24.54751, -7.85018,
                                 -5.85146,  27.26431, -36.79649, 15.28993);
const mat4 GGX_EDGE_SHARE_FIT = mat4(-0.00016,  0.99398,  0.00676, -0.01491,
                                      0.00980,  0.67158, -1.83687,  1.57634,
                                     -0.00176, -6.79430,  7.84677, -1.74704,
                                     -0.01827,  5.92598, -8.31621,  1.77606);
// clang-format on

float bicubic(mat4 fit, float x, float y) {
    return dot(vec4(1.0, x, x * x, x * x * x) * fit, vec4(1.0, y, y * y, y * y * y));
}

vec2 ggx_albedo(float alpha, float n_dot_v) {
    float whole = min(bicubic(GGX_ALBEDO_FIT, alpha / (alpha + n_dot_v / 1.5), alpha), 1.0);
    float edge =
        saturate(bicubic(GGX_EDGE_SHARE_FIT, pow5(1.0 - n_dot_v), alpha / (alpha + n_dot_v)));
    return whole * vec2(1.0 - edge, edge);
}

// A mix of a metal and a dielectric, whose base takes what its highlight leaves. Their Fresnel
// terms are both straight in Schlick's weight, so they add up to one lobe.
Response natural_response(Surface surface) {
    Response response = goanna_response(surface);
    vec2 albedo = ggx_albedo(surface.roughness * surface.roughness, response.n_dot_v);
    float lost = 1.0 / (albedo.x + albedo.y) - 1.0;
    float f0 = dielectric_f0(surface);
    vec2 dielectric = vec2(f0, min(49.5 * f0, 1.0)) * (1.0 + f0 * lost);
    vec3 metal_edge = 1.0 + surface.metal_f0 * lost;
    vec3 facing = mix(vec3(dielectric.x), surface.metal_f0 * metal_edge, surface.metal);
    response.multiscatter = mix(vec3(dielectric.y), metal_edge, surface.metal);
    response.f0 = facing / max(response.multiscatter, TINY);
    response.f90 = 1.0;
    response.diffuse *= saturate(1.0 - dot(dielectric, albedo));
    // Art that is painted as it should look has the highlight's even grey in it already.
    float sheen = f0 * albedo.x * shot.settings.sheen_in_art;
    response.diffuse = max(response.diffuse - sheen * (1.0 - surface.albedo), 0.0);
    response.shine = facing * albedo.x + response.multiscatter * albedo.y;
    vec3 unspent = max(1.0 - response.diffuse - response.shine, 0.0);
    response.through = min(surface.backlight, unspent / max(response.diffuse, TINY));
    response.conserves = true;
    return response;
}

Response response_of(Surface surface) {
    return is_natural() ? natural_response(surface) : goanna_response(surface);
}

// Schlick, "An Inexpensive BRDF Model for Physically-based Rendering" (1994).
float F_Schlick(float f0, float f90, float cosine) {
    return mix(f0, f90, pow5(1.0 - cosine));
}

vec3 F_Schlick(vec3 f0, float f90, float cosine) {
    return mix(f0, vec3(f90), pow5(1.0 - cosine));
}

// Burley, "Physically Based Shading at Disney" (2012).
float Fd_Burley(float roughness, float n_dot_l, float n_dot_v, float l_dot_h) {
    float f90 = 0.5 + 2.0 * l_dot_h * l_dot_h * roughness;
    return F_Schlick(1.0, f90, n_dot_v) * F_Schlick(1.0, f90, n_dot_l) * (1.0 / PI);
}

// Walter and others, "Microfacet Models for Refraction through Rough Surfaces" (2007). The sine
// comes from a cross product: one minus a squared cosine is all rounding at the peak.
float D_GGX(float alpha, vec3 normal, vec3 halfway) {
    vec3 off_peak = cross(normal, halfway);
    float stretched = dot(normal, halfway) * alpha;
    float narrowness = alpha / max(dot(off_peak, off_peak) + stretched * stretched, TINY);
    return narrowness * narrowness * (1.0 / PI);
}

// Heitz, "Understanding the Masking-Shadowing Function in Microfacet-Based BRDFs" (2014). This is
// a cosine times 1 + 2 * Lambda.
float smith_term(float alpha, float cosine) {
    return sqrt(alpha * alpha + (1.0 - alpha * alpha) * cosine * cosine);
}

float V_SmithGGXCorrelated(float alpha, float n_dot_l, float n_dot_v) {
    return 0.5 / (n_dot_l * smith_term(alpha, n_dot_v) + n_dot_v * smith_term(alpha, n_dot_l));
}

// Hammon's fit, in "PBR Diffuse Lighting for GGX+Smith Microsurfaces" (2017).
float V_SmithGGXCorrelatedFast(float alpha, float n_dot_l, float n_dot_v) {
    return saturate(0.5 / mix(2.0 * n_dot_l * n_dot_v, n_dot_l + n_dot_v, alpha));
}

// Before the surface's colours, and times pi, so that a rough white surface that faces a light of 1
// gives about 1.
struct Lobes {
    vec3 diffuse;
    vec3 fresnel;
    float highlight;
};

// From behind the face only backlight arrives.
Lobes plain_lobes(Surface surface, Response response, vec3 to_light) {
    bool in_front = dot(surface.face_normal, to_light) > 0.0;
    float n_dot_l = in_front ? saturate(dot(surface.normal, to_light)) : 0.0;
    vec3 halfway = safe_normalize(to_light + surface.to_eye);
    float l_dot_h = saturate(dot(to_light, halfway));

    float alpha = surface.roughness * surface.roughness;
    float diffuse =
        response.conserves
            ? n_dot_l
            : Fd_Burley(surface.roughness, n_dot_l, response.n_dot_v, l_dot_h) * (PI * n_dot_l);
    vec3 fresnel = F_Schlick(response.f0, response.f90, l_dot_h);
    float masking = response.conserves ? V_SmithGGXCorrelated(alpha, n_dot_l, response.n_dot_v)
                                       : V_SmithGGXCorrelatedFast(alpha, n_dot_l, response.n_dot_v);
    float highlight = D_GGX(alpha, surface.normal, halfway) * masking * (PI * n_dot_l);
    vec3 backlight = response.conserves
                         ? response.through * max(-dot(surface.face_normal, to_light), 0.0)
                         : (1.0 - diffuse) * surface.backlight;
    return Lobes(diffuse + backlight, fresnel, highlight);
}

// The radiance towards the eye under a light of 1.
vec3 reflected(Surface surface, Response response, vec3 to_light) {
    Lobes lobes = plain_lobes(surface, response, to_light);
    return response.diffuse * lobes.diffuse +
           lobes.fresnel * response.multiscatter * lobes.highlight;
}
