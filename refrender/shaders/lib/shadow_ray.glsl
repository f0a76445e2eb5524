// Traces a ray from a pixel to each light that casts shadows, through scene/bvh.h.

// Nodes in depth-first order, then the corners of the triangles.
layout(binding = BINDING_BVH) uniform usamplerBuffer bvh_records;

const float RAY_OFFSET_NODES = 1.0 / 512.0;

struct ShadowRay {
    vec3 origin;
    vec3 direction;
    vec3 per_direction;
    vec3 across; // with `over`, the axes of the plane that the ray crosses squarely
    vec3 over;
    float reach;
    uint ignored_flags;
};

ShadowRay make_ray(vec3 origin, vec3 direction, float reach, uint ignored_flags) {
    vec3 other = abs(direction.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
    vec3 across = cross(other, direction);
    vec3 per_direction = 1.0 / mix(direction, vec3(TINY), lessThan(abs(direction), vec3(TINY)));
    return ShadowRay(origin, direction, per_direction, across, cross(direction, across), reach,
                     ignored_flags);
}

bool crosses_box(ShadowRay ray, vec3 low, vec3 high) {
    vec3 to_low = (low - ray.origin) * ray.per_direction;
    vec3 to_high = (high - ray.origin) * ray.per_direction;
    vec3 enters = min(to_low, to_high);
    vec3 leaves = max(to_low, to_high);
    return max(max(enters.x, enters.y), max(enters.z, 0.0)) <=
           min(min(leaves.x, leaves.y), min(leaves.z, ray.reach));
}

// The address of the next triangle whose box the ray crosses, or 0 once there is none.
int next_leaf(ShadowRay ray, int waiting, inout int node) {
    int leaf = waiting;
    while (leaf == 0 && node < shot.tree_node_count) {
        int address = node * TREE_NODE_TEXELS;
        uvec4 low = texelFetch(bvh_records, address);
        uvec4 high = texelFetch(bvh_records, address + 1);
        bool crosses = crosses_box(ray, uintBitsToFloat(low.xyz), uintBitsToFloat(high.xyz));
        leaf = crosses ? int(high.w) : 0;
        node = crosses ? node + 1 : int(low.w);
    }
    return leaf;
}

vec3 seen_along(ShadowRay ray, uvec4 corner) {
    vec3 offset = uintBitsToFloat(corner.xyz) - ray.origin;
    return vec3(dot(offset, ray.across), dot(offset, ray.over), dot(offset, ray.direction));
}

// Whether a ray has met a triangle that only its own material can say stops light.
bool has_met_cutter;

// The triangle that the ray meets at `leaf`, if any. Two triangles get exactly opposite values on
// the edge that they share, and zero counts as inside, so no ray slips between them.
uint crossed_triangle(ShadowRay ray, int leaf, out float range) {
    uvec4 first = texelFetch(bvh_records, leaf);
    uvec4 second = texelFetch(bvh_records, leaf + 1);
    vec3 a = seen_along(ray, first);
    vec3 b = seen_along(ray, second);
    vec3 c = seen_along(ray, texelFetch(bvh_records, leaf + 2));
    vec3 edges = vec3(b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x);
    range = dot(edges, vec3(a.z, b.z, c.z)) / (edges.x + edges.y + edges.z);
    bool inside =
        min(edges.x, min(edges.y, edges.z)) >= 0.0 || max(edges.x, max(edges.y, edges.z)) <= 0.0;
    bool meets = leaf != 0 && (second.w & ray.ignored_flags) == 0u && inside && range > 0.0 &&
                 range < ray.reach;
    uint owner = second.w & TRIANGLE_LAYER_MASK;
    has_met_cutter = has_met_cutter || (meets && owner != 0u);
    return meets && owner == uint(pass.material) ? first.w : NO_TRIANGLE;
}

// How far a ray has come through the tree.
struct Walk {
    int node;
    int waiting; // the address of the second triangle of a leaf, or 0
};

bool goes_on(Walk walk) {
    return walk.waiting != 0 || walk.node < shot.tree_node_count;
}

uint next_triangle(ShadowRay ray, inout Walk walk, out float range) {
    uint id = NO_TRIANGLE;
    range = 0.0;
    while (id == NO_TRIANGLE && goes_on(walk)) {
        int leaf = next_leaf(ray, walk.waiting, walk.node);
        id = crossed_triangle(ray, leaf, range);
        bool has_second = leaf != 0 && texelFetch(bvh_records, leaf + 2).w != 0u;
        walk.waiting = has_second ? leaf + TREE_TRIANGLE_TEXELS : 0;
    }
    return id;
}

// A shadow ray has no footprint, so a cut-out is read at its finest mip. A far crown is a hull that
// stands for many leaves, so it stops every ray that enters it.
bool is_solid_at(uint id, vec3 position, vec3 direction) {
    Triangle triangle = load_triangle(id);
    if (tier_of(triangle) > 0) {
        return dot(triangle.plane.xyz, direction) < 0.0;
    }
    Layer layer = load_layer(triangle.flags);
    vec2 uv = uv_at(triangle, position);
    uvec4 texel =
        nearest_texel(load_mip(layer, 0), uv + detail_shift(triangle, layer, position, uv));
    return !has_flag(triangle.flags, TRIANGLE_CUT_OUT) || alpha_of(texel) >= CUT_OUT_ALPHA;
}

// The pass defines it.
bool stops_light(uint id, vec3 position, vec3 direction);

bool is_blocked(ShadowRay ray) {
    Walk walk = Walk(0, 0);
    bool blocked = false;
    while (!blocked && goes_on(walk)) {
        float range;
        uint id = next_triangle(ray, walk, range);
        blocked =
            id != NO_TRIANGLE && stops_light(id, ray.origin + range * ray.direction, ray.direction);
    }
    return blocked;
}

bool is_shadowed(Hit hit, bool scatters, Caster caster) {
    bool is_lamp = caster.reach > 0.0;
    vec3 to_light = is_lamp ? caster.target - hit.position : caster.target;
    bool from_behind = dot(hit.face_normal, to_light) <= 0.0;
    if ((from_behind && !scatters) ||
        (is_lamp && dot(to_light, to_light) >= caster.reach * caster.reach)) {
        return true;
    }
    vec3 offset = hit.face_normal * (from_behind ? -RAY_OFFSET_NODES : RAY_OFFSET_NODES);
    vec3 path = is_lamp ? to_light - offset : to_light;
    float reach = is_lamp ? length(path) : FAR_NODES;
    uint ignored = TRIANGLE_CASTS_NO_SHADOW | (is_lamp ? TRIANGLE_HOLDS_LAMP : 0u);
    return is_blocked(make_ray(hit.position + offset, safe_normalize(path), reach, ignored));
}

// A bit for each caster whose light is blocked.
uvec2 trace_shadows(Pixel pixel) {
    Triangle triangle = load_triangle(pixel.triangle);
    Hit hit = hit_triangle(triangle, pixel_ray(pixel.at));
    bool scatters = has_flag(triangle.flags, TRIANGLE_SCATTERS) && tier_of(triangle) == 0;
    uvec2 mask = uvec2(0u);
    for (int i = 0; i < shot.caster_count && !pixel.is_helper; i++) {
        bool shadowed = is_shadowed(hit, scatters, shot.casters[i]);
        uint bit = uint(shadowed) << (i & 31);
        mask |= i < 32 ? uvec2(bit, 0u) : uvec2(0u, bit);
    }
    return mask;
}

// For each lane, its mask, the range of what was shaded at its pixel before, and has_met_cutter.
layout(binding = BINDING_SHADOWS_OUT, std430) buffer ShadowBlock {
    uvec4 traced_shadows[];
};
