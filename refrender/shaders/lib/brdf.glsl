// How a surface answers one light: Burley's diffuse, a Cook-Torrance highlight, backlight, and
// cloth's rim.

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
};

// Karis, "Physically Based Shading on Mobile" (2014): the highlight's integral over the sky is
// x * F0 + y * F90.
vec2 EnvBRDFApprox(float roughness, float n_dot_v) {
    vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float grazing = min(fit.x * fit.x, exp2(-9.28 * n_dot_v)) * fit.x + fit.y;
    return vec2(-1.04, 1.04) * grazing + fit.zw;
}

Response response_of(Surface surface) {
    Response response;
    response.n_dot_v = clamp(dot(surface.normal, surface.to_eye), LEAST_VIEW_COSINE, 1.0);
    response.diffuse = surface.albedo * (1.0 - surface.metal);
    float dielectric_f0 = min(F0_AT_FULL_SPECULAR * surface.specular * surface.specular, 1.0);
    response.f0 = mix(vec3(dielectric_f0), surface.metal_f0, surface.metal);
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
        Fd_Burley(surface.roughness, n_dot_l, response.n_dot_v, l_dot_h) * (PI * n_dot_l);
    vec3 fresnel = F_Schlick(response.f0, response.f90, l_dot_h);
    float highlight = D_GGX(alpha, surface.normal, halfway) *
                      V_SmithGGXCorrelatedFast(alpha, n_dot_l, response.n_dot_v) * (PI * n_dot_l);
    return Lobes(diffuse + (1.0 - diffuse) * surface.backlight, fresnel, highlight);
}

// The radiance towards the eye under a light of 1.
vec3 reflected(Surface surface, Response response, vec3 to_light) {
    Lobes lobes = plain_lobes(surface, response, to_light);
    return response.diffuse * lobes.diffuse +
           lobes.fresnel * response.multiscatter * lobes.highlight;
}
