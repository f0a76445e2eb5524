// A surface under the sky, glowing faces and other surfaces, where a direction has to be picked.
// Its lobes are the natural look's in either look: see brdf.glsl.
#include "directions.glsl"
#include "sequence.glsl"

const float LEAST_BENT_COSINE = 0.05;

struct Bsdf {
    Surface surface;
    Response response;
    float albedo; // of its strongest channel, over all its lobes
    float glossy_chance;
    float backward_chance;
};

// A normal map may turn a texel away from the eye, which then could see none of its microfacets.
vec3 normal_towards_eye(Surface surface) {
    float least =
        clamp(dot(surface.face_normal, surface.to_eye), 2.0 * LEAST_VIEW_COSINE, LEAST_BENT_COSINE);
    float n_dot_v = dot(surface.normal, surface.to_eye);
    vec3 across = safe_normalize(surface.normal - n_dot_v * surface.to_eye);
    return n_dot_v < least ? across * sqrt(1.0 - least * least) + surface.to_eye * least
                           : surface.normal;
}

Bsdf bsdf_of(Surface surface) {
    surface.normal = normal_towards_eye(surface);
    Response response = natural_response(surface);
    // A skin's mirror is the smooth part of its highlight.
    float gloss = surface.mirror > 0.0 ? surface.roughness : 1.0;
    response.multiscatter *= gloss;
    float glossy = gloss * strongest(response.shine);
    float backward = strongest(response.diffuse * response.through);
    float albedo = strongest(response.diffuse) + glossy + backward;
    float per_albedo = 1.0 / max(albedo, TINY);
    return Bsdf(surface, response, albedo, glossy * per_albedo, backward * per_albedo);
}

// With the cosine in it.
vec3 bsdf_value(Bsdf bsdf, vec3 direction) {
    return reflected(bsdf.surface, bsdf.response, direction) *
           (bsdf.surface.occlusion * (1.0 / PI));
}

float bsdf_density(Bsdf bsdf, vec3 direction) {
    Surface surface = bsdf.surface;
    float alpha = surface.roughness * surface.roughness;
    return bsdf.glossy_chance * ggx_density(alpha, surface.normal, surface.to_eye, direction) +
           bsdf.backward_chance * cosine_density(-surface.face_normal, direction) +
           (1.0 - bsdf.glossy_chance - bsdf.backward_chance) *
               cosine_density(surface.normal, direction);
}

vec3 bsdf_direction(Bsdf bsdf, vec2 u, out bool is_glossy) {
    Surface surface = bsdf.surface;
    is_glossy = happens(bsdf.glossy_chance, u.x);
    bool is_backward =
        happens(is_glossy ? 0.0 : bsdf.backward_chance / (1.0 - bsdf.glossy_chance), u.x);
    return is_glossy ? ggx_direction(surface.roughness * surface.roughness, surface.normal,
                                     surface.to_eye, u)
                     : cosine_direction(is_backward ? -surface.face_normal : surface.normal, u);
}
