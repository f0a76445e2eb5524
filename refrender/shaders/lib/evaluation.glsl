// Runs the material at a fragment.

layout(binding = BINDING_VARYINGS) uniform usamplerBuffer varying_records;

ivec3 next_varyings; // the texel of each corner
vec3 varying_weights;

// That of the triangle's first corner.
uvec4 carry_flat(uvec4 unused) {
    next_varyings++;
    return texelFetch(varying_records, next_varyings.x - 1);
}

vec4 carry_flat(vec4 unused) {
    return uintBitsToFloat(carry_flat(uvec4(0u)));
}

vec4 carry_smooth(vec4 unused) {
    vec4 second = uintBitsToFloat(texelFetch(varying_records, next_varyings.y));
    vec4 third = uintBitsToFloat(texelFetch(varying_records, next_varyings.z));
    vec4 first = carry_flat(unused);
    return first + (second - first) * varying_weights.y + (third - first) * varying_weights.z;
}

vec4 fragment_coordinates;
bool is_front_facing;
float written_depth; // in nodes; 0 leaves the fragment where it is
#define gl_FragCoord fragment_coordinates
#define gl_FrontFacing is_front_facing

// The depth in gl_FragCoord.z is reversed: 1 at the near plane, and 0 far away.
Surface evaluate_material(Fragment f) {
    float per_depth = 1.0 / f.hit.depth;
    fragment_coordinates = vec4(vec2(f.pixel.at) + 0.5, NEAR_NODES * per_depth, per_depth);
    is_front_facing = dot(f.hit.face_normal, f.triangle.plane.xyz) > 0.0;
    next_varyings = f.triangle.corners * pass.varying_texels;
    varying_weights = f.weights;
    carry_varyings();
    Surface surface = plain_surface(f);
    default_material(f, surface);
    finish_surface(surface);
    return surface;
}

layout(binding = BINDING_SHADOWS) uniform usamplerBuffer shadow_records;

// For the passes that follow the shadows'.
Fragment shadowed_fragment() {
    Pixel pixel = listed_pixel();
    Fragment f = fragment_along(pixel, pixel_ray(pixel.at));
    uvec4 traced = texelFetch(shadow_records, int(skink_lane()));
    f.shadow_mask = traced.xy;
    f.range_behind = uintBitsToFloat(traced.z);
    return f;
}
