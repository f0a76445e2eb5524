// Starts each path of a wave, through a point of its pixel.
#include "inputs.glsl"

#include "dome.glsl"
#include "hit.glsl"
#include "immersion.glsl"
#include "pixel.glsl"
#include "sequence.glsl"
#include "texture.glsl"

#include "detail.glsl"

#include "traversal.glsl"

void main() {
    uint path = skink_lane();
    bool is_own = path < uint(pass.lane_count);
    vec2 within = sample_pair(sequence_of(pixel_number_of(path), sample_number_of(path)), 0u);
    Ray through = camera_ray(vec2(pixel_of_path(path)) + within);
    float per_depth = length(through.direction);
    TracedRay ray = new_ray(through.origin, through.direction / per_depth, vec3(1.0),
                            RAY_IS_STRAIGHT | RAY_IS_SHARP | RAY_SEES_DOME);
    ray.range = NEAR_NODES * per_depth;
    ray = traced_on(ray, is_own);
    Body water =
        shot.immersion.is_under_water != 0 ? water_before(ray.range) : Body(0.0, vec3(1.0));
    ray.weight = water.passes;
    settle(RAY_OF_PATH, path, ray, is_own);
    store_path_radiance(path, radiance_of_water(water, shot.conditions[0]));
}
