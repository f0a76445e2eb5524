#include "texture/layer_averages.h"

#include "base/image.h"
#include "skink/labpbr.h"
#include "skink/maths.h"
#include "texture/normal_map.h"

#include <string.h>

// Shares of a tile's variance: between patches, and between rows or between columns.
#define COARSEST_GRAIN 0.35F
#define MOST_BANDED_GRAIN 0.25F
#define LEAST_LUMA_VARIANCE 1.0 // bytes squared

enum {
    GREATEST_CUT_ALPHA = 127,
    GRID_SIDE = 4,
};

static void average_color(const skink_image *albedo, skink_layer_averages *averages) {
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
        averages->color[c] =
            (float)skink_srgb_to_linear((double)shown[c] / (double)alpha / UINT8_MAX);
    }
    averages->coverage = (float)((double)kept / (double)pixel_count(albedo));
}

enum {
    SHOWN_VALUES = SKINK_PIXEL_BYTES
};

// Rec. 709 luma from 0 to 255, times alpha.
static void shown_luma(const uint8_t *texel, double values[SHOWN_VALUES]) {
    int32_t luma = 2126 * texel[RED] + 7152 * texel[GREEN] + 722 * texel[BLUE];
    values[0] = (luma * texel[ALPHA]) * (1.0 / (10000 * UINT8_MAX));
}

static void shown_channels(const uint8_t *texel, double values[SHOWN_VALUES]) {
    for (int c = RED; c <= BLUE; c++) {
        values[c] = texel[c] * texel[ALPHA] * (1.0 / UINT8_MAX);
    }
    values[ALPHA] = texel[ALPHA];
}

static uint32_t grid_line(uint32_t line, uint32_t lines, uint32_t size) {
    return (uint32_t)((uint64_t)line * size / lines);
}

// The variance between the cells of a grid, as a share of the whole.
static inline float variance_between(const skink_image *albedo, uint32_t columns, uint32_t rows,
                                     void (*values_of)(const uint8_t *, double *)) {
    double sums[SHOWN_VALUES] = {0};
    double squares = 0;
    double cell_squares = 0;
    for (uint32_t cell = 0; cell < columns * rows; cell++) {
        uint32_t left = grid_line(cell % columns, columns, albedo->width);
        uint32_t right = grid_line(cell % columns + 1, columns, albedo->width);
        uint32_t top = grid_line(cell / columns, rows, albedo->height);
        uint32_t bottom = grid_line(cell / columns + 1, rows, albedo->height);
        double cell_sums[SHOWN_VALUES] = {0};
        for (uint32_t y = top; y < bottom; y++) {
            for (uint32_t x = left; x < right; x++) {
                double values[SHOWN_VALUES] = {0};
                values_of(pixel_at(albedo, x, y), values);
                for (int i = 0; i < SHOWN_VALUES; i++) {
                    cell_sums[i] += values[i];
                    squares += values[i] * values[i];
                }
            }
        }
        double cell_texels = (double)(right - left) * (bottom - top);
        for (int i = 0; i < SHOWN_VALUES && cell_texels > 0; i++) {
            cell_squares += cell_sums[i] * cell_sums[i] / cell_texels;
            sums[i] += cell_sums[i];
        }
    }
    double texels = (double)pixel_count(albedo);
    double mean_square = 0;
    for (int i = 0; i < SHOWN_VALUES; i++) {
        mean_square += (sums[i] / texels) * (sums[i] / texels);
    }
    double total = squares / texels - mean_square;
    double between = cell_squares / texels - mean_square;
    return total > LEAST_LUMA_VARIANCE && between > 0 ? (float)(between / total) : 0;
}

// Luma alone would miss a shape that is black, and grass that is as bright as its soil.
bool skink_layer_is_grain(const skink_layer *layer) {
    const skink_image *albedo = &layer->mips[SKINK_IMAGE_ALBEDO][0];
    return layer->averages.coarseness < COARSEST_GRAIN &&
           variance_between(albedo, GRID_SIDE, GRID_SIDE, shown_channels) < COARSEST_GRAIN &&
           variance_between(albedo, 1, albedo->height, shown_channels) < MOST_BANDED_GRAIN &&
           variance_between(albedo, albedo->width, 1, shown_channels) < MOST_BANDED_GRAIN;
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

static void average_emission(const skink_image *albedo, const skink_image *specular,
                             float emission[3]) {
    uint64_t glows[ALPHA][UINT8_MAX + 1] = {0}; // by channel and byte
    for (size_t i = 0; i < pixel_count(albedo) * SKINK_PIXEL_BYTES; i += SKINK_PIXEL_BYTES) {
        uint8_t glow = specular->rgba[i + ALPHA];
        for (int c = RED; glow < UINT8_MAX && c <= BLUE; c++) {
            glows[c][albedo->rgba[i + c]] += glow;
        }
    }
    for (int c = RED; c <= BLUE; c++) {
        double sum = 0;
        for (int byte = 0; byte <= UINT8_MAX; byte++) {
            sum += glows[c][byte]
                       ? (double)glows[c][byte] * skink_srgb_to_linear((double)byte / UINT8_MAX)
                       : 0;
        }
        emission[c] = (float)(sum / UINT8_MAX / (double)pixel_count(albedo));
    }
}

void skink_layer_measure(skink_layer *layer) {
    skink_layer_averages *averages = &layer->averages;
    average_color(&layer->mips[SKINK_IMAGE_ALBEDO][0], averages);
    averages->coarseness =
        variance_between(&layer->mips[SKINK_IMAGE_ALBEDO][0], GRID_SIDE, GRID_SIDE, shown_luma);
    if (layer->normal_origin != SKINK_ORIGIN_NEUTRAL) {
        averages->normal_variance = normal_variance(&layer->mips[SKINK_IMAGE_NORMAL][0]);
    }
    if (layer->specular_origin != SKINK_ORIGIN_NEUTRAL) {
        average_surface(&layer->mips[SKINK_IMAGE_SPECULAR][0], layer);
        average_emission(layer->mips[SKINK_IMAGE_ALBEDO], layer->mips[SKINK_IMAGE_SPECULAR],
                         averages->emission);
    } else {
        skink_labpbr_texel plain = skink_labpbr_decode(NULL);
        averages->roughness = (float)plain.roughness;
        averages->specular = (float)plain.specular;
    }
}
