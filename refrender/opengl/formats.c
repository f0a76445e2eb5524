#include "opengl/formats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LEAST_NORMAL_HALF 0x1p-14F

enum {
    ALPHA = 3,
    FLOAT_BITS = 32,
    FLOAT_MANTISSA_BITS = 23,
    HALF_BITS = 16,
    SMALL_EXPONENT_BITS = 5,
};

static const struct {
    const char *name;
    gl_format format;
} mixed_formats[] = {
    {"RGBA", {UNSIGNED_NORMALIZED, {8, 8, 8, 8}}},
    {"R3_G3_B2", {UNSIGNED_NORMALIZED, {3, 3, 2}}},
    {"RGB565", {UNSIGNED_NORMALIZED, {5, 6, 5}}},
    {"RGB5_A1", {UNSIGNED_NORMALIZED, {5, 5, 5, 1}}},
    {"RGB10_A2", {UNSIGNED_NORMALIZED, {10, 10, 10, 2}}},
    {"RGB10_A2UI", {UNSIGNED_WHOLE, {10, 10, 10, 2}}},
    {"R11F_G11F_B10F", {FLOATING, {11, 11, 10}}},
    {"RGB9_E5", {FLOATING, {13, 13, 13}}}, // each channel keeps the precision of the brightest
};

bool format_named(const char *name, gl_format *format) {
    static const char *const endings[] = {"", "_SNORM", "F", "I", "UI"}; // by number_kind
    for (size_t i = 0; i < COUNT_OF(mixed_formats); i++) {
        if (strcmp(name, mixed_formats[i].name) == 0) {
            *format = mixed_formats[i].format;
            return true;
        }
    }
    size_t channels = strspn(name, "RGBA");
    char *ending = NULL;
    unsigned long bits = strtoul(name + channels, &ending, 10);
    *format = (gl_format){0};
    while (format->kind < COUNT_OF(endings) && strcmp(ending, endings[format->kind]) != 0) {
        format->kind++;
    }
    bool has_size = format->kind == FLOATING ? bits == HALF_BITS || bits == FLOAT_BITS
                                             : bits > 1 && bits <= HALF_BITS;
    if (channels == 0 || strncmp(name, "RGBA", channels) != 0 ||
        format->kind == COUNT_OF(endings) || !has_size) {
        return false;
    }
    memset(format->bits, (int)bits, channels);
    return true;
}

// A NaN becomes 0.
static float bounded(float value, float least, float most) {
    return value > least ? (value < most ? value : most) : value == value ? least : 0;
}

// A half has a sign and may be infinite. A smaller float has none, and stops at its greatest.
static float as_small_float(float value, unsigned bits) {
    unsigned mantissa_bits = bits - SMALL_EXPONENT_BITS - (bits == HALF_BITS);
    float steps = (float)(1U << mantissa_bits);
    float greatest = 0x1p16F - 0x1p15F / steps;
    float size = bits == HALF_BITS ? fabsf(value) : value < 0 ? 0 : value;
    if (size < LEAST_NORMAL_HALF) {
        size = rintf(size * (steps / LEAST_NORMAL_HALF)) * (LEAST_NORMAL_HALF / steps);
    } else if (size < INFINITY) {
        uint32_t word = 0;
        unsigned dropped = FLOAT_MANTISSA_BITS - mantissa_bits;
        memcpy(&word, &size, sizeof word);
        word = (word + (1U << (dropped - 1)) - 1 + (word >> dropped & 1)) >> dropped << dropped;
        memcpy(&size, &word, sizeof size);
        size = size <= greatest ? size : bits == HALF_BITS ? INFINITY : greatest;
    }
    return bits == HALF_BITS ? copysignf(size, value) : size;
}

static float stored_channel(number_kind kind, unsigned bits, float value) {
    if (kind == FLOATING) {
        return bits == FLOAT_BITS ? value : as_small_float(value, bits);
    }
    bool is_signed = kind == SIGNED_NORMALIZED || kind == SIGNED_WHOLE;
    float most = (float)((1U << (bits - is_signed)) - 1);
    if (kind == SIGNED_WHOLE || kind == UNSIGNED_WHOLE) {
        return truncf(bounded(value, is_signed ? -most - 1 : 0, most));
    }
    float levels = bounded(value, is_signed ? -1 : 0, 1) * most;
    return (float)(int32_t)(levels + copysignf(0.5F, levels)) / most;
}

texel stored_as(gl_format format, texel colour) {
    for (int i = 0; i <= ALPHA; i++) {
        colour.rgba[i] = format.bits[i] > 0
                             ? stored_channel(format.kind, format.bits[i], colour.rgba[i])
                             : (float)(i == ALPHA);
    }
    return colour;
}
