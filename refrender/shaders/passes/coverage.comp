// Which fragments of the cut-outs are drawn.
#include "inputs.glsl"

#include "hit.glsl"
#include "pixel.glsl"
#include "texture.glsl"

#include "detail.glsl"

#include "cut_out.glsl"

layout(binding = SKINK_BINDING_RESULTS, std430) writeonly buffer ResultBlock {
    uint is_kept[];
};

void main() {
    Pixel pixel = listed_pixel();
    is_kept[skink_lane()] =
        uint(passes_alpha_test(pixel, pixel_ray(pixel.at))) & uint(!pixel.is_helper);
}
