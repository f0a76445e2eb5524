#version 450
// The node route. The material is found once, then lit under each of the shot's conditions.
#include "band.glsl"

#include "dome.glsl"
#include "hit.glsl"
#include "surface.glsl"
#include "texture.glsl"

#include "detail.glsl"
#include "labpbr.glsl"
#include "parallax.glsl"
#include "rain.glsl"

#include "brdf.glsl"
#include "lighting.glsl"

// The vertex attributes at a pixel.
struct Attributes {
    mat3 frame; // the image's right, its top, and the normal
    vec4 tint;
};

Attributes attributes_at(Triangle triangle, Hit hit, vec3 weights) {
    vec3 normal = vec3(0.0);
    vec4 tangent = vec4(0.0);
    vec4 tint = vec4(0.0);
    for (int i = 0; i < 3; i++) {
        uvec4 normal_and_tint = texelFetch(vertices, triangle.corners[i] * VERTEX_TEXELS);
        uvec4 tangent_and_sign = texelFetch(vertices, triangle.corners[i] * VERTEX_TEXELS + 1);
        normal += uintBitsToFloat(normal_and_tint.xyz) * weights[i];
        tangent += uintBitsToFloat(tangent_and_sign) * weights[i];
        tint += vec4(linear_colour(normal_and_tint.w), bytes_of(normal_and_tint.w).a * PER_BYTE) *
                weights[i];
    }
    normal = unit(normal);
    vec3 right = unit(tangent.xyz - normal * inner(normal, tangent.xyz));
    vec3 up = perpendicular(normal, right) * (tangent.w < 0.0 ? -1.0 : 1.0);
    // From behind, a double-sided face has the same bumps standing out of its other side.
    bool from_behind = inner(hit.face_normal, triangle.plane.xyz) < 0.0;
    return Attributes(mat3(right, up, from_behind ? -normal : normal), tint);
}

Surface node_surface(Hit hit, vec3 to_eye, Attributes attributes, Layer layer, Texel texel) {
    Surface surface;
    surface.position = hit.position;
    surface.to_eye = to_eye;
    surface.face_normal = hit.face_normal;
    surface.albedo = texel.albedo.rgb * attributes.tint.rgb;
    surface.rim = has_flag(layer.flags, LAYER_IS_CLOTH) ? 1.0 : 0.0;
    decode_normal_map(surface, layer, texel, attributes.frame);
    decode_specular_map(surface, layer, texel);
    return surface;
}

void main() {
    Pixel pixel;
    if (!find_pixel(pixel) || pixel.triangle == NO_TRIANGLE) {
        return;
    }
    Triangle triangle = load_triangle(pixel.triangle);
    Ray ray = pixel_ray(pixel.at);
    Hit hit = hit_triangle(triangle, ray);
    vec3 to_eye = -unit(ray.direction);
    float range = hit.depth * root(inner(ray.direction, ray.direction));
    vec3 weights = corner_weights(pixel.triangle, hit.position);

    Layer layer = load_layer(triangle.flags);
    Footprint footprint = footprint_of(layer, hit);
    vec2 uv = hit.uv + detail_shift(triangle, layer, hit.position, hit.uv);
    Relief relief = flat_relief(triangle, layer, footprint, uv, range);
    if (relief.presence > 0.0) {
        march(relief, triangle, hit.face_normal, to_eye);
    }
    Texel texel = sample_layer(footprint, relief.uv);
    Attributes attributes = attributes_at(triangle, hit, weights);
    Surface dry = node_surface(hit, to_eye, attributes, layer, texel);
    float height = layer.depth > 0.0 ? texel.normal_map.a : -1.0;
    uvec2 shadow_mask = shadow_masks[pixel.index];

    for (int i = 0; i < shot.condition_count; i++) {
        Condition condition = shot.conditions[i];
        NodeLight light = node_light_at(triangle.corners, weights, condition);
        float share = self_shadow_share(relief, hit.face_normal, condition);
        float passed = self_shadow(relief, triangle, hit.face_normal, condition.to_sun, share);
        vec3 colour = shade(rained_on(dry, height, light), light, condition, shadow_mask,
                            SunInRelief(passed, share), range);
        if (has_flag(triangle.flags, TRIANGLE_BLENDED)) {
            colour = blend(radiance[radiance_index(pixel, i)].rgb, colour,
                           texel.albedo.a * attributes.tint.a);
        }
        radiance[radiance_index(pixel, i)] = vec4(colour, 1.0);
    }
    check_loops_still_run();
}
