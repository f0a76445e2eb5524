#include "render/tonemap.h"

#include <math.h>
#include <skink/maths.h>

#define ACES_INPUT_SCALE 1.8F
#define BRIGHTEST_RADIANCE 1e9F // keeps the fit's squares finite

// Each stage runs over a strip of pixels a channel at a time, which compilers vectorise.
enum {
    STRIP_PIXELS = 256
};

typedef float strip[3][STRIP_PIXELS];

// Stephen Hill's fit to the ACES reference rendering and output transforms.
static const float into_aces[3][3] = {
    {0.59719F, 0.35458F, 0.04823F}, {0.07600F, 0.90834F, 0.01566F}, {0.02840F, 0.13383F, 0.83777F}};
static const float out_of_aces[3][3] = {{1.60475F, -0.53108F, -0.07367F},
                                        {-0.10208F, 1.10813F, -0.00605F},
                                        {-0.00327F, -0.07276F, 1.07602F}};

static inline float aces_curve(float x) {
    return (x * (x + 0.0245786F) - 0.000090537F) / (x * (0.983729F * x + 0.432951F) + 0.238081F);
}

// Gives 0 for a NaN.
static inline float clamp_to(float value, float most) {
    float positive = value > 0 ? value : 0;
    return positive < most ? positive : most;
}

void tonemap_init(const settings *values, tonemap *map) {
    map->exposure = (float)values->exposure;
    map->aces_share = (float)values->aces;
    map->per_white = 1 / aces_curve(ACES_INPUT_SCALE * (float)values->white);
    map->contrast = (float)values->contrast;
    map->saturation = (float)values->saturation;
    for (int step = 0; step < SRGB_CURVE_STEPS + 2; step++) {
        double root = (double)step / SRGB_CURVE_STEPS;
        map->srgb_curve[step] = (float)skink_linear_to_srgb(root * root);
    }
}

static inline void expose(const tonemap *map, const float *radiance, size_t count, strip colour) {
    for (size_t i = 0; i < count; i++) {
        for (int c = 0; c < 3; c++) {
            colour[c][i] = clamp_to(radiance[4 * i + c] * map->exposure, BRIGHTEST_RADIANCE);
        }
    }
}

static inline float row_times(const float row[3], float r, float g, float b) {
    return row[0] * r + row[1] * g + row[2] * b;
}

static inline void compress(const tonemap *map, size_t count, strip colour) {
    float linear_share = 1 - map->aces_share;
    float aces_scale = map->aces_share * map->per_white;
    for (size_t i = 0; i < count; i++) {
        float curved[3];
        for (int c = 0; c < 3; c++) {
            float input = row_times(into_aces[c], colour[0][i], colour[1][i], colour[2][i]);
            curved[c] = aces_curve(ACES_INPUT_SCALE * input);
        }
        for (int c = 0; c < 3; c++) {
            float output = row_times(out_of_aces[c], curved[0], curved[1], curved[2]);
            colour[c][i] = colour[c][i] * linear_share + output * aces_scale;
        }
    }
}

static inline void encode(const float *restrict curve, size_t count, float *restrict channel) {
    for (size_t i = 0; i < count; i++) {
        float position = sqrtf(clamp_to(channel[i], 1)) * SRGB_CURVE_STEPS;
        int step = (int)position;
        channel[i] = curve[step] + (curve[step + 1] - curve[step]) * (position - (float)step);
    }
}

static inline void grade(const tonemap *map, size_t count, strip colour, uint8_t *rgba) {
    float contrast = map->contrast;
    float saturation = map->saturation;
    for (size_t i = 0; i < count; i++) {
        float mean = (colour[0][i] + colour[1][i] + colour[2][i]) * (1.0F / 3);
        for (int c = 0; c < 3; c++) {
            float saturated = mean + (colour[c][i] - mean) * saturation;
            float graded = 0.5F + (saturated - 0.5F) * contrast;
            rgba[4 * i + c] = (uint8_t)(int)(clamp_to(graded, 1) * UINT8_MAX + 0.5F);
        }
        rgba[4 * i + 3] = UINT8_MAX;
    }
}

#if defined(__x86_64__)
__attribute__((target_clones("avx2", "default")))
#endif
static void
tonemap_strip(const tonemap *map, const float *radiance, size_t count, uint8_t *rgba) {
    strip colour;
    expose(map, radiance, count, colour);
    compress(map, count, colour);
    for (int c = 0; c < 3; c++) {
        encode(map->srgb_curve, count, colour[c]);
    }
    grade(map, count, colour, rgba);
}

void tonemap_pixels(const tonemap *map, const float *radiance, size_t count, uint8_t *rgba) {
    for (size_t done = 0; done < count; done += STRIP_PIXELS) {
        size_t rest = count - done;
        tonemap_strip(map, &radiance[4 * done], rest < STRIP_PIXELS ? rest : STRIP_PIXELS,
                      &rgba[4 * done]);
    }
}
