// Which fragments of a material that discards are drawn.
#include "material.glsl"

#include "cut_out.glsl"
#include "evaluation.glsl"

void main() {
    Pixel pixel = listed_pixel();
    Fragment f = fragment_along(pixel, pixel_ray(pixel.at));
    bool is_hole = has_flag(f.triangle.flags, TRIANGLE_HAS_HOLES) && !passes_alpha_test(pixel);
    evaluate_material(f);
    is_kept[skink_lane()] = uint(!is_hole && !gl_HelperInvocation);
}

#include SHADER
