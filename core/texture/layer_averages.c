#include "texture/layer_averages.h"

#include "base/image.h"
#include "skink/labpbr.h"
#include "skink/maths.h"
#include "texture/normal_map.h"

#include <string.h>

#define LEAST_LUMA_VARIANCE 1.0 // bytes squared

enum {
    GREATEST_CUT_ALPHA = 127,
    GRID_SIDE = 4,
};

static void average_colour(const skink_image *albedo, skink_layer_averages *averages) {
    uint64_t shown[ALPHA] = {0};
    uint64_t alpha = 0;
    size_t kept = 0;
    for (size_t i = 0; i < pixel_count(albedo); i++) {
        const uint8_t *texel = albedo->rgba + i * SKINK_PIXEL_BYTES;
        for (int c = RED; c <= BLUE; c++) {
            shown[c] += texel[c] * texel[ALPHA];
        }
        alpha += texel[ALPHA];
        kept += texel[ALPHA] > GREATEST_CUT_ALPHA;
    }
    for (int c = RED; c <= BLUE && alpha > 0; c++) {
        averages->colour[c] =
            (float)skink_srgb_to_linear((double)shown[c] / (double)alpha / UINT8_MAX);
    }
    averages->coverage = (float)((double)kept / (double)pixel_count(albedo));
}

// Rec. 709 luma from 0 to 255, times alpha.
static double shown_luma(const uint8_t *texel) {
    int32_t luma = 2126 * texel[RED] + 7152 * texel[GREEN] + 722 * texel[BLUE];
    return (luma * texel[ALPHA]) * (1.0 / (10000 * UINT8_MAX));
}

static uint32_t grid_line(uint32_t line, uint32_t size) {
    return (uint32_t)((uint64_t)line * size / GRID_SIDE);
}

// The variance between the cells of a grid, as a share of the whole.
static float coarseness(const skink_image *albedo) {
    double sum = 0;
    double squares = 0;
    double cell_squares = 0;
    for (uint32_t cell = 0; cell < GRID_SIDE * GRID_SIDE; cell++) {
        uint32_t left = grid_line(cell % GRID_SIDE, albedo->width);
        uint32_t right = grid_line(cell % GRID_SIDE + 1, albedo->width);
        uint32_t top = grid_line(cell / GRID_SIDE, albedo->height);
        uint32_t bottom = grid_line(cell / GRID_SIDE + 1, albedo->height);
        double cell_sum = 0;
        for (uint32_t y = top; y < bottom; y++) {
            for (uint32_t x = left; x < right; x++) {
                double luma = shown_luma(pixel_at(albedo, x, y));
                cell_sum += luma;
                squares += luma * luma;
            }
        }
        double cell_texels = (double)(right - left) * (bottom - top);
        cell_squares += cell_texels > 0 ? cell_sum * cell_sum / cell_texels : 0;
        sum += cell_sum;
    }
    double texels = (double)pixel_count(albedo);
    double mean = sum / texels;
    double total = squares / texels - mean * mean;
    double between = cell_squares / texels - mean * mean;
    return total > LEAST_LUMA_VARIANCE && between > 0 ? (float)(between / total) : 0;
}

static float normal_variance(const skink_image *normal) {
    uint64_t sum = 0;
    for (size_t i = 0; i < pixel_count(normal); i++) {
        const uint8_t *texel = normal->rgba + i * SKINK_PIXEL_BYTES;
        int32_t x = normal_component(texel[RED]);
        int32_t y = normal_component(texel[GREEN]);
        sum += (uint32_t)(x * x + y * y);
    }
    return (float)((double)sum / (NORMAL_UNIT * NORMAL_UNIT) / (double)pixel_count(normal));
}

// Each channel decodes on its own, so each byte value is decoded once and weighted by its count.
static void average_surface(const skink_image *specular, skink_layer *layer) {
    size_t counts[ALPHA][UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < pixel_count(specular); i++) {
        for (int c = RED; c <= BLUE; c++) {
            counts[c][specular->rgba[i * SKINK_PIXEL_BYTES + c]]++;
        }
    }
    double roughness = 0;
    double metalness = 0;
    double reflectance = 0;
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        uint8_t texel[SKINK_PIXEL_BYTES];
        memset(texel, byte, sizeof texel);
        skink_labpbr_texel surface = skink_labpbr_decode(texel);
        roughness += (double)counts[RED][byte] * surface.roughness;
        metalness += (double)counts[GREEN][byte] * surface.metal;
        reflectance += (double)counts[GREEN][byte] * surface.specular;
        layer->has_scattering |= counts[BLUE][byte] > 0 && surface.scattering > 0;
    }
    double texels = (double)pixel_count(specular);
    layer->averages.roughness = (float)(roughness / texels);
    layer->averages.metalness = (float)(metalness / texels);
    layer->averages.specular = (float)(reflectance / texels);
}

void skink_layer_measure(skink_layer *layer) {
    skink_layer_averages *averages = &layer->averages;
    average_colour(&layer->mips[SKINK_IMAGE_ALBEDO][0], averages);
    averages->coarseness = coarseness(&layer->mips[SKINK_IMAGE_ALBEDO][0]);
    if (layer->normal_origin != SKINK_ORIGIN_NEUTRAL) {
        averages->normal_variance = normal_variance(&layer->mips[SKINK_IMAGE_NORMAL][0]);
    }
    if (layer->specular_origin != SKINK_ORIGIN_NEUTRAL) {
        average_surface(&layer->mips[SKINK_IMAGE_SPECULAR][0], layer);
    } else {
        skink_labpbr_texel plain = skink_labpbr_decode(NULL);
        averages->roughness = (float)plain.roughness;
        averages->specular = (float)plain.specular;
    }
}
