// Starts each path of a wave of the final gather, from a surface that the camera sees. Its radiance
// is then a sample of the mean, by cosine, of what arrives there.
#include "material.glsl"

#include "directions.glsl"
#include "lighting.glsl"
#include "sequence.glsl"
#include "traversal.glsl"

void main() {
    uint path = skink_lane();
    bool is_own = path < uint(pass.lane_count);
    int start = ray_address(RAY_OF_SECOND_LINK, 0u) + 2 * int(path);
    uvec4 placed = texelFetch(ray_records, start);
    uvec4 faced = texelFetch(ray_records, start + 1);
    vec3 position = uintBitsToFloat(placed.xyz);
    vec3 normal = uintBitsToFloat(faced.xyz);
    uint id = is_own ? faced.w : 0u;
    NodeLight light =
        node_light_at(load_triangle(id).corners, corner_weights(id, position), shot.conditions[0]);
    vec3 direction = cosine_direction(normal, sample_pair(sequence_of(0u, 2u * placed.w), 0u));
    TracedRay ray =
        new_ray(position + normal * RAY_OFFSET_NODES, direction, vec3(1.0), ONE_STEP + ONE_BOUNCE);
    ray.sky_share = float(may_see_sky(light.sky));
    store_path_radiance(path, settle(RAY_OF_PATH, path, traced_on(ray, is_own), is_own));
}
