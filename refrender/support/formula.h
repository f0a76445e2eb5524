// Arithmetic in a fixture: `[noon][open/stone/top].luma / 2`. docs/fixtures.md has the grammar.
#ifndef SUPPORT_FORMULA_H
#define SUPPORT_FORMULA_H

#include "support/formula_functions.h"
#include "support/memory.h"

typedef struct formula formula;

// A name, such as `a.b[c]`: the keys that lead to a number.
typedef struct formula_path {
    const char *text;
    const char **keys;
    size_t key_count;
} formula_path;

// Gives the number that a path names, or fails.
typedef bool (*formula_lookup)(const void *context, const formula_path *path, double *value,
                               failure *why);

// The formula belongs to `memory`.
const formula *parse_formula(const char *text, arena *memory, failure *why);

// The same, with Java's numbers and blanks.
const formula *parse_in_dialect(const formula_dialect *dialect, const char *text, arena *memory,
                                failure *why);

const formula *constant_formula(double value, arena *memory);

// A comparison gives 1 or 0. `lookup` may be NULL, where a formula can name nothing.
bool evaluate_formula(const formula *root, formula_lookup lookup, const void *context,
                      double *value, failure *why);

#endif
