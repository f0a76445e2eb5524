// The modifiers that change each pixel by itself.
#ifndef SKINK_EXPRESSION_RECOLOR_H
#define SKINK_EXPRESSION_RECOLOR_H

#include "texture/expression/pixel.h"

typedef enum recolor_kind {
    // Colour only: they change no companion, nor where one covers.
    RECOLOR_BRIGHTEN,
    RECOLOR_MULTIPLY,
    RECOLOR_SCREEN,
    RECOLOR_COLORIZE,
    RECOLOR_HSL,
    RECOLOR_COLORIZE_HSL,
    RECOLOR_CONTRAST,
    // These may change coverage.
    RECOLOR_OPACITY,
    RECOLOR_NOALPHA,
    RECOLOR_MAKEALPHA,
    RECOLOR_INVERT,
} recolor_kind;

typedef struct contrast_line {
    float slope;
    float intercept; // with the half that makes truncation round
} contrast_line;

typedef struct hsl_change {
    int32_t hue;        // degrees
    int32_t saturation; // per cent
    int32_t lightness;  // per cent
} hsl_change;

typedef struct recoloring {
    recolor_kind kind;
    pixel color; // for `[invert`, full in the channels to invert
    union {
        int32_t ratio; // 0 to 255
        hsl_change hsl;
        contrast_line line;
    };
    bool keeps_alpha; // where `[colorize` or `[colorizehsl` would change it
} recoloring;

static inline bool recoloring_is_color_only(const recoloring *how) {
    return how->kind < RECOLOR_OPACITY;
}

// Both run from -127 to 127.
contrast_line skink_contrast_line(int32_t contrast, int32_t brightness);

// `result` is the size of `source`, and may be the same image.
void skink_recolor(const recoloring *how, const skink_image *source, skink_image *result);

#endif
