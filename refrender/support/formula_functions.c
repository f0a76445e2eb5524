#include "support/formula_functions.h"

#include "support/vector.h"

#include <math.h>
#include <skink/maths.h>
#include <stdbool.h>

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

// A NaN is neither true nor false, so that it fails its check whichever way that is put.
static double verdict(double a, double b, bool holds) {
    return isunordered(a, b) ? NAN : (double)holds;
}

BINARY(either, fabs(a) > 0 || fabs(b) > 0 ? 1 : verdict(a, b, false))
BINARY(both, a == 0 || b == 0 ? 0 : verdict(a, b, true))
BINARY(at_most, verdict(a, b, a <= b))
BINARY(at_least, verdict(a, b, a >= b))
BINARY(equal, verdict(a, b, a == b))
BINARY(unequal, verdict(a, b, a != b))
BINARY(below, verdict(a, b, a < b))
BINARY(above, verdict(a, b, a > b))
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

double formula_power(double base, double exponent) {
    if (isunordered(base, exponent) || (base < 0 && exponent != floor(exponent))) {
        return NAN;
    }
    double size = exponent == 0 ? 1 : skink_pow(fabs(base), exponent);
    return base < 0 && fmod(exponent, 2) != 0 ? -size : size;
}

const formula_function formula_operators[] = {
    {"or", either, 2, PRECEDENCE_OR},
    {"and", both, 2, PRECEDENCE_AND},
    {"<=", at_most, 2, PRECEDENCE_COMPARISON},
    {">=", at_least, 2, PRECEDENCE_COMPARISON},
    {"==", equal, 2, PRECEDENCE_COMPARISON},
    {"!=", unequal, 2, PRECEDENCE_COMPARISON},
    {"<", below, 2, PRECEDENCE_COMPARISON},
    {">", above, 2, PRECEDENCE_COMPARISON},
    {"+", sum, 2, PRECEDENCE_SUM},
    {"-", difference, 2, PRECEDENCE_SUM},
    {"*", product, 2, PRECEDENCE_PRODUCT},
    {"/", quotient, 2, PRECEDENCE_PRODUCT},
    {"^", formula_power, 2, PRECEDENCE_POWER},
    {NULL},
};

const formula_function formula_functions[] = {
    {"abs", magnitude, 1},
    {"min", least, 2},
    {"max", most, 2},
    {"sqrt", square_root, 1},
    {"hypot", diagonal, 2},
    {"floor", round_down, 1},
    {"exp", exponential, 1},
    {"sin", sine, 1},
    {"cos", cosine, 1},
    {"linear", linear_of_level, 1},
    {"srgb", level_of_linear, 1},
    {NULL},
};

const formula_function formula_negation = {"-", negative, 1};
