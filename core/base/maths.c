// Each function reduces its argument exactly, then sums a Taylor series by Horner's rule. floor,
// frexp and ldexp do not round, so they are the same everywhere.
#include "skink/maths.h"

#include <math.h>

#define LN_2 0.69314718055994530942
#define SQRT_HALF 0.70710678118654752440
#define EXP_ARGUMENT_LIMIT 800.0 // past it a double holds only 0 or infinity

#define SRGB_TOE_SLOPE 12.92
#define SRGB_TOE_ENCODED 0.04045
#define SRGB_TOE_LINEAR 0.0031308
#define SRGB_OFFSET 0.055
#define SRGB_GAMMA 2.4

enum {
    SERIES_TERMS = 14
};

// sin(x) / x if `first_factor` is 2, cos(x) if it is 1.
static double alternating_series(double x, int first_factor) {
    double sum = 1;
    for (int term = SERIES_TERMS; term >= 0; term--) {
        double factor = first_factor + 2 * term;
        sum = 1 - sum * x * x / (factor * (factor + 1));
    }
    return sum;
}

static double shifted_sine(double turns, int quarter_turns) {
    if (!isfinite(turns)) {
        return NAN;
    }
    double quarters = 4 * (turns - floor(turns));
    double whole = floor(quarters + 0.5);
    double radians = (quarters - whole) * (SKINK_PI / 2);
    int quadrant = ((int)whole + quarter_turns) % 4;
    double value =
        quadrant % 2 ? alternating_series(radians, 1) : radians * alternating_series(radians, 2);
    return quadrant >= 2 ? -value : value;
}

double skink_sin_turns(double turns) {
    return shifted_sine(turns, 0);
}

double skink_cos_turns(double turns) {
    return shifted_sine(turns, 1);
}

double skink_exp(double x) {
    if (isnan(x)) {
        return x;
    }
    x = fmin(fmax(x, -EXP_ARGUMENT_LIMIT), EXP_ARGUMENT_LIMIT);
    double octaves = floor(x / LN_2 + 0.5);
    double rest = x - octaves * LN_2;
    double sum = 1;
    for (int term = SERIES_TERMS; term >= 1; term--) {
        sum = 1 + sum * rest / term;
    }
    return ldexp(sum, (int)octaves);
}

static double natural_log(double x) {
    int octaves = 0;
    double mantissa = frexp(x, &octaves);
    if (mantissa < SQRT_HALF) {
        mantissa *= 2;
        octaves--;
    }
    double z = (mantissa - 1) / (mantissa + 1); // log(m) = 2 atanh(z)
    double sum = 0;
    for (int term = SERIES_TERMS; term >= 0; term--) {
        sum = sum * z * z + 1.0 / (2 * term + 1);
    }
    return 2 * z * sum + octaves * LN_2;
}

double skink_pow(double base, double exponent) {
    return base > 0 ? skink_exp(exponent * natural_log(base)) : 0;
}

double skink_srgb_to_linear(double encoded) {
    return encoded <= SRGB_TOE_ENCODED
               ? encoded / SRGB_TOE_SLOPE
               : skink_pow((encoded + SRGB_OFFSET) / (1 + SRGB_OFFSET), SRGB_GAMMA);
}

double skink_linear_to_srgb(double linear) {
    return linear <= SRGB_TOE_LINEAR
               ? linear * SRGB_TOE_SLOPE
               : (1 + SRGB_OFFSET) * skink_pow(linear, 1 / SRGB_GAMMA) - SRGB_OFFSET;
}
