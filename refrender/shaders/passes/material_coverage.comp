// Which fragments of a material that discards are drawn. One that is moved gives its nearness.
#include "material.glsl"

#include "cut_out.glsl"
#include "evaluation.glsl"

layout(binding = SKINK_BINDING_RESULTS, std430) writeonly buffer ResultBlock {
    uint is_kept[];
};

void main() {
    Pixel pixel = listed_pixel();
    Fragment f = fragment_along(pixel, pixel_ray(pixel.at));
    bool is_hole =
        has_flag(f.triangle.flags, TRIANGLE_HAS_HOLES) && !passes_alpha_test(pixel, f.ray);
    evaluate_material(f);
    uint verdict = written_depth > 0.0 ? floatBitsToUint(NEAR_NODES / written_depth) : 1u;
    is_kept[skink_lane()] = is_hole || gl_HelperInvocation ? 0u : verdict;
}

#include SHADER
