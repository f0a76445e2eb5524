// The operators and functions that a formula can use.
#ifndef SUPPORT_FORMULA_FUNCTIONS_H
#define SUPPORT_FORMULA_FUNCTIONS_H

#include <stddef.h>

typedef struct formula_function {
    const char *name; // NULL ends a list
    double (*apply)(double a, double b);
    int arity;
    int precedence; // of an operator: higher binds tighter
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

#endif
