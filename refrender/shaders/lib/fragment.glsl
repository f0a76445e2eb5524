// What every material knows of a pixel before it looks at the material.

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
        Corner corner = corner_of(triangle.corners[i]);
        normal += corner.normal * weights[i];
        tangent += corner.tangent * weights[i];
        tint += corner.tint * weights[i];
    }
    normal = safe_normalize(normal);
    vec3 right = safe_normalize(tangent.xyz - normal * dot(normal, tangent.xyz));
    vec3 up = cross(normal, right) * (tangent.w < 0.0 ? -1.0 : 1.0);
    // From behind, a double-sided face has the same bumps standing out of its other side.
    bool from_behind = dot(hit.face_normal, triangle.plane.xyz) < 0.0;
    return Attributes(mat3(right, up, from_behind ? -normal : normal), tint);
}

struct Fragment {
    Pixel pixel;
    Ray ray;
    Triangle triangle;
    Hit hit;
    vec3 to_eye;
    float range;  // nodes from the eye
    vec3 weights; // of the triangle's corners
    Attributes attributes;
    Layer layer;
    Footprint footprint;
    uvec2 shadow_mask;  // a bit a caster, set where its light is blocked
    float range_behind; // of what lies behind a blended fragment
    float
        path_in_front; // nodes from the last face, for a traced ray that has left the camera's line
};

Fragment fragment_along(Pixel pixel, Ray ray) {
    Fragment f;
    f.pixel = pixel;
    f.ray = ray;
    f.triangle = load_triangle(pixel.triangle);
    f.hit = hit_triangle(f.triangle, ray);
    f.to_eye = -normalize(ray.direction);
    f.range = f.hit.depth * length(ray.direction);
    f.weights = corner_weights(pixel.triangle, f.hit.position);
    f.attributes = attributes_at(f.triangle, f.hit, f.weights);
    f.layer = load_layer(f.triangle.flags);
    f.footprint = footprint_of(f.layer, f.hit);
    f.shadow_mask = uvec2(0u);
    f.range_behind = FAR_NODES;
    f.path_in_front = 0.0;
    return f;
}

// Matt and white.
Surface plain_surface(Fragment f) {
    Surface surface;
    surface.position = f.hit.position;
    surface.to_eye = f.to_eye;
    surface.face_normal = f.hit.face_normal;
    surface.normal = f.attributes.frame[2];
    surface.albedo = vec3(1.0);
    surface.roughness = BARE_ROUGHNESS;
    surface.metal = 0.0;
    surface.specular = BARE_SPECULAR;
    surface.metal_f0 = vec3(METAL_AS_ALBEDO);
    surface.emission = surface.backlight = surface.transmittance = vec3(0.0);
    surface.porosity = BARE_POROSITY;
    surface.occlusion = 1.0;
    surface.crown_shade = surface.rim = surface.mirror = 0.0;
    surface.alpha = 1.0;
    surface.height = -1.0;
    surface.relief = Relief(Mip(0, ivec2(0)), 0.0, 0.0, vec2(0.0), 0.0);
    surface.is_lit = true;
    surface.shadows_itself = surface.takes_rain = false;
    surface.has_even_fill = surface.ignores_node_light = false;
    return surface;
}

// Settles what a material left open.
void finish_surface(inout Surface surface) {
    surface.metal_f0 = surface.metal_f0.r == METAL_AS_ALBEDO ? surface.albedo : surface.metal_f0;
    // A clamp would hide these two's NaN from the gate.
    float clamped = surface.roughness + surface.specular;
    surface.emission.r = isnan(clamped) ? clamped : surface.emission.r;
    surface.roughness = clamp(surface.roughness, LEAST_ROUGHNESS, 1.0);
}

// Every LabPBR channel of a texel, decoded.
Surface decode_surface(Fragment f, Texel texel) {
    Surface surface = plain_surface(f);
    surface.albedo = texel.albedo.rgb * f.attributes.tint.rgb;
    surface.rim = has_flag(f.layer.flags, LAYER_IS_CLOTH) ? 1.0 : 0.0;
    decode_normal_map(surface, f.layer, texel, f.attributes.frame);
    decode_specular_map(surface, f.layer, texel);
    float share = flatness(f.triangle, f.range);
    if (shot_has(FEATURE_EXTRAS) && share > 0.0) {
        flatten(surface, f.triangle, f.layer, f.attributes.tint.rgb, f.attributes.frame[2], share);
    }
    if (shot_has(FEATURE_EXTRAS)) {
        shade_if_crown(surface, f.triangle, f.layer, f.attributes.tint);
        fade_if_stale(surface, f.triangle);
    }
    return surface;
}
