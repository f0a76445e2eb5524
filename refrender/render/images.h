// The images of a shader's samplers, laid out as runtime/sampling.glsl reads them.
#ifndef RENDER_IMAGES_H
#define RENDER_IMAGES_H

#include "compiler/reflection.h"
#include "render/planes.h"
#include "shaders/runtime/runtime.h"

#define FRAME_SAMPLER "frame"

enum {
    CUBE_FACES = 6
};

typedef struct texel {
    float rgba[4];
} texel;

typedef struct mip_entry {
    uint32_t first_texel;
    uint32_t width;
    uint32_t height;
    uint32_t depth; // or layers
} mip_entry;

// A sampler's row of the uniform skink_mips.
typedef struct mip_table {
    mip_entry mips[SKINK_MIP_SLOTS - 1];
    uint32_t mip_count;
    uint32_t unused[3];
} mip_table;

// An array's layers, a cube's faces and a 3D image's slices are squares, one under another. It
// advances `texel_count`, and fails if the image cannot have the sampler's shape.
bool lay_out_image(const skink_image *image, uint32_t sampler_state, mip_table *table,
                   size_t *texel_count, failure *why);

// Writes every mip. `texels` is the whole buffer. An integer sampler reads the bytes themselves.
void write_image(const skink_image *image, const shader_sampler *sampler, const mip_table *table,
                 texel *texels);

// From the finest, which has been written.
void write_mips(const mip_table *table, texel *texels);

// Writes a plane. One of a single channel has it in red, green and blue.
void write_plane(const drawn_frame *drawn, plane_kind kind, texel *texels);

#endif
