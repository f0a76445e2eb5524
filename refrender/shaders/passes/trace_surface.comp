// Runs a material on the rays that have met it, and traces the rays that leave.
#define IN_TRACE_PASS
#include "material.glsl"

#include "evaluation.glsl"
#include "lighting.glsl"
#include "sky.glsl"
#include "traversal.glsl"

#include "scattering.glsl"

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
    if (shot_has(FEATURE_BLENDED)) {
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
    float share = glow_share(ray, pass.wave.ray_kind == RAY_OF_PATH ? traits_of(ray.triangle) : 0u);
    return pass.wave.ray_kind != RAY_OF_PATH ? float(ray.triangle == ray.target)
           : has_lamp                        ? float(has_flag(ray.state, RAY_IS_SHARP))
                                             : share;
}

// A rough bounce roughens all that follows it, or a glint of the sun would come out as rare, huge
// samples. Kaplanyan and Dachsbacher, "Path Space Regularization" (2013).
PathVertex path_vertex(Fragment f, Surface surface, NodeLight light, TracedRay ray,
                       float presence) {
    bool is_sharp = has_flag(ray.state, RAY_IS_SHARP);
    surface.roughness = is_sharp ? surface.roughness : max(surface.roughness, SHARP_ROUGHNESS);
    bool scatters = pass.wave.ray_kind == RAY_OF_PATH && surface.is_lit &&
                    float(ray.state / ONE_BOUNCE & COUNT_MASK) <= shot.settings.bounces;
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

// One loop serves all three, so that the traversal is compiled once.
vec3 follow(uint path, TracedRay onward, TracedRay distant, TracedRay local, bool is_own) {
    vec3 found = vec3(0.0);
    int count = pass.wave.ray_kind != RAY_OF_PATH ? 1
                : shot_has(FEATURE_LAMPS)         ? RAY_KINDS
                                                  : RAY_KINDS - 1;
    TracedRay next = onward;
    for (int i = 0; i < count; i++) {
        float carried = dot(abs(next.weight), vec3(1.0));
        bool is_wanted = is_own && carried > 0.0;
        found += settle(pass.wave.ray_kind + i, path, traced_on(next, is_wanted), is_wanted);
        found.r = isnan(carried) ? carried : found.r;
        next = i == 0 ? distant : local;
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

    vec3 radiance = gather_haze(f, ray);
    radiance += ray.weight * surface.emission * (presence * counted_glow(f, ray));

    uint first_pair = (ray.state & COUNT_MASK) * PAIRS_A_STEP;
    ray.state += ONE_STEP;
    PathVertex vertex = path_vertex(f, surface, light, ray, presence);
    bool has_arrived = pass.wave.ray_kind != RAY_OF_PATH && ray.triangle == ray.target;
    ray.weight *=
        has_arrived ? vec3(0.0)
                    : 1.0 - presence + (is_blended ? presence * surface.transmittance : vec3(0.0));

    Sequence sequence = sequence_of(pixel_number_of(path), sample_number_of(path));
    vec2 choices = sample_pair(sequence, first_pair + CHOICE_PAIR);
    TracedRay onward = onward_ray(vertex, ray, sample_pair(sequence, first_pair + ONWARD_PAIR));
    float carried = dot(onward.weight, vec3(1.0));
    onward.weight = after_roulette(onward, choices.y);
    TracedRay distant = distant_link(vertex, default_relief_shadow(f, surface, shot.conditions[0]),
                                     sample_pair(sequence, first_pair + DISTANT_PAIR));
    TracedRay local = distant;
    if (shot_has(FEATURE_LAMPS)) {
        local =
            local_link(vertex, choices.x, sample_pair(sequence, first_pair + LOCAL_PAIR), is_own);
    }
    radiance += follow(path, onward, distant, local, is_own);
    radiance.r = isnan(carried) ? carried : radiance.r;
    if (is_own) {
        store_path_radiance(path, path_radiance(path) + radiance);
    }
}

#include SHADER
