// The language of a pack's custom uniforms. A vector is worked out a component at a time.
#ifndef ENGINES_IRIS_EXPRESSIONS_H
#define ENGINES_IRIS_EXPRESSIONS_H

#include "support/formula.h"

// A lookup's context starts with this.
typedef struct expression_context {
    size_t component;
} expression_context;

// NULL on failure.
const formula *parse_iris_expression(const char *text, arena *memory, failure *why);

#endif
