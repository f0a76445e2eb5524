#include "gate/flip_figures.h"

#include "gate/flip.h"
#include "gate/float_maths.h"
#include "gate/image_diff.h"
#include "support/memory.h"

#include <stdlib.h>

enum {
    DIGIT_BITS = 15, // two such digits hold the bits of any float from 0 to 1
    DIGIT_VALUES = 1 << DIGIT_BITS,
    SHADES = 1024,
};

// The first digit at which the running sum passes `*rest`, which loses the sums before it.
static int32_t digit_passing(const double sums[DIGIT_VALUES], double *rest) {
    int32_t digit = 0;
    while (digit < DIGIT_VALUES - 1 && sums[digit] <= *rest) {
        *rest -= sums[digit++];
    }
    return digit;
}

// Floats that are not negative sort as their bits do, so the median is found a digit at a time,
// without sorting. Errors that share a leading digit share an exponent, so their sums are exact.
static flip_figures pool(const float *errors, uint32_t width, size_t count) {
    double *leading = allocate(2 * DIGIT_VALUES, sizeof *leading);
    double *trailing = leading + DIGIT_VALUES;
    size_t worst = 0;
    float most = 0;
    for (size_t i = 0; i < count; i++) {
        if (errors[i] > 0) {
            leading[bits_of_float(errors[i]) >> DIGIT_BITS] += errors[i];
        }
        if (errors[i] > most) {
            most = errors[i];
            worst = i;
        }
    }
    double total = 0;
    for (int digit = 0; digit < DIGIT_VALUES; digit++) {
        total += leading[digit];
    }
    double rest = total / 2;
    int32_t first = digit_passing(leading, &rest);
    for (size_t i = 0; i < count; i++) {
        if (bits_of_float(errors[i]) >> DIGIT_BITS == first) {
            trailing[bits_of_float(errors[i]) % DIGIT_VALUES] += errors[i];
        }
    }
    float median = float_of_bits(first << DIGIT_BITS | digit_passing(trailing, &rest));
    free(leading);
    return (flip_figures){total / (double)count,
                          total > 0 ? median : 0,
                          most,
                          {(uint32_t)(worst % width), (uint32_t)(worst / width)}};
}

// By the error's square root, so that the change of one level shows.
static void shade_error(double error, uint8_t rgba[SKINK_PIXEL_BYTES]) {
    static const uint8_t stops[][3] = {
        {0, 0, 0}, {70, 20, 130}, {190, 50, 110}, {250, 140, 50}, {255, 250, 190}};
    const size_t last = COUNT_OF(stops) - 1;
    double place = sqrt(error) * (double)last;
    size_t low = place < (double)last ? (size_t)place : last - 1;
    for (int channel = 0; channel < 3; channel++) {
        double rise = stops[low + 1][channel] - stops[low][channel];
        rgba[channel] = (uint8_t)floor(stops[low][channel] + rise * (place - (double)low) + 0.5);
    }
    rgba[3] = UINT8_MAX;
}

// Each colour takes the place of its error, which is of the same size.
static uint8_t *paint_over(float *errors, size_t count) {
    uint8_t shades[SHADES + 1][SKINK_PIXEL_BYTES];
    for (int shade = 0; shade <= SHADES; shade++) {
        shade_error((double)shade / SHADES, shades[shade]);
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(&errors[i], shades[(int)(errors[i] * SHADES)], SKINK_PIXEL_BYTES);
    }
    return (uint8_t *)errors;
}

flip_figures measure_flip(const skink_image *a, const skink_image *b, skink_image *map) {
    return measure_deep_flip(&(deep_image){*a}, &(deep_image){*b}, map);
}

flip_figures measure_deep_flip(const deep_image *a, const deep_image *b, skink_image *map) {
    size_t count = (size_t)a->image.width * a->image.height;
    float *errors = flip_errors(&a->image, &b->image);
    flip_figures figures = pool(errors, a->image.width, count);
    if (map) {
        *map = (skink_image){a->image.width, a->image.height, paint_over(errors, count)};
        mark_hidden_changes(a, b, map);
    } else {
        free(errors);
    }
    return figures;
}

bool is_tolerated(const flip_figures *figures, const flip_tolerance *tolerance) {
    return figures->mean <= tolerance->mean && figures->max <= tolerance->max;
}

cJSON *flip_json(const flip_figures *figures) {
    cJSON *object = or_exit(cJSON_CreateObject());
    cJSON_AddNumberToObject(object, "mean", figures->mean);
    cJSON_AddNumberToObject(object, "weighted_median", figures->weighted_median);
    cJSON_AddNumberToObject(object, "max", figures->max);
    const int at[] = {(int)figures->max_at[0], (int)figures->max_at[1]};
    cJSON_AddItemToObject(object, "max_at", cJSON_CreateIntArray(at, COUNT_OF(at)));
    return object;
}

cJSON *tolerance_json(const flip_tolerance *tolerance) {
    cJSON *object = or_exit(cJSON_CreateObject());
    cJSON_AddNumberToObject(object, "mean", tolerance->mean);
    cJSON_AddNumberToObject(object, "max", tolerance->max);
    return object;
}

char *describe_flip(const flip_figures *figures, const flip_tolerance *tolerance) {
    if (!tolerance) {
        return format_text("FLIP mean %.4g, max %.4g", figures->mean, figures->max);
    }
    return format_text(
        "FLIP mean %.4g (at most %g, margin %.2g), max %.4g (at most %g, margin %.2g)",
        figures->mean, tolerance->mean, tolerance->mean - figures->mean, figures->max,
        tolerance->max, tolerance->max - figures->max);
}
