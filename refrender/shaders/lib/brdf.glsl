// How a surface answers one light: Burley's diffuse, a GGX highlight, backlight, and cloth's rim.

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

float fifth_power(float x) {
    return (x * x) * (x * x) * x;
}

// Karis, "Physically Based Shading on Mobile" (2014): the highlight's integral over the sky is
// x * F0 + y * F90.
vec2 sky_reflectance(float roughness, float n_dot_v) {
    vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float grazing = min(fit.x * fit.x, binary_exp(-9.28 * n_dot_v)) * fit.x + fit.y;
    return vec2(-1.04, 1.04) * grazing + fit.zw;
}

Response response_of(Surface surface) {
    Response response;
    response.n_dot_v = clamp(inner(surface.normal, surface.to_eye), LEAST_VIEW_COSINE, 1.0);
    response.diffuse = surface.albedo * (1.0 - surface.metal);
    float dielectric_f0 = min(F0_AT_FULL_SPECULAR * surface.specular * surface.specular, 1.0);
    response.f0 = blend(vec3(dielectric_f0), surface.metal_f0, surface.metal);
    response.f90 = clamp(16.5 * inner(response.f0, vec3(1.0)), surface.metal, 1.0);

    // A single bounce between microfacets loses the rest of the energy, which this puts back.
    vec2 single_bounce = sky_reflectance(surface.roughness, response.n_dot_v);
    response.multiscatter =
        1.0 + response.f0 * (reciprocal(single_bounce.x + single_bounce.y) - 1.0);

    float rim = power(1.0 - response.n_dot_v, RIM_SHARPNESS * (1.0 - surface.roughness));
    response.rim = response.diffuse * blend(vec3(1.0), surface.albedo, RIM_TINT) *
                   (PI * RIM_STRENGTH * surface.rim * rim);
    return response;
}

// Times pi, so that a rough white surface facing a light of 1 gives about 1.
float burley_diffuse(float roughness, float n_dot_l, float n_dot_v, float l_dot_h) {
    float retro = 2.0 * l_dot_h * l_dot_h * roughness - 0.5;
    return (1.0 + retro * fifth_power(1.0 - n_dot_v)) * (1.0 + retro * fifth_power(1.0 - n_dot_l)) *
           n_dot_l;
}

// Distribution and visibility, times pi.
float ggx_highlight(Surface surface, vec3 halfway, float n_dot_l, float n_dot_v) {
    float alpha = surface.roughness * surface.roughness;
    // The sine comes from a cross product: one minus a squared cosine is all rounding at the peak.
    vec3 off_peak = perpendicular(surface.normal, halfway);
    float stretched = inner(surface.normal, halfway) * alpha;
    float narrowness = alpha * reciprocal(inner(off_peak, off_peak) + stretched * stretched);
    float masking = blend(2.0 * n_dot_l * n_dot_v, n_dot_l + n_dot_v, alpha);
    return narrowness * narrowness * saturate(0.5 * reciprocal(masking));
}

// Before the surface's colours.
struct Lobes {
    vec3 diffuse;
    vec3 fresnel;
    float highlight;
};

// From behind the face only backlight arrives.
Lobes plain_lobes(Surface surface, Response response, vec3 to_light) {
    bool in_front = inner(surface.face_normal, to_light) > 0.0;
    float n_dot_l = in_front ? saturate(inner(surface.normal, to_light)) : 0.0;
    vec3 halfway = unit(to_light + surface.to_eye);
    float l_dot_h = saturate(inner(to_light, halfway));

    float diffuse = burley_diffuse(surface.roughness, n_dot_l, response.n_dot_v, l_dot_h);
    vec3 fresnel = blend(response.f0, vec3(response.f90), fifth_power(1.0 - l_dot_h));
    float highlight = ggx_highlight(surface, halfway, n_dot_l, response.n_dot_v) * n_dot_l;
    return Lobes(diffuse + (1.0 - diffuse) * surface.backlight, fresnel, highlight);
}

// The radiance towards the eye under a light of 1.
vec3 reflected(Surface surface, Response response, vec3 to_light) {
    Lobes lobes = plain_lobes(surface, response, to_light);
    return response.diffuse * lobes.diffuse +
           lobes.fresnel * response.multiscatter * lobes.highlight;
}
