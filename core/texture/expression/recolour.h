// The modifiers that change each pixel by itself.
#ifndef SKINK_EXPRESSION_RECOLOUR_H
#define SKINK_EXPRESSION_RECOLOUR_H

#include "texture/expression/pixel.h"

typedef enum recolour_kind {
    // Colour only: they change no companion, nor where one covers.
    RECOLOUR_BRIGHTEN,
    RECOLOUR_MULTIPLY,
    RECOLOUR_SCREEN,
    RECOLOUR_COLORIZE,
    RECOLOUR_HSL,
    RECOLOUR_COLORIZE_HSL,
    RECOLOUR_CONTRAST,
    // These may change coverage.
    RECOLOUR_OPACITY,
    RECOLOUR_NOALPHA,
    RECOLOUR_MAKEALPHA,
    RECOLOUR_INVERT,
} recolour_kind;

typedef struct contrast_line {
    float slope;
    float intercept; // with the half that makes truncation round
} contrast_line;

typedef struct hsl_change {
    int32_t hue;        // degrees
    int32_t saturation; // per cent
    int32_t lightness;  // per cent
} hsl_change;

typedef struct recolouring {
    recolour_kind kind;
    pixel colour; // for `[invert`, full in the channels to invert
    union {
        int32_t ratio; // 0 to 255
        hsl_change hsl;
        contrast_line line;
    };
    bool keeps_alpha; // where `[colorize` or `[colorizehsl` would change it
} recolouring;

static inline bool recolouring_is_colour_only(const recolouring *how) {
    return how->kind < RECOLOUR_OPACITY;
}

// Both run from -127 to 127.
contrast_line skink_contrast_line(int32_t contrast, int32_t brightness);

// `result` is the size of `source`, and may be the same image.
void skink_recolour(const recolouring *how, const skink_image *source, skink_image *result);

#endif
