#include "support/plain_resample.h"

#include "support/made_images.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

typedef struct sample {
    const uint8_t *texel;
    int64_t area;
} sample;

typedef LIST(sample) sample_list;

// The length of a source pixel and of a new one, on the coarsest grid that holds both.
typedef struct lengths {
    int64_t source;
    int64_t result;
} lengths;

static lengths lengths_for(uint32_t from, uint32_t to) {
    uint32_t common = to;
    while (from % common != 0 || to % common != 0) {
        common--;
    }
    return (lengths){to / common, from / common};
}

static int64_t overlap(lengths axis, int64_t source, int64_t result) {
    int64_t starts[] = {source * axis.source, result * axis.result};
    int64_t ends[] = {starts[0] + axis.source, starts[1] + axis.result};
    return ends[ends[1] < ends[0]] - starts[starts[1] > starts[0]];
}

static uint8_t mean(const sample_list *covered, int channel, bool by_alpha) {
    int64_t sum = 0;
    int64_t total = 0;
    for (size_t i = 0; i < covered->count; i++) {
        const sample *s = &covered->items[i];
        int64_t weight = by_alpha ? s->area * s->texel[3] : s->area;
        sum += weight * s->texel[channel];
        total += weight;
    }
    if (total == 0) {
        return by_alpha ? mean(covered, channel, false) : 0;
    }
    return (uint8_t)((2 * sum + total) / (2 * total));
}

static uint8_t commonest(const sample_list *covered, int channel) {
    uint8_t winner = 0;
    int64_t most = 0;
    for (size_t i = 0; i < covered->count; i++) {
        uint8_t value = covered->items[i].texel[channel];
        int64_t area = 0;
        for (size_t j = 0; j < covered->count; j++) {
            area += covered->items[j].texel[channel] == value ? covered->items[j].area : 0;
        }
        if (area > most) {
            most = area;
            winner = value;
        }
    }
    return winner;
}

// Components are in 4080ths. Leaves a block of one direction as its mean has it.
static void average_direction(const sample_list *covered, uint8_t *result) {
    int64_t sum[3] = {0};
    bool varies = false;
    for (size_t i = 0; i < covered->count; i++) {
        const sample *s = &covered->items[i];
        int x = 16 * (2 * s->texel[0] - 255);
        int y = 16 * (2 * s->texel[1] - 255);
        sum[0] += s->area * x;
        sum[1] += s->area * y;
        sum[2] += s->area * (int)sqrtf(fmaxf((float)(4080 * 4080 - x * x - y * y), 0));
        varies |= s->texel[0] != result[0] || s->texel[1] != result[1];
    }
    float v[] = {(float)sum[0], (float)sum[1], (float)sum[2]};
    float scale = 127.5F / fmaxf(sqrtf(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]), 1);
    for (int c = 0; varies && c < 2; c++) {
        result[c] = (uint8_t)(v[c] * scale + 128);
    }
}

static void filter(const sample_list *covered, skink_image_kind kind, uint8_t *result) {
    for (int c = 0; c < SKINK_PIXEL_BYTES; c++) {
        result[c] = kind == SKINK_IMAGE_SPECULAR && c > 0
                        ? commonest(covered, c)
                        : mean(covered, c, kind == SKINK_IMAGE_ALBEDO && c < 3);
    }
    if (kind == SKINK_IMAGE_NORMAL) {
        average_direction(covered, result);
    }
}

skink_image plain_resample(const skink_image *source, skink_image_kind kind, uint32_t width,
                           uint32_t height) {
    skink_image result = flat_image(width, height, TEXEL(0));
    lengths across = lengths_for(source->width, width);
    lengths down = lengths_for(source->height, height);
    sample_list covered = {0};
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            covered.count = 0;
            for (int64_t v = y * down.result / down.source; overlap(down, v, y) > 0; v++) {
                for (int64_t u = x * across.result / across.source; overlap(across, u, x) > 0;
                     u++) {
                    LIST_APPEND(&covered, (sample){texel_of(source, (uint32_t)u, (uint32_t)v),
                                                   overlap(across, u, x) * overlap(down, v, y)});
                }
            }
            filter(&covered, kind, texel_of(&result, x, y));
        }
    }
    free(covered.items);
    return result;
}
