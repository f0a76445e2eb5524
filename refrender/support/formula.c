#include "support/formula.h"

#include "support/formula_functions.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FORMULA_BYTES = 4096 // which also bounds the depth of its tree
};

// A function of its operands, a path, or else a number.
struct formula {
    const formula_function *function;
    const formula *operands[2];
    formula_path path;
    double number;
};

typedef struct parser {
    const char *text;
    const char *next;
    arena *memory;
    failure *why;
} parser;

static const formula *parse_above(parser *p, int precedence);

static const formula *refuse(parser *p, const char *cause) {
    describe_failure(p->why, EXIT_BAD_INPUT, "%s at character %td of the formula '%s'", cause,
                     p->next - p->text + 1, p->text);
    return NULL;
}

static const formula *keep(arena *memory, formula node) {
    return memcpy(arena_allocate(memory, 1, sizeof node), &node, sizeof node);
}

static bool is_name_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static size_t name_length(const char *text) {
    size_t length = 0;
    while (is_name_character(text[length])) {
        length++;
    }
    return length;
}

static char peek(parser *p) {
    while (isspace((unsigned char)*p->next)) {
        p->next++;
    }
    return *p->next;
}

static bool accept(parser *p, char wanted) {
    bool found = peek(p) == wanted;
    p->next += found;
    return found;
}

static const char *copy_text(parser *p, const char *start, size_t length) {
    return arena_adopt(p->memory, or_exit(strndup(start, length)));
}

static const formula *parse_path(parser *p) {
    const char *start = p->next;
    LIST(const char *) keys = {0};
    do {
        bool is_bracketed = *p->next == '[';
        const char *key = p->next + (is_bracketed || *p->next == '.');
        size_t length = is_bracketed ? strcspn(key, "]") : name_length(key);
        if (length == 0 || (is_bracketed && key[length] != ']')) {
            free(keys.items);
            return refuse(p, "an unfinished name");
        }
        LIST_APPEND(&keys, copy_text(p, key, length));
        p->next = key + length + is_bracketed;
    } while (*p->next == '[' || *p->next == '.');
    formula_path path = {copy_text(p, start, (size_t)(p->next - start)),
                         arena_adopt(p->memory, keys.items), keys.count};
    return keep(p->memory, (formula){.path = path});
}

static const formula *parse_call(parser *p, size_t length) {
    formula call = {formula_functions};
    while (call.function->name && (strlen(call.function->name) != length ||
                                   strncmp(call.function->name, p->next, length) != 0)) {
        call.function++;
    }
    if (!call.function->name) {
        return refuse(p, "an unknown function");
    }
    p->next += length + 1;
    for (int i = 0; i < call.function->arity; i++) {
        if (i > 0 && !accept(p, ',')) {
            return refuse(p, "a missing ','");
        }
        call.operands[i] = parse_above(p, PRECEDENCE_ANY);
        if (!call.operands[i]) {
            return NULL;
        }
    }
    return accept(p, ')') ? keep(p->memory, call) : refuse(p, "a missing ')'");
}

static const formula *parse_operand(parser *p) {
    if (accept(p, '-')) {
        const formula *operand = parse_above(p, PRECEDENCE_PRODUCT);
        return operand ? keep(p->memory, (formula){&formula_negation, {operand}}) : NULL;
    }
    if (accept(p, '(')) {
        const formula *inner = parse_above(p, PRECEDENCE_ANY);
        return !inner || accept(p, ')') ? inner : refuse(p, "a missing ')'");
    }
    if (isdigit((unsigned char)*p->next)) {
        char *end = NULL;
        double number = strtod(p->next, &end);
        p->next = end;
        return constant_formula(number, p->memory);
    }
    size_t length = name_length(p->next);
    if (length == 0 && *p->next != '[') {
        return refuse(p, "a missing value");
    }
    return p->next[length] == '(' ? parse_call(p, length) : parse_path(p);
}

static const formula_function *peek_operator(parser *p) {
    peek(p);
    for (const formula_function *op = formula_operators; op->name; op++) {
        size_t length = strlen(op->name);
        bool is_word = is_name_character(op->name[0]);
        if (strncmp(p->next, op->name, length) == 0 &&
            (!is_word || name_length(p->next) == length)) {
            return op;
        }
    }
    return NULL;
}

// An operand, joined to those after it by every operator that binds tighter than `precedence`.
static const formula *parse_above(parser *p, int precedence) {
    const formula *left = parse_operand(p);
    const formula_function *op = NULL;
    bool has_compared = false;
    while (left && (op = peek_operator(p)) && op->precedence > precedence) {
        // 0 < u < 1 would compare the first answer with 1, which nobody means.
        if (has_compared && op->precedence == PRECEDENCE_COMPARISON) {
            return refuse(p, "a second comparison without 'and'");
        }
        has_compared = op->precedence == PRECEDENCE_COMPARISON;
        p->next += strlen(op->name);
        bool groups_rightwards = op->precedence == PRECEDENCE_POWER;
        const formula *right = parse_above(p, op->precedence - groups_rightwards);
        left = right ? keep(p->memory, (formula){op, {left, right}}) : NULL;
    }
    return left;
}

const formula *parse_formula(const char *text, arena *memory, failure *why) {
    if (strlen(text) > MAX_FORMULA_BYTES) {
        describe_failure(why, EXIT_BAD_INPUT, "a formula is past the limit of %d bytes",
                         MAX_FORMULA_BYTES);
        return NULL;
    }
    parser p = {text, text, memory, why};
    const formula *root = parse_above(&p, PRECEDENCE_ANY);
    return !root || peek(&p) == '\0' ? root : refuse(&p, "unexpected text");
}

const formula *constant_formula(double value, arena *memory) {
    return keep(memory, (formula){.number = value});
}

bool evaluate_formula(const formula *root, formula_lookup lookup, const void *context,
                      double *value, failure *why) {
    if (root->path.key_count > 0) {
        return lookup ? lookup(context, &root->path, value, why)
                      : FAIL(why, "'%s' is not a number", root->path.text);
    }
    double operands[2] = {0};
    for (size_t i = 0; i < COUNT_OF(operands) && root->operands[i]; i++) {
        if (!evaluate_formula(root->operands[i], lookup, context, &operands[i], why)) {
            return false;
        }
    }
    *value = root->function ? root->function->apply(operands[0], operands[1]) : root->number;
    return true;
}
