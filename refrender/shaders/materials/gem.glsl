// Ores and gem blocks: nodes whose gem texels are crystal. They stay opaque.
#include "crystal.glsl"

void material(Fragment f, inout Surface surface) {
    Texel texel = apply_layer(f, surface);
    cut_gem(surface, f, texel.albedo.rgb, surface.relief.uv, true);
}
