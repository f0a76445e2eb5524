// Runs fragment() in view space, and fills a surface from what it leaves.

const float PREPASS_SHADOW_ALPHA = 0.1;

vec3 unmapped_normal;
float true_w_over_own = 1.0;

// The corners' weights, as they would be under the shader's own w.
vec3 weights_of(Fragment f) {
#ifdef PROJECTS_ITSELF
    next_varyings = f.triangle.corners * pass.varying_texels;
    varying_weights = f.weights;
    for (int i = 0; i < 3; i++) {
        varying_weights[i] *= uintBitsToFloat(texelFetch(varying_records, next_varyings[i]).x);
    }
    true_w_over_own = dot(varying_weights, vec3(1.0));
    varying_weights /= true_w_over_own;
    carry_varyings();
#endif
    return varying_weights;
}

// Godot neither decodes a vertex's colour nor normalises its frame.
void add_corner(int corner, float weight) {
    int record = int(texelFetch(vertex_records, corner >> 2)[corner & 3]);
    uvec4 normal_and_colour = texelFetch(vertex_records, record);
    vec4 tangent = uintBitsToFloat(texelFetch(vertex_records, record + 1));
    vec3 normal = uintBitsToFloat(normal_and_colour.xyz);
    gd_NORMAL += normal * weight;
    gd_TANGENT += tangent.xyz * weight;
    gd_BINORMAL += cross(normal, tangent.xyz) * (tangent.w * weight);
    gd_COLOR += bytes_of(normal_and_colour.w) * (PER_BYTE * weight);
}

void start_attributes(Fragment f) {
    vec3 weights = weights_of(f);
    gd_NORMAL = gd_TANGENT = gd_BINORMAL = vec3(0.0);
    gd_COLOR = vec4(0.0);
    add_corner(f.triangle.corners.x, weights.x);
    add_corner(f.triangle.corners.y, weights.y);
    add_corner(f.triangle.corners.z, weights.z);
    gd_VERTEX = to_view(f.hit.position - shot.camera.eye);
    gd_UV = f.hit.uv;
    gd_UV2 = find_placement(f.triangle.corners.x);
#ifdef PROJECTS_ITSELF
    gd_VERTEX = carried_vertex;
#endif
#ifdef CARRIES_UV
    gd_UV = carried_uv;
#endif
#ifdef MOVES_UV2
    gd_UV2 = carried_uv2;
#endif
#ifdef MOVES_COLOR
    gd_COLOR = carried_color;
#endif
#ifdef CARRIES_BINORMAL
    gd_BINORMAL = carried_binormal;
#endif
    gd_FRONT_FACING = gl_FrontFacing;
    gd_NORMAL = to_view(gd_FRONT_FACING ? gd_NORMAL : -gd_NORMAL);
    gd_TANGENT = to_view(gd_TANGENT);
    gd_BINORMAL = to_view(gd_BINORMAL);
}

void start_inputs(Fragment f) {
    fed_layer = int(f.triangle.flags & TRIANGLE_LAYER_MASK);
    fed_light =
        PER_BYTE *
        bytes_of(
            texelFetch(vertex_light, f.triangle.corners.x + fed_condition.first_vertex_light).x);
    start_attributes(f);
    vec2 clip = (shot.projection * vec4(0.0, 0.0, -f.hit.depth, 1.0)).zw;
    gd_FRAGCOORD = vec4(gl_FragCoord.xy, clip.x / clip.y, true_w_over_own / clip.y);
    gd_SCREEN_UV = gd_FRAGCOORD.xy / gd_VIEWPORT_SIZE;
#ifdef IN_TRACE_PASS
    gd_VIEW = to_view(f.to_eye);
#else
    gd_VIEW = -normalize(gd_VERTEX);
#endif
}

// A shadow's ray may meet many faces, so nothing is left from the last.
void start_outputs() {
    gd_LIGHT_VERTEX = gd_VERTEX;
    gd_DEPTH = gd_FRAGCOORD.z;
    gd_ALBEDO = vec3(1.0);
    gd_NORMAL_MAP = gd_BENT_NORMAL_MAP = vec3(0.5);
    gd_EMISSION = gd_BACKLIGHT = vec3(0.0);
    gd_FOG = gd_RADIANCE = gd_IRRADIANCE = vec4(0.0);
    gd_ALPHA = gd_ROUGHNESS = gd_AO = gd_NORMAL_MAP_DEPTH = gd_PREMUL_ALPHA_FACTOR = 1.0;
    gd_ALPHA_SCISSOR_THRESHOLD = gd_ALPHA_HASH_SCALE = 1.0;
    gd_METALLIC = gd_AO_LIGHT_AFFECT = gd_RIM = gd_RIM_TINT = gd_ANISOTROPY = 0.0;
    gd_CLEARCOAT = gd_CLEARCOAT_ROUGHNESS = 0.0;
    gd_SPECULAR = 0.5;
    gd_ANISOTROPY_FLOW = vec2(1.0, 0.0);
}

// Wyman and McGuire, "Hashed Alpha Testing" (2017), with their hash.
float hash_of_pair(vec2 p) {
    return fract(1e4 * sin(17.0 * p.x + 0.1 * p.y) * (0.1 + abs(sin(13.0 * p.y + p.x))));
}

float hash_of_cell(vec3 position, float level) {
    vec3 cell = floor(position * exp2(level));
    return hash_of_pair(vec2(hash_of_pair(cell.xy), cell.z));
}

// A mix of two even hashes is not even, so it goes through its own distribution function.
float hashed_threshold(vec3 position, float pixel_size) {
    float level = -log2(gd_ALPHA_HASH_SCALE * pixel_size);
    float x = mix(hash_of_cell(position, floor(level)), hash_of_cell(position, ceil(level)),
                  fract(level));
    float a = min(fract(level), 1.0 - fract(level));
    float tail = min(x, 1.0 - x);
    float in_tail = tail * tail / (2.0 * a * (1.0 - a));
    float evened = tail >= a ? (x - 0.5 * a) / (1.0 - a) : x < 0.5 ? in_tail : 1.0 - in_tail;
    return clamp(evened, 1e-5, 1.0);
}

// A ray has no neighbours, so there the hash is as fine as a pixel at that depth.
float pixel_size_at(vec3 position) {
#ifdef IN_SHADOW_PASS
    return length(shot.camera.origin_per_x + length(gd_VERTEX) * shot.camera.direction_per_x);
#else
    return max(length(dFdx(position)), length(dFdy(position)));
#endif
}

void test_alpha() {
#if defined(USES_ALPHA_SCISSOR_THRESHOLD) && !defined(MODE_shadow_to_opacity)
    if (gd_ALPHA < gd_ALPHA_SCISSOR_THRESHOLD) {
        discard;
    }
#endif
#ifdef USES_ALPHA_HASH_SCALE
    vec3 local = (shot.camera.eye + from_view(gd_LIGHT_VERTEX) - model_origin()) * model_axes();
    if (gd_ALPHA < hashed_threshold(local, pixel_size_at(local))) {
        discard;
    }
#endif
#if defined(USES_ALPHA_SCISSOR_THRESHOLD) || defined(USES_ALPHA_HASH_SCALE)
    gd_ALPHA = 1.0;
#endif
    // What is wholly clear need not take one of a pixel's few blended layers.
#if defined(MODE_depth_prepass_alpha) && defined(IS_BLENDED)
#if defined(MODE_blend_mul) || defined(MODE_blend_premul_alpha)
    bool is_clear = false;
#else
    bool is_clear = gd_ALPHA == 0.0;
#endif
    if (gd_IN_SHADOW_PASS ? gd_ALPHA < PREPASS_SHADOW_ALPHA : is_clear) {
        discard;
    }
#endif
}

void finish_frame() {
    unmapped_normal = safe_normalize(gd_NORMAL);
#if defined(USES_NORMAL_MAP) || defined(USES_NORMAL_MAP_DEPTH)
    vec2 tilt = gd_NORMAL_MAP.xy * 2.0 - 1.0;
    vec3 mapped = mat3(gd_TANGENT, gd_BINORMAL, gd_NORMAL) *
                  vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0)));
    gd_NORMAL = safe_normalize(mix(gd_NORMAL, mapped, gd_NORMAL_MAP_DEPTH));
#else
    gd_NORMAL = unmapped_normal;
#endif
#if defined(USES_ANISOTROPY) || defined(USES_ANISOTROPY_FLOW)
#define IS_ANISOTROPIC
    mat2x3 across = mat2x3(safe_normalize(gd_TANGENT), safe_normalize(gd_BINORMAL));
    vec2 flow = gd_ANISOTROPY > 0.01 ? gd_ANISOTROPY_FLOW : vec2(1.0, 0.0);
    gd_TANGENT = safe_normalize(across * flow);
    gd_BINORMAL = safe_normalize(across * vec2(-flow.y, flow.x));
#endif
#ifdef USES_LIGHT_VERTEX
    gd_VIEW = -normalize(gd_LIGHT_VERTEX);
#endif
}

void prepare_for_tracing(inout Surface surface);

void material(Fragment f, inout Surface surface) {
    start_inputs(f);
    start_outputs();
#ifdef HAS_fragment
    own_fragment();
#endif
    test_alpha();
    finish_frame();
#ifdef USES_DEPTH
    vec2 at_depth = (shot.inverse_projection * vec4(0.0, 0.0, saturate(gd_DEPTH), 1.0)).zw;
    written_depth = -at_depth.x / at_depth.y;
#endif
    surface.to_eye = from_view(gd_VIEW);
    surface.normal = from_view(gd_NORMAL);
    surface.albedo = gd_ALBEDO;
    surface.roughness = gd_ROUGHNESS;
    surface.metal = gd_METALLIC;
    surface.specular = gd_SPECULAR;
    surface.emission = gd_EMISSION;
    surface.occlusion = gd_AO;
    surface.alpha = gd_ALPHA;
    surface.ignores_node_light = true;
#ifdef IN_TRACE_PASS
    prepare_for_tracing(surface);
#endif
}
