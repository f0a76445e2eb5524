// What every route knows of a pixel before it looks at the material.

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
        int record = int(texelFetch(vertices, triangle.corners[i] >> 2)[triangle.corners[i] & 3]);
        uvec4 normal_and_tint = texelFetch(vertices, record);
        uvec4 tangent_and_sign = texelFetch(vertices, record + 1);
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

struct Fragment {
    Pixel pixel;
    Triangle triangle;
    Hit hit;
    vec3 to_eye;
    float range;  // nodes from the eye
    vec3 weights; // of the triangle's corners
    Attributes attributes;
    Layer layer;
    Footprint footprint;
    uvec2 shadow_mask;
};

// False for a pixel of another route, or of none.
bool find_fragment(out Fragment f) {
    if (!find_pixel(f.pixel) || f.pixel.triangle == NO_TRIANGLE) {
        return false;
    }
    f.triangle = load_triangle(f.pixel.triangle);
    Ray ray = pixel_ray(f.pixel.at);
    f.hit = hit_triangle(f.triangle, ray);
    f.to_eye = -unit(ray.direction);
    f.range = f.hit.depth * root(inner(ray.direction, ray.direction));
    f.weights = corner_weights(f.pixel.triangle, f.hit.position);
    f.attributes = attributes_at(f.triangle, f.hit, f.weights);
    f.layer = load_layer(f.triangle.flags);
    f.footprint = footprint_of(f.layer, f.hit);
    f.shadow_mask = shadow_masks[f.pixel.index];
    return int(f.triangle.flags >> TRIANGLE_ROUTE_SHIFT) == pass.route;
}

// Every LabPBR channel of a texel, decoded.
Surface decode_surface(Fragment f, Texel texel) {
    Surface surface;
    surface.position = f.hit.position;
    surface.to_eye = f.to_eye;
    surface.face_normal = f.hit.face_normal;
    surface.albedo = texel.albedo.rgb * f.attributes.tint.rgb;
    surface.rim = has_flag(f.layer.flags, LAYER_IS_CLOTH) ? 1.0 : 0.0;
    decode_normal_map(surface, f.layer, texel, f.attributes.frame);
    decode_specular_map(surface, f.layer, texel);
    float share = flatness(f.triangle, f.range);
    if (share > 0.0) {
        flatten(surface, f.triangle, f.layer, f.attributes.tint.rgb, f.attributes.frame[2], share);
    }
    fade_if_stale(surface, f.triangle);
    return surface;
}

// The range by which baked block light fades in. A far tier has no lamps, so there it is whole.
float bake_range(Fragment f) {
    return tier_of(f.triangle) > 0 ? FAR_NODES : f.range;
}

// What the layers behind a blended fragment have left at its pixel, without the haze that lies
// in front of the fragment too.
vec3 radiance_behind(Fragment f, int condition) {
    vec3 seen = radiance[radiance_index(f.pixel, condition)].rgb;
    float haze = haze_share(f.range);
    if (haze > 0.0) {
        seen -= haze_colour(f.to_eye, shot.conditions[condition]) * haze;
        seen = max(seen * reciprocal(1.0 - haze), 0.0);
    }
    return seen;
}

float range_behind(Fragment f) {
    return radiance[radiance_index(f.pixel, 0)].w;
}

// Only a blended triangle heeds `alpha`.
void store_radiance(Fragment f, int condition, vec3 colour, float alpha) {
    if (has_flag(f.triangle.flags, TRIANGLE_BLENDED)) {
        colour = blend(radiance_behind(f, condition), colour, alpha);
    }
    colour = blend(colour, haze_colour(f.to_eye, shot.conditions[condition]), haze_share(f.range));
    colour = blend(colour, tier_colour(f.triangle, f.hit.face_normal), shot.settings.debug_tiers);
    radiance[radiance_index(f.pixel, condition)] = vec4(colour, f.range);
}
