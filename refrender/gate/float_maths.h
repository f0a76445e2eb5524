// Single-precision functions without branches or tables, so that a loop over them is vectorised.
// They use IEEE 754's basic operations alone, give the same bits everywhere, and are good to 2e-6.
#ifndef GATE_FLOAT_MATHS_H
#define GATE_FLOAT_MATHS_H

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

// A loop cannot be vectorised around a call, and a call would not use its caller's wider vectors.
#define INLINED static inline __attribute__((always_inline))

enum {
    FLOAT_FRACTION_BITS = FLT_MANT_DIG - 1
};

INLINED int32_t bits_of_float(float value) {
    int32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

INLINED float float_of_bits(int32_t bits) {
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// Unlike fmaxf(), one instruction.
INLINED float larger(float a, float b) {
    return a > b ? a : b;
}

INLINED float clamp_to_unit(float value) {
    return larger(value < 1 ? value : 1, 0);
}

// Of a positive normal number. Newton's method for its reciprocal needs no division.
INLINED float cube_root(float x) {
    const int32_t guess_within_4_percent = 0x54A2FA8C;
    const float third = 1.0F / 3;
    float r = float_of_bits(guess_within_4_percent - (int32_t)((float)bits_of_float(x) * third));
    r += r * third * (1 - x * r * r * r);
    r += r * third * (1 - x * r * r * r);
    r += r * third * (1 - x * r * r * r);
    return x * r * r;
}

// Of a positive normal number, by the series of atanh on a fraction between √½ and √2.
INLINED float natural_log(float x) {
    int32_t exponent = (bits_of_float(x) - bits_of_float((float)M_SQRT1_2)) >> FLOAT_FRACTION_BITS;
    float fraction = float_of_bits(bits_of_float(x) - exponent * (1 << FLOAT_FRACTION_BITS));
    float s = (fraction - 1) / (fraction + 1);
    float s2 = s * s;
    return (float)exponent * (float)M_LN2 +
           s * (2 + s2 * (2.0F / 3 + s2 * (2.0F / 5 + s2 * (2.0F / 7))));
}

// For x within ±87.
INLINED float natural_exp(float x) {
    const int32_t bias = FLT_MAX_EXP - 1;
    int32_t biased = (int32_t)(x * (float)M_LOG2E + ((float)bias + 0.5F));
    float r = x - (float)(biased - bias) * (float)M_LN2;
    float tail = 1.0F / 6 + r * (1.0F / 24 + r * (1.0F / 120 + r * (1.0F / 720)));
    return (1 + r * (1 + r * (0.5F + r * tail))) * float_of_bits(biased << FLOAT_FRACTION_BITS);
}

// For an exponent from 0 to 1. A base too small to matter gives 0.
INLINED float power(float base, float exponent) {
    const float least_base = 1e-30F;
    float raised = natural_exp(exponent * natural_log(larger(base, least_base)));
    return base > least_base ? raised : 0;
}

#endif
