// Texture sampling in doubles, after the chapter "Image Operations" of the Vulkan specification.
#ifndef TESTS_SUPPORT_PLAIN_SAMPLER_H
#define TESTS_SUPPORT_PLAIN_SAMPLER_H

#include "support/memory.h"

#include <skink/image.h>

enum {
    PLAIN_MIPS = 8
};

typedef struct plain_texel {
    double rgba[4];
    double slack; // for what Vulkan leaves open: the texel beyond a cube's corner
} plain_texel;

typedef struct plain_mip {
    int size[3]; // the last is the depth, or the layers times the faces
    plain_texel *texels;
} plain_mip;

typedef struct plain_sampler {
    const char *type;    // as in GLSL
    const char *options; // as in --uniform
    int axes;
    int mip_count;
    plain_mip mips[PLAIN_MIPS];
    arena memory;
} plain_sampler;

typedef struct plain_lookup {
    double place[3];
    double layer;
    double per_pixel[2][3];
    double reference;
    int offset[3];
} plain_lookup;

plain_sampler make_plain_sampler(const char *type, const char *options, const skink_image *image);

// Zero outside the image.
plain_texel plain_fetch(const plain_sampler *sampler, const int at[3], int level);

plain_texel plain_read_level(const plain_sampler *sampler, const plain_lookup *lookup,
                             double level);
plain_texel plain_read(const plain_sampler *sampler, const plain_lookup *lookup, double bias);
plain_texel plain_gather(const plain_sampler *sampler, const plain_lookup *lookup, int channel);

// Before it is held to the mips that there are.
double plain_level(const plain_sampler *sampler, const plain_lookup *lookup);

#endif
