// Ends the paths that have come to the sky from the camera, or by way of mirrors.
#define IN_TRACE_PASS
#include "inputs.glsl"

#include "dome.glsl"
#include "hit.glsl"
#include "pixel.glsl"
#include "ray.glsl"

#include "sky.glsl"

bool is_sky_mirrored;

vec3 default_sky_radiance(Pixel pixel, vec3 direction, int index) {
    return sky_seen(direction, is_sky_mirrored, shot.conditions[index]);
}

void main() {
    uint path = queued_path();
    TracedRay ray = load_ray(RAY_OF_PATH, path);
    is_sky_mirrored = !has_flag(ray.state, RAY_IS_STRAIGHT);
    vec2 corner = corner_in_quad();
    vec3 aside = corner.x * shot.camera.direction_per_x + corner.y * shot.camera.direction_per_y;
    Pixel pixel = Pixel(pixel_of_path(path), 0, NO_TRIANGLE, gl_HelperInvocation);
    vec3 radiance = default_sky_radiance(pixel, normalize(ray.direction + aside), 0);
    if (!pixel.is_helper) {
        store_path_radiance(path, path_radiance(path) + ray.weight * radiance);
    }
}

#include SHADER
