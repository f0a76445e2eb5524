#include "opengl/blending.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    ALPHA = 3
};

static const char *const factor_names[] = {"ZERO",
                                           "ONE",
                                           "SRC_COLOR",
                                           "ONE_MINUS_SRC_COLOR",
                                           "DST_COLOR",
                                           "ONE_MINUS_DST_COLOR",
                                           "SRC_ALPHA",
                                           "ONE_MINUS_SRC_ALPHA",
                                           "DST_ALPHA",
                                           "ONE_MINUS_DST_ALPHA",
                                           "SRC_ALPHA_SATURATE"};

bool blend_named(const char *text, gl_blend *blend) {
    *blend = (gl_blend){strcmp(text, "off") != 0};
    size_t count = 0;
    for (; blend->is_on && *text && count < COUNT_OF(blend->factors); count++) {
        size_t length = strcspn(text, " \t");
        blend_factor *own = &blend->factors[count];
        while (strlen(factor_names[*own]) != length ||
               strncmp(text, factor_names[*own], length) != 0) {
            if (++*own == COUNT_OF(factor_names)) {
                return false;
            }
        }
        text += length + strspn(text + length, " \t");
    }
    if (count == 2) {
        memcpy(&blend->factors[2], blend->factors, 2 * sizeof *blend->factors);
    }
    return !blend->is_on || (!*text && (count == 2 || count == COUNT_OF(blend->factors)));
}

// They come in pairs, of which the second is one minus the first.
static float factor_of(blend_factor factor, const texel *source, const texel *held, int channel) {
    const float firsts[] = {0,
                            source->rgba[channel],
                            held->rgba[channel],
                            source->rgba[ALPHA],
                            held->rgba[ALPHA],
                            channel == ALPHA ? 1 : MIN(source->rgba[ALPHA], 1 - held->rgba[ALPHA])};
    return factor % 2 ? 1 - firsts[factor / 2] : firsts[factor / 2];
}

static texel blended(const gl_attachment *to, texel source, texel held) {
    number_kind kind = to->texture->format.kind;
    for (int i = 0; kind != FLOATING && i <= ALPHA; i++) {
        float least = kind == SIGNED_NORMALIZED ? -1 : 0;
        source.rgba[i] = source.rgba[i] > least ? MIN(source.rgba[i], 1) : least;
    }
    texel mixed;
    for (int i = 0; i <= ALPHA; i++) {
        const blend_factor *factors = &to->blend.factors[i == ALPHA ? 2 : 0];
        mixed.rgba[i] = source.rgba[i] * factor_of(factors[0], &source, &held, i) +
                        held.rgba[i] * factor_of(factors[1], &source, &held, i);
    }
    return mixed;
}

static bool is_finite(const texel *colour) {
    return isfinite(colour->rgba[0] + colour->rgba[1] + colour->rgba[2]);
}

void write_colours(gl_context *gl, const gl_draw *call, uint32_t x, uint32_t y,
                   const texel *colours) {
    for (uint32_t left = call->program->link.outputs; left; left &= left - 1, colours++) {
        size_t slot = (size_t)__builtin_ctz(left);
        const gl_attachment *to = &call->colours[slot];
        if (!takes_colour(call, slot)) {
            continue;
        }
        size_t index = (size_t)y * to->texture->width + x;
        bool blends = to->blend.is_on && to->texture->format.kind < SIGNED_WHOLE;
        store_texel(&gl->heap, to->texture, index,
                    blends ? blended(to, *colours, load_texel(&gl->heap, to->texture, index))
                           : *colours);
        if (to->texture->is_watched && !is_finite(colours)) {
            gl->is_not_finite[(size_t)y * gl->screen.height / to->texture->height *
                                  gl->screen.width +
                              (size_t)x * gl->screen.width / to->texture->width] = true;
        }
    }
}
