// The ways in which one row of pixels changes another.
#ifndef SKINK_EXPRESSION_BLEND_H
#define SKINK_EXPRESSION_BLEND_H

#include "texture/expression/pixel.h"

typedef enum blend_mode {
    // Luanti's, for albedos.
    BLEND_OVER,
    BLEND_OVER_OPAQUE, // leaves alone whatever is not opaque
    BLEND_MASK,
    BLEND_OVERLAY,
    BLEND_HARDLIGHT,
    // For companions, by `cover`.
    BLEND_NORMAL,
    BLEND_SPECULAR,
    BLEND_CUT,
} blend_mode;

typedef struct blend_job {
    blend_mode mode;
    uint8_t *base;
    const uint8_t *top;
    size_t count;          // at least 1
    const uint32_t *cover; // 0 to 255 for each pixel
} blend_job;

void skink_blend(const blend_job *job);

#endif
