// The shadows of every material that never discards.
#include "inputs.glsl"

#include "hit.glsl"
#include "pixel.glsl"
#include "texture.glsl"

#include "detail.glsl"

#include "shadow_ray.glsl"

bool stops_light(uint id, vec3 position, vec3 direction) {
    return is_solid_at(id, position, direction);
}

// A helper may lie past the frame's edge.
float range_behind(Pixel pixel) {
    ivec2 inside = min(pixel.at, ivec2(shot.camera.width, shot.camera.height) - 1);
    pixel.index += (inside.y - pixel.at.y) * shot.camera.width + inside.x - pixel.at.x;
    bool is_blended = has_flag(load_triangle(pixel.triangle).flags, TRIANGLE_BLENDED);
    float range = load_radiance(pixel, 0).w;
    return is_blended ? range : FAR_NODES;
}

void main() {
    Pixel pixel = listed_pixel();
    uvec2 mask = trace_shadows(pixel);
    traced_shadows[skink_lane()] =
        uvec4(mask, floatBitsToUint(range_behind(pixel)), has_met_cutter);
}
