// A seeded shader, as GLSL for support/shader_rig.h and as a tree that plain_shader.c can run. Its
// flow depends on uints alone. Its floats go into a trace, which the tree knows nothing of.
#ifndef TESTS_SUPPORT_RANDOM_SHADER_H
#define TESTS_SUPPORT_RANDOM_SHADER_H

#include "support/memory.h"

#include <stdint.h>

#define RANDOM_SAMPLER "image"
#define RANDOM_TABLE 3, 1, 4, 15, 92 // both a constant and a uniform of the shader's

enum {
    MOST_VALUE_WORDS = 6,
    MOST_PARAMETERS = 3,
    MOST_SLOTS = 1024,
    GLOBAL_SLOTS = 8, // a lane's results start with these, then its trace and whether it discarded
    TRACE_WORD = GLOBAL_SLOTS,
    DISCARD_WORD,
    RANDOM_RESULT_WORDS = 12,
    LOOP_TURNS = 3,  // at most
    INDEX_RANGE = 8, // an index is `value % INDEX_RANGE - INDEX_UNDER`
    INDEX_UNDER = 2,
    SLOPE_RANGE = 1024, // a derivative is of `value % SLOPE_RANGE`
};

// With what each has in `number` and in `parts`.
typedef enum tree_kind {
    TREE_LITERAL,   // its value
    TREE_INPUT,     // which of the lane's four
    TREE_PLACE,     // its first slot; any index
    TREE_TABLE,     // an index
    TREE_OPERATOR,  // its character; two operands
    TREE_CHOICE,    // a condition and two values
    TREE_BOTH,      // two conditions
    TREE_EITHER,    // two conditions
    TREE_SLOPE,     // 1 across or 2 down; a value
    TREE_CONSTRUCT, // a list of words
    TREE_CALL,      // the caller's first slot for the arguments; a list of them, and the function
    TREE_FUNCTION,  // a list of parameters, and the body
    TREE_PARAMETER, // its first slot
    TREE_ASSIGN,    // a place and a value
    TREE_IF,        // a condition and two lists of statements
    TREE_LOOP,      // 1 if it tests last; a condition, the body, and any step
    TREE_SWITCH,    // a value and a list of cases
    TREE_CASE,      // a bit for each value that leads to it; a list of statements
    TREE_BREAK,
    TREE_CONTINUE,
    TREE_RETURN, // a value
    TREE_DISCARD,
    TREE_NOTHING,
} tree_kind;

typedef struct tree {
    tree_kind kind;
    uint32_t number;
    const struct tree *parts[3];
    const char *text;
    const struct tree *next; // in a list
    uint32_t size;           // of a value, in words
    uint32_t length;         // that a place's index is held to
    bool is_global;          // a place
    bool is_copied_in;       // these two, a parameter
    bool is_copied_out;
} tree;

typedef struct random_shader {
    const char *text;
    const tree *body;
    arena memory;
} random_shader;

random_shader make_random_shader(uint64_t seed);

// What the four lanes of a quad must give, from four inputs each. It leaves the trace alone.
void run_plain_shader(const random_shader *shader, const uint32_t *inputs, uint32_t *results);

#endif
