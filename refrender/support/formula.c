#include "support/formula.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FORMULA_BYTES = 4096 // which also bounds the depth of its tree
};

// A function of its operands, a path, or else a number.
struct formula {
    const formula_function *function;
    const formula *first;
    const formula *next; // of the same function's operands
    formula_path path;
    double number;
};

typedef struct parser {
    const char *text;
    const char *next;
    arena *memory;
    failure *why;
    const formula_dialect *dialect; // may be NULL
} parser;

static formula *parse_above(parser *p, int precedence);

static formula *refuse(parser *p, const char *cause) {
    describe_failure(p->why, EXIT_BAD_INPUT, "%s at character %td of the formula '%s'", cause,
                     p->next - p->text + 1, p->text);
    return NULL;
}

static formula *keep(arena *memory, formula node) {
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

static formula *parse_path(parser *p) {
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

// NULL if the list, which may be NULL, has none that the text starts with.
static const formula_function *find_at(const formula_function *list, const char *text) {
    for (; list && list->name; list++) {
        size_t length = strlen(list->name);
        if (strncmp(text, list->name, length) == 0 &&
            (!is_name_character(list->name[0]) || name_length(text) == length)) {
            return list;
        }
    }
    return NULL;
}

static formula *parse_call(parser *p, size_t length) {
    const formula_function *own = p->dialect ? find_at(p->dialect->functions, p->next) : NULL;
    formula call = {own ? own : find_at(formula_functions, p->next)};
    if (!call.function) {
        return refuse(p, "an unknown function");
    }
    p->next += length;
    accept(p, '(');
    const formula **link = &call.first;
    for (int i = 0; i < call.function->arity || (call.function->apply_list && peek(p) != ')');
         i++) {
        if (i > 0 && !accept(p, ',')) {
            return refuse(p, "a missing ','");
        }
        formula *operand = parse_above(p, PRECEDENCE_ANY);
        if (!operand) {
            return NULL;
        }
        *link = operand;
        link = &operand->next;
    }
    return accept(p, ')') ? keep(p->memory, call) : refuse(p, "a missing ')'");
}

static formula *parse_operand(parser *p) {
    const formula_function *prefix = accept(p, '-')                 ? &formula_negation
                                     : p->dialect && accept(p, '!') ? p->dialect->logical_not
                                                                    : NULL;
    if (prefix) {
        formula *operand = parse_above(p, PRECEDENCE_PRODUCT);
        return operand ? keep(p->memory, (formula){prefix, operand}) : NULL;
    }
    if (accept(p, '(')) {
        formula *inner = parse_above(p, PRECEDENCE_ANY);
        return !inner || accept(p, ')') ? inner : refuse(p, "a missing ')'");
    }
    if (isdigit((unsigned char)p->next[p->dialect && *p->next == '.'])) {
        char *end = NULL;
        double number = strtod(p->next, &end);
        p->next = end + (p->dialect && *end == 'f');
        return keep(p->memory, (formula){.number = number});
    }
    size_t length = name_length(p->next);
    if (length == 0 && *p->next != '[') {
        return refuse(p, "a missing value");
    }
    size_t blanks = p->dialect ? strspn(p->next + length, " \t") : 0;
    return p->next[length + blanks] == '(' ? parse_call(p, length) : parse_path(p);
}

static const formula_function *peek_operator(parser *p) {
    peek(p);
    const formula_function *own = p->dialect ? find_at(p->dialect->operators, p->next) : NULL;
    return own ? own : find_at(formula_operators, p->next);
}

// An operand, joined to those after it by every operator that binds tighter than `precedence`.
static formula *parse_above(parser *p, int precedence) {
    formula *left = parse_operand(p);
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
        formula *right = parse_above(p, op->precedence - groups_rightwards);
        left->next = right;
        left = right ? keep(p->memory, (formula){op, left}) : NULL;
    }
    return left;
}

const formula *parse_formula(const char *text, arena *memory, failure *why) {
    return parse_in_dialect(NULL, text, memory, why);
}

const formula *parse_in_dialect(const formula_dialect *dialect, const char *text, arena *memory,
                                failure *why) {
    if (strlen(text) > MAX_FORMULA_BYTES) {
        describe_failure(why, EXIT_BAD_INPUT, "a formula is past the limit of %d bytes",
                         MAX_FORMULA_BYTES);
        return NULL;
    }
    parser p = {text, text, memory, why, dialect};
    const formula *root = parse_above(&p, PRECEDENCE_ANY);
    return !root || peek(&p) == '\0' ? root : refuse(&p, "unexpected text");
}

const formula *constant_formula(double value, arena *memory) {
    return keep(memory, (formula){.number = value});
}

static bool apply_to_list(const formula *root, formula_lookup lookup, const void *context,
                          double *value, failure *why) {
    LIST(double) values = {0};
    bool ok = true;
    for (const formula *each = root->first; ok && each; each = each->next) {
        ok = evaluate_formula(each, lookup, context, value, why);
        LIST_APPEND(&values, *value);
    }
    *value = ok ? root->function->apply_list(values.items, values.count, context) : 0;
    free(values.items);
    return ok;
}

bool evaluate_formula(const formula *root, formula_lookup lookup, const void *context,
                      double *value, failure *why) {
    if (root->path.key_count > 0) {
        return lookup ? lookup(context, &root->path, value, why)
                      : FAIL(why, "'%s' is not a number", root->path.text);
    }
    if (root->function && root->function->apply_list) {
        return apply_to_list(root, lookup, context, value, why);
    }
    double operands[2] = {0};
    double *next = operands;
    for (const formula *each = root->first; each; each = each->next) {
        if (!evaluate_formula(each, lookup, context, next++, why)) {
            return false;
        }
    }
    *value = root->function ? root->function->apply(operands[0], operands[1]) : root->number;
    return true;
}
