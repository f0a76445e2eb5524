// One material on a client's meshes.
#define IN_MATERIAL
#include "client_features.glsl"

#include "material.glsl"

#include "cut_out.glsl"

#include SHADER

// Skink's compiler does this by name. Each goes through a function, since a caller may have a
// variable of that name.
#ifdef DEFINES_material
#define default_material material
#endif
#ifdef DEFINES_light
vec3 own_light(Surface surface, Response response, vec3 to_light) {
    return light(surface, response, to_light);
}
#define default_light own_light
#endif
#ifdef DEFINES_relief_shadow
#define default_relief_shadow relief_shadow
#endif
#ifdef DEFINES_behind
vec3 own_behind(Fragment f, int condition) {
    return behind(f, condition);
}
#define default_behind own_behind
#endif

#include "shading.glsl"

#include "client_shadows.glsl"

layout(location = 0, index = 0) out vec4 radiance; // and range
layout(location = 0, index = 1) out vec4 passing;  // of what is there already

// An affine function with that gradient, and that value here.
uvec4 affine_with(vec3 gradient, float value) {
    return floatBitsToUint(vec4(gradient, value - dot(gradient, here.position)));
}

vec4 uv_bounds() {
    const float FAR_EDGE = 1.0 - 1.0 / 65536.0;
    bvec2 clamps = notEqual(layer_field(LAYER_FRAMES_TEXEL).zw, uvec2(0u));
    clamps = draw_has(DRAW_FAR | DRAW_FLOWING) ? bvec2(false) : clamps;
    return mix(vec4(-FAR_NODES, -FAR_NODES, FAR_NODES, FAR_NODES),
               vec4(0.0, 0.0, FAR_EDGE, FAR_EDGE), clamps.xyxy);
}

uint triangle_flags() {
    return (draw_has(DRAW_CUT_OUT) ? TRIANGLE_CUT_OUT | TRIANGLE_HAS_HOLES : 0u) |
           (draw_has(DRAW_BLENDED) ? TRIANGLE_BLENDED : 0u) |
           (draw_has(DRAW_FAR) ? 1u << TRIANGLE_TIER_SHIFT : 0u) |
           (draw_has(DRAW_FLAT_COLOUR) ? TRIANGLE_FLAT_COLOUR : 0u) |
           here.mark << TRIANGLE_MARK_SHIFT;
}

// From derivatives. A flat face takes its vertices' normal, which has no noise.
void find_triangle() {
    const float LEAST_FLAT_COSINE = 0.999;
    vec3 per_x = dFdx(here.position);
    vec3 per_y = dFdy(here.position);
    vec3 across = normalize(cross(per_x, per_y));
    float cosine = dot(across, here.normal);
    vec3 normal = abs(cosine) > LEAST_FLAT_COSINE ? normalize(here.normal)
                                                  : across * (cosine < 0.0 ? -1.0 : 1.0);
    mat2x3 to_gradient =
        mat2x3(cross(per_y, normal), cross(normal, per_x)) / dot(cross(per_x, per_y), normal);
    vec3 per_u = to_gradient * vec2(dFdx(here.uv.x), dFdy(here.uv.x));
    vec3 per_v = to_gradient * vec2(dFdx(here.uv.y), dFdy(here.uv.y));
    own_triangle = uvec4[](affine_with(normal, 0.0), affine_with(per_u, here.uv.x),
                           affine_with(per_v, here.uv.y), floatBitsToUint(uv_bounds()),
                           affine_with(per_u, 1.0 / 3.0), affine_with(per_v, 1.0 / 3.0),
                           uvec4(0u, 0u, 0u, triangle_flags()));
}

void main() {
    find_triangle();
    vec3 from_eye = here.position - shot.camera.eye;
    Ray ray = Ray(shot.camera.eye, from_eye / dot(from_eye, shot.camera.forward));
    Pixel pixel = Pixel(ivec2(gl_FragCoord.xy), 0u, false);
    if (draw_has(DRAW_CUT_OUT) && !passes_alpha_test(pixel, ray)) {
        discard;
    }
    Fragment f = fragment_along(pixel, ray);
    vec4 seen = draw_has(DRAW_BLENDED) ? load_radiance(pixel, 0) : vec4(vec3(0.0), FAR_NODES);
    f.range_behind = seen.a;
    f.shadow_mask = uvec2(sun_is_blocked(f.hit.position, f.hit.face_normal) ? 1u : 0u, 0u);
    Surface surface = plain_surface(f);
    default_material(f, surface);
    finish_surface(surface);
    vec3 colour = default_pixel_radiance(f, surface, dome_mirrored_by(surface), 0);

    // The backdrop's share is left to the blend, so that one blended face shows through another.
    vec3 share =
        draw_has(DRAW_BLENDED) ? mix(vec3(1.0), surface.transmittance, surface.alpha) : vec3(0.0);
    radiance = vec4(colour - seen.rgb * share, f.range);
    passing = vec4(share, 0.0);
}
