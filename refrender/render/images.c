#include "render/images.h"

#include <skink/maths.h>
#include <sys/param.h>

enum {
    ALPHA = 3,
    LEVELS = UINT8_MAX + 1,
};

static bool find_shape(const skink_image *image, uint32_t state, mip_entry *mip, failure *why) {
    *mip = (mip_entry){0, image->width, image->height, 1};
    if (state & SKINK_SAMPLER_1D) {
        *mip = (mip_entry){0, image->width, 1, image->height};
        return state & SKINK_SAMPLER_ARRAY || image->height == 1 ||
               FAIL(why, "a 1D sampler takes an image of one row, not %u", image->height);
    }
    if (!(state & (SKINK_SAMPLER_ARRAY | SKINK_SAMPLER_CUBE | SKINK_SAMPLER_3D))) {
        return true;
    }
    *mip = (mip_entry){0, image->width, image->width, image->height / image->width};
    bool is_cube = state & SKINK_SAMPLER_CUBE;
    bool fits = image->height % (image->width * (is_cube ? CUBE_FACES : 1)) == 0 &&
                (!is_cube || state & SKINK_SAMPLER_ARRAY || mip->depth == CUBE_FACES);
    return fits ||
           FAIL(why, "it is %ux%u, and this sampler takes %s, one under another", image->width,
                image->height, is_cube ? "six square faces" : "square layers");
}

bool lay_out_image(const skink_image *image, uint32_t sampler_state, mip_table *table,
                   size_t *texel_count, failure *why) {
    mip_entry mip;
    bool has_more = find_shape(image, sampler_state, &mip, why);
    bool is_3d = sampler_state & SKINK_SAMPLER_3D;
    *table = (mip_table){0};
    while (has_more) {
        mip.first_texel = (uint32_t)*texel_count;
        table->mips[table->mip_count++] = mip;
        *texel_count += (size_t)mip.width * mip.height * mip.depth;
        has_more = !(sampler_state & SKINK_SAMPLER_NO_MIPS) &&
                   MAX(MAX(mip.width, mip.height), is_3d ? mip.depth : 1) > 1;
        mip = (mip_entry){0, MAX(mip.width / 2, 1), MAX(mip.height / 2, 1),
                          is_3d ? MAX(mip.depth / 2, 1) : mip.depth};
    }
    return table->mip_count > 0;
}

// The mean of the finer texels that one coarser texel covers. At an odd size, some cover three.
static texel mean_under(const texel *texels, mip_entry fine, mip_entry coarse, size_t index) {
    const size_t at[] = {index % coarse.width, index / coarse.width % coarse.height,
                         index / coarse.width / coarse.height};
    const size_t low[] = {at[0] * fine.width / coarse.width, at[1] * fine.height / coarse.height,
                          at[2] * fine.depth / coarse.depth};
    const size_t size[] = {(at[0] + 1) * fine.width / coarse.width - low[0],
                           (at[1] + 1) * fine.height / coarse.height - low[1],
                           (at[2] + 1) * fine.depth / coarse.depth - low[2]};
    size_t count = size[0] * size[1] * size[2];
    texel mean = {0};
    for (size_t i = 0; i < count; i++) {
        size_t row =
            (low[2] + i / size[0] / size[1]) * fine.height + low[1] + i / size[0] % size[1];
        const texel *part = &texels[fine.first_texel + row * fine.width + low[0] + i % size[0]];
        for (size_t c = 0; c < COUNT_OF(mean.rgba); c++) {
            mean.rgba[c] += part->rgba[c];
        }
    }
    for (size_t c = 0; c < COUNT_OF(mean.rgba); c++) {
        mean.rgba[c] /= (float)count;
    }
    return mean;
}

void write_image(const skink_image *image, const shader_sampler *sampler, const mip_table *table,
                 texel *texels) {
    float plain[LEVELS];
    float colour[LEVELS];
    for (int byte = 0; byte < LEVELS; byte++) {
        double share = (double)byte / UINT8_MAX;
        plain[byte] = (float)(sampler->kind == SCALAR_FLOAT ? share : byte);
        colour[byte] =
            sampler->state & SKINK_SAMPLER_SRGB ? (float)skink_srgb_to_linear(share) : plain[byte];
    }
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const uint8_t *bytes = &image->rgba[i * SKINK_PIXEL_BYTES];
        texels[table->mips[0].first_texel + i] =
            (texel){{colour[bytes[0]], colour[bytes[1]], colour[bytes[2]], plain[bytes[ALPHA]]}};
    }
    write_mips(table, texels);
}

void write_mips(const mip_table *table, texel *texels) {
    for (uint32_t level = 1; level < table->mip_count; level++) {
        mip_entry mip = table->mips[level];
        for (size_t i = 0; i < (size_t)mip.width * mip.height * mip.depth; i++) {
            texels[mip.first_texel + i] = mean_under(texels, table->mips[level - 1], mip, i);
        }
    }
}

void write_plane(const drawn_frame *drawn, plane_kind kind, texel *texels) {
    size_t size = plane_size(kind);
    size_t step = size > 1;
    const float *values = drawn->planes[kind];
    for (size_t i = 0; i < (size_t)drawn->image.width * drawn->image.height; i++, values += size) {
        texels[i] = (texel){{values[0], values[step], values[2 * step], 1}};
    }
}
