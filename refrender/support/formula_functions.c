#include "support/formula_functions.h"

#include <math.h>
#include <skink/maths.h>

#define DEGREES_PER_TURN 360.0
#define FULL_BYTE 255.0

#define BINARY(name, result)                                                                       \
    static double name(double a, double b) {                                                       \
        return result;                                                                             \
    }

#define UNARY(name, result)                                                                        \
    static double name(double a, double unused) {                                                  \
        (void)unused;                                                                              \
        return result;                                                                             \
    }

BINARY(either, a != 0 || b != 0)
BINARY(both, a != 0 && b != 0)
BINARY(at_most, a <= b)
BINARY(at_least, a >= b)
BINARY(equal, a == b)
BINARY(unequal, a != b)
BINARY(below, a < b)
BINARY(above, a > b)
BINARY(sum, a + b)
BINARY(difference, a - b)
BINARY(product, (a) * (b))
BINARY(quotient, a / b)
// Unlike fmin and fmax these keep a NaN, so that it fails its check.
BINARY(least, a < b || isnan(a) ? a : b)
BINARY(most, a > b || isnan(a) ? a : b)
BINARY(diagonal, sqrt((a) * (a) + (b) * (b)))
UNARY(negative, 0 - a)
UNARY(magnitude, fabs(a))
UNARY(square_root, sqrt(a))
UNARY(round_down, floor(a))
UNARY(exponential, skink_exp(a))
UNARY(sine, skink_sin_turns(a / DEGREES_PER_TURN))
UNARY(cosine, skink_cos_turns(a / DEGREES_PER_TURN))
UNARY(linear_of_level, isnan(a) ? a : skink_srgb_to_linear(a / FULL_BYTE))
UNARY(level_of_linear, isnan(a) ? a : skink_linear_to_srgb(a) * FULL_BYTE)

static double power(double base, double exponent) {
    if (isnan(base) || (base < 0 && exponent != floor(exponent))) {
        return NAN;
    }
    double size = exponent == 0 ? 1 : skink_pow(fabs(base), exponent);
    return base < 0 && fmod(exponent, 2) != 0 ? -size : size;
}

const formula_function formula_operators[] = {
    {"or", 2, either, PRECEDENCE_OR},
    {"and", 2, both, PRECEDENCE_AND},
    {"<=", 2, at_most, PRECEDENCE_COMPARISON},
    {">=", 2, at_least, PRECEDENCE_COMPARISON},
    {"==", 2, equal, PRECEDENCE_COMPARISON},
    {"!=", 2, unequal, PRECEDENCE_COMPARISON},
    {"<", 2, below, PRECEDENCE_COMPARISON},
    {">", 2, above, PRECEDENCE_COMPARISON},
    {"+", 2, sum, PRECEDENCE_SUM},
    {"-", 2, difference, PRECEDENCE_SUM},
    {"*", 2, product, PRECEDENCE_PRODUCT},
    {"/", 2, quotient, PRECEDENCE_PRODUCT},
    {"^", 2, power, PRECEDENCE_POWER},
    {NULL},
};

const formula_function formula_functions[] = {
    {"abs", 1, magnitude},
    {"min", 2, least},
    {"max", 2, most},
    {"sqrt", 1, square_root},
    {"hypot", 2, diagonal},
    {"floor", 1, round_down},
    {"exp", 1, exponential},
    {"sin", 1, sine},
    {"cos", 1, cosine},
    {"linear", 1, linear_of_level},
    {"srgb", 1, level_of_linear},
    {NULL},
};

const formula_function formula_negation = {"-", 1, negative};
