#include "render/godot_values.h"

#include <math.h>
#include <skink/maths.h>
#include <string.h>

enum {
    ALPHA = 3
};

void decode_colours(const godot_uniform *godot, const shader_uniform *uniform, uint32_t *words) {
    for (uint32_t i = 0; godot->hints.is_colour && i < uniform->size; i++) {
        float encoded = 0;
        memcpy(&encoded, &words[i], sizeof encoded);
        bool is_alpha = godot->has_alpha && i % (ALPHA + 1) == ALPHA;
        words[i] = is_alpha ? words[i] : scalar_word(skink_srgb_to_linear(encoded), SCALAR_FLOAT);
    }
}

void write_godot_default(const godot_uniform *godot, const shader_uniform *uniform,
                         uint32_t *words) {
    if (uniform->initial && !godot->numbers) {
        memcpy(words, uniform->initial, uniform->size * sizeof *words);
        decode_colours(godot, uniform, words);
        return;
    }
    for (uint32_t i = 0; i < uniform->size; i++) {
        // With no default, a colour is opaque black and a matrix the identity.
        bool is_alpha = godot->hints.is_colour && godot->has_alpha && i == ALPHA;
        bool is_diagonal = godot->identity_side > 0 && i % (godot->identity_side + 1) == 0;
        words[i] = scalar_word(
            i < godot->number_count ? godot->numbers[i] : is_alpha || is_diagonal, uniform->kind);
    }
}
