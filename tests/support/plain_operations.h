// What each of GLSL's operations must give, worked out in doubles and wide integers by the rules of
// docs/exactness.md.
#ifndef TESTS_SUPPORT_PLAIN_OPERATIONS_H
#define TESTS_SUPPORT_PLAIN_OPERATIONS_H

#include "support/memory.h"

#include <stdint.h>

enum {
    OPERAND_WORDS = 16
};

// The operations' operands are all views of the same words. The first three are the floats x, y and
// z, the ints i and j, and the uints u and v. The rest are declared by this, from `uvec4 words[4]`.
extern const char wide_operands[];

typedef struct expectation {
    const char *type;
    const char *expression;
    double values[OPERAND_WORDS];
    double slack; // at 0, the value is rounded to nearest and every bit counts
} expectation;

typedef LIST(expectation) expectations;

// Each adds the same expressions, whatever the words.
typedef void (*operation_group)(expectations *list, const uint32_t words[OPERAND_WORDS]);

void expect_arithmetic(expectations *list, const uint32_t words[OPERAND_WORDS]);
void expect_integers(expectations *list, const uint32_t words[OPERAND_WORDS]);
void expect_common(expectations *list, const uint32_t words[OPERAND_WORDS]);
void expect_elementary(expectations *list, const uint32_t words[OPERAND_WORDS]);
void expect_packing(expectations *list, const uint32_t words[OPERAND_WORDS]);
void expect_geometry(expectations *list, const uint32_t words[OPERAND_WORDS]);
void expect_matrices(expectations *list, const uint32_t words[OPERAND_WORDS]);

// To the nearest float, with no denormals.
double rounded(double number);

// The gap between the floats about a number.
double ulp_at(double number);

#endif
