// What the compute shaders share. A frame is shaded in bands of rows, and each pipeline runs only
// on the blocks of a band that it has pixels in.
#include "inputs.glsl"

layout(local_size_x = BLOCK_SIDE, local_size_y = BLOCK_SIDE) in;

layout(binding = BINDING_BLOCKS) uniform utextureBuffer blocks;

layout(binding = BINDING_SHADOWS, std430) buffer ShadowBlock {
    uvec2 shadow_masks[]; // a bit a caster, set where its light is blocked
};

layout(binding = BINDING_RADIANCE, std430) buffer RadianceBlock {
    vec4 radiance[]; // with the range of the nearest thing that gave it
};

layout(binding = BINDING_ALARM, std430) buffer AlarmBlock {
    uint loops_were_cut;
};

struct Pixel {
    ivec2 at;
    int index; // in the band
    uint triangle;
};

// False past the frame's edge.
bool find_pixel(out Pixel pixel) {
    uint block = texelFetch(blocks, pass.first_block + int(gl_WorkGroupID.x)).x;
    pixel.at = ivec2(block & 0xFFFFu, block >> 16) + ivec2(gl_LocalInvocationID.xy);
    pixel.index = (pixel.at.y - pass.first_row) * shot.camera.width + pixel.at.x;
    if (pixel.at.x >= shot.camera.width || pixel.at.y >= shot.camera.height) {
        return false;
    }
    pixel.triangle = texelFetch(visibility, pixel.at.y * shot.camera.width + pixel.at.x).x;
    return true;
}

int radiance_index(Pixel pixel, int condition) {
    return condition * pass.band_pixels + pixel.index;
}

// Mesa 22 silently ends every loop once an invocation has made 65,535 iterations. A shader with
// long loops calls this last, so that the run fails instead of drawing a wrong picture.
void check_loops_still_run() {
    int wanted = shot.condition_count + 2;
    int counted = 0;
    while (counted * counted < wanted * wanted) {
        counted++;
    }
    if (counted != wanted) {
        loops_were_cut = 1u;
    }
}
