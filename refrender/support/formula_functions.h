// The operators and functions that a formula can use.
#ifndef SUPPORT_FORMULA_FUNCTIONS_H
#define SUPPORT_FORMULA_FUNCTIONS_H

#include <stddef.h>

typedef struct formula_function {
    const char *name; // NULL ends a list
    double (*apply)(double a, double b);
    int arity;
    int precedence; // of an operator: higher binds tighter
    // In the place of `apply`, for one that takes `arity` operands or more. `context` is the
    // lookup's.
    double (*apply_list)(const double *values, size_t count, const void *context);
} formula_function;

enum {
    PRECEDENCE_ANY,
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_COMPARISON,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_POWER,
};

// An operator comes before any other that begins it.
extern const formula_function formula_operators[];
extern const formula_function formula_functions[];
extern const formula_function formula_negation;

double formula_power(double base, double exponent);

// Another program's formulas. Its operators and functions come before those above.
typedef struct formula_dialect {
    const formula_function *operators;
    const formula_function *functions;
    const formula_function *logical_not;
} formula_dialect;

#endif
