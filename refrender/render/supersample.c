#include "render/supersample.h"

#include <skink/maths.h>

enum {
    COLOUR_CHANNELS = 3,
    ALPHA_CHANNEL = 3,
    LEVELS = UINT8_MAX + 1,
};

typedef struct srgb_tables {
    double linear[LEVELS];
    double least_linear[LEVELS]; // that rounds to each level
} srgb_tables;

static uint8_t nearest_level(const srgb_tables *srgb, double linear) {
    unsigned level = 0;
    for (unsigned step = LEVELS / 2; step > 0; step /= 2) {
        level += linear >= srgb->least_linear[level + step] ? step : 0;
    }
    return (uint8_t)level;
}

// A sample is opaque, or else clear and black.
static void average_square(const srgb_tables *srgb, const uint8_t *first, size_t row_bytes,
                           uint32_t side, uint8_t *pixel) {
    double sums[COLOUR_CHANNELS] = {0};
    uint32_t opaque = 0;
    for (size_t y = 0; y < side; y++) {
        for (size_t x = 0; x < side; x++) {
            const uint8_t *sample = &first[y * row_bytes + x * SKINK_PIXEL_BYTES];
            for (int channel = 0; channel < COLOUR_CHANNELS; channel++) {
                sums[channel] += srgb->linear[sample[channel]];
            }
            opaque += sample[ALPHA_CHANNEL] > 0;
        }
    }
    for (int channel = 0; channel < COLOUR_CHANNELS; channel++) {
        pixel[channel] = opaque > 0 ? nearest_level(srgb, sums[channel] / opaque) : 0;
    }
    pixel[ALPHA_CHANNEL] =
        opaque > 0 ? (uint8_t)((opaque * UINT8_MAX + side * side / 2) / (side * side)) : 0;
}

// In place: no pixel is written further on than the first of its own samples.
static void average_image(skink_image *frame, uint32_t factor) {
    srgb_tables srgb;
    for (int level = 0; level < LEVELS; level++) {
        srgb.linear[level] = skink_srgb_to_linear((double)level / UINT8_MAX);
        srgb.least_linear[level] = skink_srgb_to_linear((level - 0.5) / UINT8_MAX);
    }
    size_t row_bytes = (size_t)frame->width * SKINK_PIXEL_BYTES;
    uint8_t *pixel = frame->rgba;
    for (size_t y = 0; y < frame->height; y += factor) {
        for (size_t x = 0; x < frame->width; x += factor, pixel += SKINK_PIXEL_BYTES) {
            average_square(&srgb, &frame->rgba[y * row_bytes + x * SKINK_PIXEL_BYTES], row_bytes,
                           factor, pixel);
        }
    }
    frame->width /= factor;
    frame->height /= factor;
}

static void average_plane(float *values, size_t size, const skink_image *whole, uint32_t factor) {
    size_t row = whole->width * size;
    float *mean = values;
    for (size_t top = 0; top < whole->height; top += factor) {
        for (size_t at = 0; at < row; at += (at + 1) % size == 0 ? (factor - 1) * size + 1 : 1) {
            double sum = 0;
            for (size_t i = 0; i < (size_t)factor * factor; i++) {
                sum += values[(top + i / factor) * row + at + i % factor * size];
            }
            *mean++ = (float)(sum / (factor * factor));
        }
    }
}

void average_samples(drawn_frame *drawn, uint32_t factor) {
    drawn->supersample = factor;
    if (factor == 1) {
        return;
    }
    for (plane_kind kind = 0; kind < PLANE_COUNT; kind++) {
        if (drawn->planes[kind]) {
            average_plane(drawn->planes[kind], plane_size(kind), &drawn->image, factor);
        }
    }
    average_image(&drawn->image, factor);
    drawn->not_finite.x /= factor;
    drawn->not_finite.y /= factor;
}
