#include "texture/resample.h"

#include "base/error.h"
#include "base/image.h"
#include "base/memory.h"
#include "texture/normal_map.h"

#include <math.h>
#include <string.h>

// The source pixels under one new pixel, along one axis. With n source pixels and m new ones, a
// source pixel is m long and a new one n, each divided by their common factor: all weights are
// whole numbers.
typedef struct span {
    uint32_t first;
    uint32_t last;
    uint32_t first_weight;
    uint32_t inner_weight;
    uint32_t last_weight;
    uint32_t total_weight;
} span;

typedef struct footprint {
    const skink_image *source;
    span across;
    span down;
} footprint;

// The weight of each value in the three categorical channels. All zero between pixels.
typedef struct ballot {
    uint64_t weights[SKINK_PIXEL_BYTES][UINT8_MAX + 1];
} ballot;

// Runs over `x` and `y` in row order.
#define FOR_EACH_COVERED(area)                                                                     \
    for (uint32_t y = (area)->down.first; y <= (area)->down.last; y++)                             \
        for (uint32_t x = (area)->across.first; x <= (area)->across.last; x++)

static uint32_t common_factor(uint32_t a, uint32_t b) {
    return b == 0 ? a : common_factor(b, a % b);
}

static void lay_out_spans(uint32_t from, uint32_t to, span *spans) {
    uint32_t common = common_factor(from, to);
    uint64_t source_length = to / common;
    uint64_t new_length = from / common;
    for (uint32_t i = 0; i < to; i++) {
        uint64_t start = i * new_length;
        uint64_t end = start + new_length;
        uint64_t first = start / source_length;
        uint64_t last = (end - 1) / source_length;
        uint64_t first_end = first == last ? end : (first + 1) * source_length;
        spans[i] = (span){.first = (uint32_t)first,
                          .last = (uint32_t)last,
                          .first_weight = (uint32_t)(first_end - start),
                          .inner_weight = (uint32_t)source_length,
                          .last_weight = (uint32_t)(end - last * source_length),
                          .total_weight = (uint32_t)new_length};
    }
}

static uint64_t span_weight(const span *along, uint32_t i) {
    if (i == along->first) {
        return along->first_weight;
    }
    return i == along->last ? along->last_weight : along->inner_weight;
}

static uint64_t weight_at(const footprint *area, uint32_t x, uint32_t y) {
    return span_weight(&area->across, x) * span_weight(&area->down, y);
}

static uint64_t total_weight(const footprint *area) {
    return (uint64_t)area->across.total_weight * area->down.total_weight;
}

static uint8_t rounded_mean(uint64_t sum, uint64_t weight) {
    return (uint8_t)((sum + weight / 2) / weight);
}

static void filter_albedo(const footprint *area, uint8_t *result) {
    uint64_t plain[ALPHA] = {0};
    uint64_t shown[ALPHA] = {0};
    uint64_t alpha = 0;
    FOR_EACH_COVERED (area) {
        const uint8_t *texel = pixel_at(area->source, x, y);
        uint64_t weight = weight_at(area, x, y);
        alpha += weight * texel[ALPHA];
        for (int c = RED; c <= BLUE; c++) {
            plain[c] += weight * texel[c];
            shown[c] += weight * texel[ALPHA] * texel[c];
        }
    }
    for (int c = RED; c <= BLUE; c++) {
        result[c] =
            alpha > 0 ? rounded_mean(shown[c], alpha) : rounded_mean(plain[c], total_weight(area));
    }
    result[ALPHA] = rounded_mean(alpha, total_weight(area));
}

static void encode_direction(float x, float y, float z, uint8_t *result) {
    float length = sqrtf(x * x + y * y + z * z);
    float scale = (NORMAL_UNIT / 2.0F) / (length > 1 ? length : 1); // opposites may cancel
    result[RED] = (uint8_t)(x * scale + FLAT_NORMAL_BYTE);
    result[GREEN] = (uint8_t)(y * scale + FLAT_NORMAL_BYTE);
}

static void filter_normal(const footprint *area, uint8_t *result) {
    const uint8_t *first = pixel_at(area->source, area->across.first, area->down.first);
    int64_t sum[3] = {0};
    uint64_t occlusion = 0;
    uint64_t height = 0;
    bool one_direction = true;
    FOR_EACH_COVERED (area) {
        const uint8_t *texel = pixel_at(area->source, x, y);
        uint64_t weight = weight_at(area, x, y);
        int32_t nx = normal_component(texel[RED]);
        int32_t ny = normal_component(texel[GREEN]);
        float nz = sqrtf((float)(normal_z_squared(nx, ny) * NORMAL_Z_STEPS * NORMAL_Z_STEPS));
        sum[0] += (int64_t)weight * nx * NORMAL_Z_STEPS;
        sum[1] += (int64_t)weight * ny * NORMAL_Z_STEPS;
        sum[2] += (int64_t)weight * (int32_t)nz;
        occlusion += weight * texel[BLUE];
        height += weight * texel[ALPHA];
        one_direction &= texel[RED] == first[RED] && texel[GREEN] == first[GREEN];
    }
    if (one_direction) { // kept even if it is longer than one
        memcpy(result, first, SKINK_PIXEL_BYTES);
    } else {
        encode_direction((float)sum[0], (float)sum[1], (float)sum[2], result);
    }
    result[BLUE] = rounded_mean(occlusion, total_weight(area));
    result[ALPHA] = rounded_mean(height, total_weight(area));
}

static void filter_specular(const footprint *area, ballot *votes, uint8_t *result) {
    uint64_t smoothness = 0;
    FOR_EACH_COVERED (area) {
        const uint8_t *texel = pixel_at(area->source, x, y);
        uint64_t weight = weight_at(area, x, y);
        smoothness += weight * texel[RED];
        for (int c = GREEN; c <= ALPHA; c++) {
            votes->weights[c][texel[c]] += weight;
        }
    }
    uint64_t most[SKINK_PIXEL_BYTES] = {0};
    FOR_EACH_COVERED (area) {
        const uint8_t *texel = pixel_at(area->source, x, y);
        for (int c = GREEN; c <= ALPHA; c++) {
            uint64_t *weight = &votes->weights[c][texel[c]];
            if (*weight > most[c]) {
                most[c] = *weight;
                result[c] = texel[c];
            }
            *weight = 0;
        }
    }
    result[RED] = rounded_mean(smoothness, total_weight(area));
}

static skink_status filter_columns(const skink_host *host, const skink_image *source,
                                   skink_image_kind kind, uint32_t first_column,
                                   skink_image *result, skink_error *error) {
    span *across =
        skink_allocate(host, (size_t)result->width + result->height, sizeof *across, error);
    if (!across) {
        return SKINK_ERROR_MEMORY;
    }
    span *down = across + result->width;
    lay_out_spans(source->width, result->width, across);
    lay_out_spans(source->height, result->height, down);
    ballot votes = {0};
    for (uint32_t y = 0; y < result->height; y++) {
        for (uint32_t x = first_column; x < result->width; x++) {
            footprint area = {source, across[x], down[y]};
            uint8_t *texel = pixel_at(result, x, y);
            if (area.across.first == area.across.last && area.down.first == area.down.last) {
                memcpy(texel, pixel_at(source, area.across.first, area.down.first),
                       SKINK_PIXEL_BYTES);
            } else if (kind == SKINK_IMAGE_ALBEDO) {
                filter_albedo(&area, texel);
            } else if (kind == SKINK_IMAGE_NORMAL) {
                filter_normal(&area, texel);
            } else {
                filter_specular(&area, &votes, texel);
            }
        }
    }
    skink_release(host, across);
    return SKINK_OK;
}

skink_status skink_image_resample(const skink_host *host, const skink_image *source,
                                  skink_image_kind kind, uint32_t width, uint32_t height,
                                  skink_image *result, skink_error *error) {
    *result = (skink_image){0};
    if (!source->rgba || pixel_count(source) == 0 || (unsigned)kind >= SKINK_IMAGE_KIND_COUNT) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "resampling needs an image and its kind");
    }
    if (width == source->width && height == source->height) {
        return skink_image_copy(host, source, result, error);
    }
    skink_status status = skink_image_allocate(host, width, height, result, error);
    if (status != SKINK_OK) {
        return status;
    }
    uint32_t columns_done = skink_reduce_columns(source, kind, result);
    if (columns_done < width) {
        status = filter_columns(host, source, kind, columns_done, result, error);
    }
    if (status != SKINK_OK) {
        skink_image_free(host, result);
    }
    return status;
}
