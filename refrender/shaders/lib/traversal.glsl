// Finds the next face that stops a traced ray.
#include "bvh_ray.glsl"
#include "ray.glsl"

// Each triangle's traits, and then the grid if there is one.
layout(binding = BINDING_GRID) uniform usamplerBuffer grid_words;

// Of faces in one place, the higher rank comes first. So a ray leaves one cell before it enters the
// next, and of two that face one way the later is in front, which is how an overlay shows.
struct Meeting {
    uint rank; // its triangle and perhaps RAY_MET_BACK, or NO_TRIANGLE
    float range;
};

uint triangle_of(Meeting met) {
    return met.rank & ~RAY_MET_BACK;
}

uint traits_of(uint triangle) {
    return texelFetch(grid_words, int(triangle)).x;
}

// Faces that lie in one plane get the very same range, which their corners would not give them.
Meeting meet_plane(TracedRay ray, uint triangle) {
    vec4 plane = triangle_field(triangle, 0);
    float approach = dot(plane.xyz, ray.direction);
    return Meeting(approach < 0.0 ? triangle : triangle | RAY_MET_BACK,
                   -evaluate(plane, ray.origin) / approach);
}

bool comes_before(Meeting a, Meeting b) {
    return any(bvec2(a.range < b.range, all(bvec2(a.range == b.range, a.rank > b.rank))));
}

// Whether it lies beyond the face that the ray has last passed through.
bool is_ahead(TracedRay ray, Meeting met) {
    uint last = ray.triangle | ray.state & RAY_MET_BACK;
    return met.range > ray.start + (met.rank < last ? -TIE_NODES : TIE_NODES);
}

// The camera sees the sides that the raster pass does. To every other ray, a face has two.
bool stops(TracedRay ray, Meeting met) {
    Triangle triangle = load_triangle(triangle_of(met));
    vec3 position = ray.origin + met.range * ray.direction;
    bool is_front = !has_flag(met.rank, RAY_MET_BACK);
    bool is_straight = has_flag(ray.state, RAY_IS_STRAIGHT);
    bool is_hidden = is_straight && !has_flag(traits_of(triangle_of(met)),
                                              is_front ? TRAIT_SHOWS_FRONT : TRAIT_SHOWS_BACK);
    bool is_shadowless = (triangle.flags & (TRIANGLE_CASTS_NO_SHADOW | TRIANGLE_BLENDED)) ==
                         TRIANGLE_CASTS_NO_SHADOW;
    bool is_ignored =
        (is_shadowless && !has_flag(ray.state, RAY_IS_SHARP)) ||
        (has_flag(ray.state, RAY_SEEKS_LAMP) && has_flag(triangle.flags, TRIANGLE_HOLDS_LAMP));
    float least_alpha = CUT_OUT_ALPHA * (is_straight ? 1.0 - flatness(triangle, met.range) : 1.0);
    bool is_solid = !has_flag(triangle.flags, TRIANGLE_HAS_HOLES) ||
                    finest_alpha(triangle, position) >= least_alpha;
    bool is_hull = tier_of(triangle) > 0 && !is_straight && !is_natural();
    return !is_hidden && !is_ignored && (is_hull ? is_front : is_solid);
}

#include "grid_ray.glsl"

Meeting first_in_tree(TracedRay ray, bool is_wanted) {
    BvhRay through = make_ray(ray.origin, ray.direction, ray.reach, 0u);
    Walk walk = Walk(is_wanted ? 0 : shot.tree.node_count, 0);
    Meeting first = Meeting(NO_TRIANGLE, ray.reach);
    while (goes_on(walk)) {
        float unused;
        uint triangle = next_triangle(through, walk, unused);
        Meeting met = meet_plane(ray, triangle != NO_TRIANGLE ? triangle : 0u);
        if (triangle != NO_TRIANGLE && is_ahead(ray, met) && comes_before(met, first) &&
            stops(ray, met)) {
            first = met;
            through.reach = met.range + TIE_NODES;
        }
    }
    return first;
}

// The ray goes on from the face that it has met last.
TracedRay traced_on(TracedRay ray, bool is_wanted) {
    ray.start = ray.range;
    Meeting met =
        shot_has(FEATURE_GRID) ? first_in_grid(ray, is_wanted) : first_in_tree(ray, is_wanted);
    bool has_missed = met.rank == NO_TRIANGLE;
    ray.triangle = has_missed ? NO_TRIANGLE : triangle_of(met);
    ray.state = ray.state & ~RAY_MET_BACK | met.rank & RAY_MET_BACK;
    ray.range = has_missed ? FAR_NODES : met.range;
    return ray;
}

// Queues a traced ray for what it has met, or returns the light that it has found.
vec3 settle(int kind, uint path, TracedRay ray, bool is_wanted) {
    bool is_link = kind != RAY_OF_PATH;
    bool has_missed = ray.triangle == NO_TRIANGLE;
    uint traits = traits_of(has_missed ? 0u : ray.triangle);
    bool waits = has_missed
                     ? has_flag(ray.state, RAY_SEES_DOME)
                     : !is_link || has_flag(traits, TRAIT_MAY_PASS) || ray.triangle == ray.target;
    queue_ray(kind, path, ray,
              has_missed ? uint(pass.wave.sky_queue) : traits & TRAIT_MATERIAL_MASK,
              is_wanted && waits);
    vec3 found = is_link ? vec3(ray.target == NO_TRIANGLE)
                         : sky_light_from(ray.direction, shot.conditions[0]) * ray.sky_share;
    return is_wanted && has_missed && !waits ? ray.weight * found : vec3(0.0);
}
