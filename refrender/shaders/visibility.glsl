// What the fragment shaders share. They decide which triangle a pixel shows, and nothing else.
#include "inputs.glsl"

#include "hit.glsl"

#include "texture.glsl"

layout(location = 0) flat in uint id;
layout(location = 0) out uvec2 seen; // the triangle, and the bits of its nearness

ivec2 this_pixel() {
    return ivec2(gl_FragCoord.xy);
}

float fragment_nearness() {
    return nearness(triangle_field(id, 0), pixel_ray(this_pixel()));
}

void show_fragment(float near) {
    gl_FragDepth = near;
    seen = uvec2(id, floatBitsToUint(near));
}
