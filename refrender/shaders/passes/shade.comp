// Finds a pixel's surface once, and then its radiance under each of the shot's conditions.
#define IN_SHADE_PASS
#include "material.glsl"

#include "evaluation.glsl"
#include "radiance.glsl"
#include "shading.glsl"

void main() {
    Fragment f = shadowed_fragment();
    Surface surface = evaluate_material(f);
    float dome_seen = dome_mirrored_by(surface);
    for (int i = 0; i < shot.condition_count; i++) {
        store_radiance(f.pixel, i, default_pixel_radiance(f, surface, dome_seen, i), f.range);
    }
}

#include SHADER
