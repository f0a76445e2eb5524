// Walks a ray through scene/bvh.h.

// Nodes in depth-first order, then the corners of the triangles.
layout(binding = BINDING_BVH) uniform usamplerBuffer bvh_records;

const float RAY_OFFSET_NODES = 1.0 / 512.0;

struct BvhRay {
    vec3 origin;
    vec3 direction;
    vec3 per_step;    // its range for each step of the tree's along an axis
    uvec3 near_shift; // of the side that it meets first, in a span
    vec3 from_near;   // these two: its origin in steps, for the two sides of a padded box
    vec3 from_far;
    vec3 across; // with `over`, the axes of the plane that the ray crosses squarely
    vec3 over;
    float reach;
    uint ignored_flags;
};

BvhRay make_ray(vec3 origin, vec3 direction, float reach, uint ignored_flags) {
    vec3 other = abs(direction.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0);
    vec3 across = cross(other, direction);
    vec3 per_direction = 1.0 / mix(direction, vec3(TINY), lessThan(abs(direction), vec3(TINY)));
    vec3 in_steps = (origin - shot.tree.corner) * shot.tree.steps_a_node;
    bvec3 falls = lessThan(per_direction, vec3(0.0));
    vec3 padding = mix(vec3(shot.tree.padding), vec3(-shot.tree.padding), falls);
    return BvhRay(origin, direction, per_direction / shot.tree.steps_a_node, uvec3(falls) * 16u,
                  in_steps + padding, in_steps - padding, across, cross(direction, across), reach,
                  ignored_flags);
}

// Quicker than min() and max(), which have NaN to see to.
float least_of(vec3 v) {
    float lesser = v.x < v.y ? v.x : v.y;
    return v.z < lesser ? v.z : lesser;
}

float greatest_of(vec3 v) {
    float greater = v.x > v.y ? v.x : v.y;
    return v.z > greater ? v.z : greater;
}

bool crosses_box(BvhRay ray, uvec3 spans) {
    vec3 near = vec3(ivec3(spans >> ray.near_shift & 0xFFFFu));
    vec3 far = vec3(ivec3(spans >> (ray.near_shift ^ 16u) & 0xFFFFu));
    float enters = greatest_of((near - ray.from_near) * ray.per_step);
    float leaves = least_of((far - ray.from_far) * ray.per_step);
    return all(bvec3(enters <= leaves, enters <= ray.reach, leaves >= 0.0));
}

// The address of the next triangle whose box the ray crosses, or 0 once there is none.
int next_leaf(BvhRay ray, int waiting, inout int node) {
    int leaf = waiting;
    while (leaf == 0 && node < shot.tree.node_count) {
        uvec4 record = texelFetch(bvh_records, node);
        bool crosses = crosses_box(ray, record.xyz);
        bool is_leaf = record.w >= TREE_LEAF;
        leaf = all(bvec2(crosses, is_leaf)) ? int(record.w - TREE_LEAF) : 0;
        node = any(bvec2(crosses, is_leaf)) ? node + 1 : int(record.w);
    }
    return leaf;
}

vec3 seen_along(BvhRay ray, uvec4 corner) {
    vec3 offset = uintBitsToFloat(corner.xyz) - ray.origin;
    return vec3(dot(offset, ray.across), dot(offset, ray.over), dot(offset, ray.direction));
}

// Whether a ray has met a triangle that only its own material can say stops light.
bool has_met_cutter;

// The triangle that the ray meets at `leaf`, if any. Two triangles get exactly opposite values on
// the edge that they share, and zero counts as inside, so no ray slips between them.
uint crossed_triangle(BvhRay ray, int leaf, out float range) {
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
    return walk.waiting != 0 || walk.node < shot.tree.node_count;
}

uint next_triangle(BvhRay ray, inout Walk walk, out float range) {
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

// A ray has no footprint, so a cut-out is read at its finest mip.
float finest_alpha(Triangle triangle, vec3 position) {
    Layer layer = load_layer(triangle.flags);
    vec2 uv = uv_at(triangle, position);
    uv += shot_has(FEATURE_SHIFTED_HOLES) ? detail_shift(triangle, layer, position, uv) : vec2(0.0);
    return alpha_of(nearest_texel(load_mip(layer, 0), uv));
}
