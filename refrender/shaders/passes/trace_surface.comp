// Runs a material on the rays that have met it, and traces the rays that leave.
#define IN_TRACE_PASS
#include "material.glsl"

#include "evaluation.glsl"
#include "lighting.glsl"
#include "sky.glsl"
#include "traversal.glsl"

#include "scattering.glsl"

// In the sun's light, where Luanti's own says that there is none.
const float UNLIKELY_SUN_TRUST = 0.1;

// A helper's ray lies a pixel's width to the side, so that derivatives are as in the raster pass.
vec3 helper_offset(TracedRay ray, float depth) {
    Camera camera = shot.camera;
    vec2 corner = corner_in_quad();
    vec3 per_x = camera.origin_per_x + depth * camera.direction_per_x;
    vec3 per_y = camera.origin_per_y + depth * camera.direction_per_y;
    return has_flag(ray.state, RAY_IS_STRAIGHT)
               ? corner.x * per_x + corner.y * per_y
               : basis_about(ray.direction) * vec3(corner * length(per_x), 0.0);
}

// The samples of a pixel filter its textures, so each is read at its finest mip.
Fragment traced_fragment(TracedRay ray, uint path) {
    vec3 position = ray.origin + ray.range * ray.direction;
    vec3 from_eye = position - shot.camera.eye;
    bool is_straight = has_flag(ray.state, RAY_IS_STRAIGHT);
    float range = is_straight ? ray.range : length(from_eye);
    float depth = max(is_straight ? dot(from_eye, shot.camera.forward) : range, NEAR_NODES);
    Fragment f =
        fragment_along(Pixel(pixel_of_path(path), 0, ray.triangle, gl_HelperInvocation),
                       Ray(position - ray.direction + helper_offset(ray, depth), ray.direction));
    f.range = range;
    f.hit.depth = depth;
    f.hit.uv_per_x = f.hit.uv_per_y = vec2(0.0);
    f.footprint = footprint_of(f.layer, f.hit);
    f.path_in_front = is_straight ? 0.0 : ray.range - ray.start;
    // Only an image shows what a march finds.
    f.layer.depth = has_flag(ray.state, RAY_IS_SHARP) ? f.layer.depth : 0.0;
    if (shot_has(FEATURE_SEES_BEHIND)) {
        bool looks = has_flag(f.triangle.flags, TRIANGLE_BLENDED);
        ray.reach = FAR_NODES;
        f.range_behind = range + traced_on(ray, looks).range - ray.range;
    }
    return f;
}

// What haze there is between this face and the last, on the way from the camera.
vec3 gather_haze(Fragment f, inout TracedRay ray) {
    float clear = (1.0 - haze_share(ray.range)) / (1.0 - haze_share(ray.start));
    clear = shot_has(FEATURE_EXTRAS) && has_flag(ray.state, RAY_IS_STRAIGHT) ? clear : 1.0;
    vec3 haze = ray.weight * haze_colour(f.to_eye, shot.conditions[0]) * (1.0 - clear);
    ray.weight *= clear;
    return haze;
}

// A lamp stands for the light of the faces that hold it, so those glow only in an image.
float counted_glow(Fragment f, TracedRay ray) {
    bool has_lamp =
        pass.wave.lamps_stand_in != 0 && has_flag(f.triangle.flags, TRIANGLE_HOLDS_LAMP);
    if (!shades_paths()) {
        return float(ray.triangle == ray.target);
    }
    return has_lamp ? float(has_flag(ray.state, RAY_IS_SHARP)) : glow_share(ray);
}

// A rough bounce roughens all that follows it, or a glint of the sun would come out as rare, huge
// samples. Kaplanyan and Dachsbacher, "Path Space Regularization" (2013).
PathVertex path_vertex(Fragment f, Surface surface, NodeLight light, TracedRay ray,
                       float presence) {
    bool is_sharp = has_flag(ray.state, RAY_IS_SHARP);
    surface.roughness = is_sharp ? surface.roughness : max(surface.roughness, SHARP_ROUGHNESS);
    bool scatters = surface.is_lit && float(bounces_of(ray.state)) <= shot.settings.bounces;
    bool is_two_sided =
        has_flag(f.triangle.flags, TRIANGLE_SCATTERS) || strongest(surface.backlight) > 0.0;
    Condition condition = shot.conditions[0];
    bool has_sun = strongest(condition.sun_light) > 0.0 &&
                   (is_two_sided || dot(surface.face_normal, condition.to_sun) > 0.0);
    // The link that the sun has no use for goes to the sky, where Luanti's light says there is one.
    bool samples_sky = !has_sun && surface.roughness >= SHARP_ROUGHNESS && light.sky > light.block;
    return PathVertex(surface, response_of(surface), bsdf_of(surface),
                      scatters ? ray.weight * presence : vec3(0.0), ray.state, is_two_sided,
                      samples_sky, packed_normal(is_two_sided ? vec3(0.0) : surface.face_normal));
}

// NaN if any of a surface's numbers that count is not finite, and otherwise 0. Clamps and choices
// would hide it.
float taint_of(Surface surface, bool is_blended) {
    vec3 lit = surface.albedo + surface.normal + surface.metal_f0 + surface.backlight +
               (surface.metal + surface.occlusion + surface.mirror + surface.rim);
    vec3 sum =
        (surface.is_lit ? lit : vec3(0.0)) + (is_blended ? surface.transmittance : vec3(0.0));
    return 0.0 * (sum.r + sum.g + sum.b);
}

// The rays that go on from a face. One with no weight is not traced.
struct Departures {
    TracedRay onward;
    TracedRay first_link;
    TracedRay second_link;
};

// `passing` has what the face lets through.
Departures scatter(uint path, Fragment f, PathVertex vertex, TracedRay passing, NodeLight light) {
    uint first_pair = ((passing.state & COUNT_MASK) - ONE_STEP) * PAIRS_A_STEP;
    Sequence sequence = sequence_of(pixel_number_of(path), sample_number_of(path));
    vec2 choices = sample_pair(sequence, first_pair + CHOICE_PAIR);
    bool is_lit = vertex.weight != vec3(0.0);
    Departures rays;
    rays.onward = onward_ray(vertex, passing, sample_pair(sequence, first_pair + ONWARD_PAIR));
    rays.onward.weight = after_roulette(rays.onward, choices.y);
    rays.onward.sky_share *= float(may_see_sky(light.sky));
    SunInRelief relief = default_relief_shadow(f, vertex.surface, shot.conditions[0]);
    rays.first_link =
        distant_link(vertex, relief, sample_pair(sequence, first_pair + DISTANT_PAIR));
    rays.first_link.weight = is_lit && may_see_sky(light.sky) ? rays.first_link.weight : vec3(0.0);
    if (shot_has(FEATURE_LAMPS)) {
        rays.second_link =
            local_link(vertex, choices.x, sample_pair(sequence, first_pair + LOCAL_PAIR), is_lit);
        thin_links(rays.first_link, rays.second_link, has_flag(vertex.state, RAY_IS_SHARP),
                   light.sky > light.block ? 1.0 : UNLIKELY_SUN_TRUST, choices.y);
    }
    return rays;
}

// One loop serves all three, so that the traversal is compiled once.
vec3 follow(uint path, Departures rays, bool is_own) {
    vec3 carried =
        vec3(carried_by(rays.onward), carried_by(rays.first_link), carried_by(rays.second_link));
    vec3 found = vec3(0.0 * (carried.x + carried.y + carried.z)); // see taint_of()
    int count = carried.z > 0.0 ? RAY_KINDS : carried.y > 0.0 ? RAY_KINDS - 1 : 1;
    TracedRay next = rays.onward;
    for (int i = 0; i < count; i++) {
        bool is_wanted = is_own && carried_by(next) > 0.0;
        found += settle(pass.wave.ray_kind + i, path, traced_on(next, is_wanted), is_wanted);
        next = i == 0 ? rays.first_link : rays.second_link;
    }
    return found;
}

void main() {
    uint path = queued_path();
    bool is_own = !gl_HelperInvocation;
    TracedRay ray = load_ray(pass.wave.ray_kind, path);
    Fragment f = traced_fragment(ray, path);
    NodeLight light = node_light_at(f.triangle.corners, f.weights, shot.conditions[0]);
    uint iterations = skink_iterations;
    Surface surface = rained_on(evaluate_material(f), light);
    bool is_hole = skink_undo_discard(iterations);
    surface = is_hole ? plain_surface(f) : surface;
    bool is_blended = has_flag(f.triangle.flags, TRIANGLE_BLENDED);
    float presence = is_hole ? 0.0 : is_blended ? surface.alpha : 1.0;

    vec3 radiance = gather_haze(f, ray) + taint_of(surface, is_blended);
    radiance += ray.weight * surface.emission * (presence * counted_glow(f, ray));

    ray.state += ONE_STEP;
    PathVertex vertex = path_vertex(f, surface, light, ray, presence);
    bool has_ended =
        (ray.state & COUNT_MASK) >= MOST_STEPS || (!shades_paths() && ray.triangle == ray.target);
    vec3 passed = 1.0 - presence + (is_blended ? presence * surface.transmittance : vec3(0.0));
    ray.weight *= has_ended ? vec3(0.0) : passed;
    Departures rays;
    rays.onward = ray;
    if (shades_paths()) {
        rays = scatter(path, f, vertex, ray, light);
    }
    radiance += follow(path, rays, is_own);
    if (is_own) {
        store_path_radiance(path, path_radiance(path) + radiance);
    }
}

#include SHADER
