// No two arguments of one call may draw numbers, since C leaves their order to the compiler.
#include "support/random_shader.h"

#include "support/made_images.h"

#include <check.h>

#define TEXT_OF(...) #__VA_ARGS__
#define EXPANDED_TEXT_OF(...) TEXT_OF(__VA_ARGS__)

#define OPENING                                                                                    \
    "struct S { uint m; uvec2 n; uint k[3]; };\n"                                                  \
    "const uint fixed_table[] = uint[](" EXPANDED_TEXT_OF(                                         \
        RANDOM_TABLE) ");\n"                                                                       \
                      "uniform uint given_table[5] = fixed_table;\n"                               \
                      "uniform float gain = 0.75;\n"                                               \
                      "uniform sampler2D " RANDOM_SAMPLER ";\n"                                    \
                      "uint g0, g1, trace; S g2; uvec4 inputs; float shade;\n"
#define CLOSING                                                                                    \
    "void main() { inputs = given(0); body();\n"                                                   \
    "put(uvec4(g0, g1, g2.m, g2.n.x)); put(uvec4(g2.n.y, g2.k[0], g2.k[1], g2.k[2]));\n"           \
    "put(uvec4(trace, gl_HelperInvocation, 0, 0)); }\n"

enum {
    FUNCTIONS = 5,
    MOST_VARIABLES = 64,
    CASE_VALUES = 6,
    MOST_TURNS = 400, // of all loops together, so that a lane that discards still runs to its end
    MOST_DRAWS = 900,
};

typedef struct shape {
    const char *type;
    uint32_t size;
} shape;

static const shape shapes[] = {{"uint", 1},  {"uint", 1},    {"uint", 1},
                               {"uvec3", 3}, {"uint[4]", 4}, {"S", 6}};
static const shape *const scalar = &shapes[0];
static const shape *const record = &shapes[5];

typedef struct variable {
    const char *name;
    const shape *shape;
    uint32_t slot;
    bool is_global;
    bool is_fixed;
} variable;

typedef struct function {
    const tree *tree;
    const shape *shapes[MOST_PARAMETERS];
    bool is_pure; // it writes no global and no argument, so it may be called in any expression
    uint32_t turns;
    uint32_t draws; // with those of its calls: a measure of its size
} function;

// Where a statement stands.
typedef struct scope {
    uint32_t variables;
    uint32_t repeats; // how often it may run in one call
    bool can_break;
    bool can_continue;
} scope;

typedef struct grower {
    uint64_t seed;
    arena *memory;
    function functions[FUNCTIONS + 1];
    uint32_t finished; // the next is the one in hand
    variable variables[MOST_VARIABLES];
    scope here;
    uint32_t slots;
    uint32_t textures;
} grower;

static uint32_t draw(grower *g, size_t limit) {
    g->functions[g->finished].draws++;
    return seeded_below(&g->seed, (uint32_t)limit);
}

static function *in_hand(grower *g) {
    return &g->functions[g->finished];
}

PRINTF_LIKE(2) static const char *text(grower *g, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *made = format_values(format, values);
    va_end(values);
    return arena_adopt(g->memory, made);
}

static tree *keep(grower *g, tree node, const char *source) {
    tree *kept = arena_allocate(g->memory, 1, sizeof *kept);
    *kept = node;
    kept->text = source;
    return kept;
}

static const char *joined(grower *g, const tree *list, const char *between) {
    return list && list->next
               ? text(g, "%s%s%s", list->text, between, joined(g, list->next, between))
           : list ? list->text
                  : "";
}

typedef struct chain {
    tree *first;
    tree *last;
} chain;

static void link_to(chain *list, tree *node) {
    if (list->last) {
        list->last->next = node;
    }
    list->first = list->first ? list->first : node;
    list->last = node;
}

static tree *literal(grower *g, uint32_t number) {
    return keep(g, (tree){TREE_LITERAL, number}, text(g, "%uu", number));
}

// The name must not be drawn as a variable yet, which show() sees to.
static variable new_variable(grower *g, const shape *kind) {
    g->slots += kind->size;
    return (variable){text(g, "v%u", g->slots), kind, g->slots - kind->size};
}

static void show(grower *g, variable made) {
    g->variables[g->here.variables] = made;
    g->here.variables += g->here.variables + 1 < MOST_VARIABLES;
}

static tree *whole(grower *g, const variable *of) {
    return keep(g,
                (tree){TREE_PLACE, of->slot, .size = of->shape->size, .is_global = of->is_global},
                of->name);
}

// NULL if none fits. Any shape does where `kind` is NULL.
static const variable *some_variable(grower *g, const shape *kind, bool is_written) {
    uint32_t start = draw(g, g->here.variables);
    for (uint32_t i = 0; i < g->here.variables; i++) {
        const variable *each = &g->variables[(start + i) % g->here.variables];
        bool is_barred = is_written && (each->is_fixed || (each->is_global && in_hand(g)->is_pure));
        if (!is_barred && (!kind || each->shape->size == kind->size)) {
            return each;
        }
    }
    return NULL;
}

static tree *operation(grower *g, char sign, const tree *a, const tree *b) {
    return keep(g, (tree){TREE_OPERATOR, (uint32_t)sign, {a, b}},
                text(g, "(%s %c%s %s)", a->text, sign, sign == '>' ? ">" : "", b->text));
}

static tree *expression(grower *g, int depth);

// A literal index that is out of bounds would be an error, so each has an input in it.
static tree *unknown(grower *g, int depth) {
    uint32_t word = draw(g, 4);
    tree *input = keep(g, (tree){TREE_INPUT, word}, text(g, "inputs[%u]", word));
    if (depth <= 0) {
        return input;
    }
    return operation(g, '+', input, expression(g, depth - 1));
}

static const char *as_index(grower *g, const tree *value) {
    return text(g, "[int(%s %% %du) - %d]", value->text, INDEX_RANGE, INDEX_UNDER);
}

static tree *word_in(grower *g, const variable *of, int depth) {
    static const struct {
        const char *name;
        uint32_t offset;
        uint32_t length;
    } members[] = {{".m", 0, 1}, {".n", 1, 2}, {".k", 3, 3}};
    tree *place = whole(g, of);
    place->length = place->size;
    place->size = 1;
    if (of->shape == record) {
        uint32_t member = draw(g, COUNT_OF(members));
        place->text = text(g, "%s%s", place->text, members[member].name);
        place->number += members[member].offset;
        place->length = members[member].length;
    }
    if (place->length > 1 && draw(g, 3) == 0) {
        place->parts[0] = unknown(g, depth - 1);
        place->text = text(g, "%s%s", place->text, as_index(g, place->parts[0]));
    } else if (place->length > 1) {
        uint32_t index = draw(g, place->length);
        place->number += index;
        place->text = text(g, "%s[%u]", place->text, index);
    }
    return place;
}

static tree *value_of(grower *g, const shape *kind, int depth) {
    if (kind->size == 1) {
        return expression(g, depth);
    }
    const variable *source = draw(g, 2) ? some_variable(g, kind, false) : NULL;
    if (source) {
        return whole(g, source);
    }
    chain words = {0};
    const char *texts[MOST_VALUE_WORDS] = {0};
    for (uint32_t i = 0; i < kind->size; i++) {
        link_to(&words, expression(g, 0));
        texts[i] = words.last->text;
    }
    return keep(g, (tree){TREE_CONSTRUCT, 0, {words.first}},
                kind == record ? text(g, "S(%s, uvec2(%s, %s), uint[](%s, %s, %s))", texts[0],
                                      texts[1], texts[2], texts[3], texts[4], texts[5])
                               : text(g, "%s(%s)", kind->type, joined(g, words.first, ", ")));
}

static bool take_turns(grower *g, uint32_t turns) {
    bool has_room = in_hand(g)->turns + turns * g->here.repeats <= MOST_TURNS;
    in_hand(g)->turns += has_room ? turns * g->here.repeats : 0;
    return has_room;
}

// NULL where no call fits.
static tree *call(grower *g, bool must_be_pure) {
    uint32_t number = draw(g, g->finished);
    const function *callee = &g->functions[number];
    if (g->finished == 0 || ((must_be_pure || in_hand(g)->is_pure) && !callee->is_pure) ||
        in_hand(g)->draws + callee->draws > MOST_DRAWS || !take_turns(g, callee->turns)) {
        return NULL;
    }
    in_hand(g)->draws += callee->draws;
    chain given = {0};
    const shape *const *kind = callee->shapes;
    for (const tree *own = callee->tree->parts[0]; own; own = own->next, kind++) {
        const variable *target = some_variable(g, (*kind)->size > 1 ? *kind : NULL, true);
        if (own->is_copied_out && !target) {
            return NULL;
        }
        link_to(&given, !own->is_copied_out ? value_of(g, *kind, 1)
                        : own->size > 1     ? whole(g, target)
                                            : word_in(g, target, 0));
    }
    g->slots += callee->tree->size;
    return keep(g, (tree){TREE_CALL, g->slots - callee->tree->size, {given.first, callee->tree}},
                text(g, "f%u(%s)", number, joined(g, given.first, ", ")));
}

static tree *condition(grower *g, int depth) {
    uint32_t kind = depth > 0 ? draw(g, 5) : 2;
    if (kind >= 2) {
        tree *value = draw(g, 3) ? unknown(g, depth) : expression(g, depth);
        tree *rest = operation(g, '%', value, literal(g, 5));
        return operation(g, '<', rest, literal(g, 1 + draw(g, 4)));
    }
    tree *a = condition(g, depth - 1);
    tree *b = condition(g, depth);
    return keep(g, (tree){kind ? TREE_BOTH : TREE_EITHER, 0, {a, b}},
                text(g, "(%s %s %s)", a->text, kind ? "&&" : "||", b->text));
}

static tree *choice(grower *g, int depth) {
    tree *test = condition(g, depth);
    tree *yes = expression(g, depth);
    tree *no = expression(g, depth);
    return keep(g, (tree){TREE_CHOICE, 0, {test, yes, no}},
                text(g, "(%s ? %s : %s)", test->text, yes->text, no->text));
}

static tree *expression(grower *g, int depth) {
    uint32_t kind = draw(g, depth > 0 ? 13 : 6);
    tree *called = kind == 6 ? call(g, true) : NULL;
    if (called || kind == 0) {
        return called ? called : literal(g, draw(g, 40));
    }
    if (kind <= 6) {
        return kind == 1 ? unknown(g, 0) : word_in(g, some_variable(g, NULL, false), depth);
    }
    if (kind == 7) {
        return choice(g, depth - 1);
    }
    tree *a = unknown(g, depth - 1);
    if (kind == 8) {
        return keep(g, (tree){TREE_TABLE, 0, {a}},
                    text(g, "%s_table%s", draw(g, 2) ? "fixed" : "given", as_index(g, a)));
    }
    if (kind == 9) {
        uint32_t step = 1 + draw(g, 2);
        return keep(
            g, (tree){TREE_SLOPE, step, {a}},
            text(g, "uint(int(dFd%c(float(%s %% %du))))", " xy"[step], a -> text, SLOPE_RANGE));
    }
    tree *b = expression(g, depth - 1);
    return operation(g, "+*^^/%>"[draw(g, 7)], a, b);
}

// Each $ is a float, and each # a uint.
static const char *float_text(grower *g, int depth) {
    static const char *const forms[] = {"shade",
                                        "unset",
                                        "gain",
                                        "0.0",
                                        "-1.5",
                                        "uintBitsToFloat(#)",
                                        "float(# % 97u) / 16.0",
                                        "float(int(#))", // the leaves end here
                                        "$ + $",
                                        "$ - $",
                                        "$ * $",
                                        "$ / $",
                                        "sin($)",
                                        "pow($, $)",
                                        "mod($, $)",
                                        "min($, $)",
                                        "fract($)",
                                        "sqrt($)",
                                        "mix($, $, $)",
                                        "dFdx($)",
                                        "fwidth($)",
                                        "$ < $ ? $ : $",
                                        "normalize(vec2($, $)).x",
                                        "float(uint($))",
                                        "(mat2($, $, 1, 0) * vec2($)).y"};
    const size_t leaves = 8;
    const char *form = forms[draw(g, depth > 0 ? COUNT_OF(forms) : leaves)];
    if (depth > 1 && g->textures > 0 && draw(g, 4) == 0 && take_turns(g, 3)) {
        form = "texture(" RANDOM_SAMPLER ", vec2(# % 97u, # % 89u) / 128.0).g";
        g->textures--;
        in_hand(g)->draws += MOST_DRAWS / 3;
    }
    const char *made = "";
    for (; *form; form++) {
        made = *form == '$'   ? text(g, "%s(%s)", made, float_text(g, depth - 1))
               : *form == '#' ? text(g, "%s%s", made, unknown(g, 0)->text)
                              : text(g, "%s%c", made, *form);
    }
    return made;
}

static tree *float_step(grower *g) {
    return keep(
        g, (tree){TREE_NOTHING},
        text(g, "shade = %s; trace = trace * 31u + floatBitsToUint(shade);", float_text(g, 2)));
}

static tree *assign(grower *g, const tree *place, const tree *value) {
    return keep(g, (tree){TREE_ASSIGN, 0, {place, value}},
                text(g, "%s = %s;", place->text, value->text));
}

static tree *declaration(grower *g) {
    variable made = new_variable(g, &shapes[draw(g, COUNT_OF(shapes))]);
    tree *node = draw(g, 3) ? assign(g, whole(g, &made), value_of(g, made.shape, 2))
                            : keep(g, (tree){TREE_NOTHING}, text(g, "%s;", made.name));
    node->text = text(g, "%s %s", made.shape->type, node->text);
    made.is_fixed = node->kind == TREE_ASSIGN && draw(g, 2);
    show(g, made);
    return node;
}

// Most add to what was there, so that few faults are overwritten.
static tree *assignment(grower *g) {
    const variable *target = some_variable(g, NULL, true);
    uint32_t kind = draw(g, 6);
    if (!target || kind == 0) {
        return target ? assign(g, whole(g, target), value_of(g, target->shape, 2)) : declaration(g);
    }
    tree *place = word_in(g, target, 0);
    tree *called = kind <= 2 ? call(g, false) : NULL;
    return assign(g, place, called ? called : operation(g, '+', place, expression(g, 2)));
}

static tree *jump(grower *g) {
    uint32_t kind = draw(g, 6);
    if (kind <= 1 && g->here.can_break) {
        return keep(g, (tree){TREE_BREAK}, "break;");
    }
    if (kind <= 3 && g->here.can_continue) {
        return keep(g, (tree){TREE_CONTINUE}, "continue;");
    }
    if (kind != 4 || g->finished == FUNCTIONS) {
        return keep(g, (tree){kind == 5 ? TREE_DISCARD : TREE_NOTHING},
                    kind == 5 ? "discard;" : ";");
    }
    tree *value = expression(g, 1);
    return keep(g, (tree){TREE_RETURN, 0, {value}}, text(g, "return %s;", value->text));
}

static tree *statement(grower *g, int depth);

// Folds a variable into a global, or in a pure function into its first local.
static tree *witness(grower *g) {
    tree *sum = whole(g, &g->variables[in_hand(g)->is_pure ? 3 : draw(g, 2)]);
    tree *seen = word_in(g, some_variable(g, NULL, false), 0);
    return assign(g, sum, operation(g, '+', operation(g, '*', sum, literal(g, 3)), seen));
}

static chain block(grower *g, int depth, uint32_t count) {
    uint32_t outer = g->here.variables;
    chain list = {0};
    for (uint32_t i = 0; i < count; i++) {
        link_to(&list, statement(g, depth));
    }
    link_to(&list, witness(g));
    g->here.variables = outer;
    return list;
}

static chain inner_block(grower *g, int depth, uint32_t odds_of_jump) {
    chain list = block(g, depth - 1, draw(g, 3));
    if (draw(g, odds_of_jump) == 0) {
        link_to(&list, jump(g));
    }
    return list;
}

static tree *branch(grower *g, int depth) {
    tree *test = condition(g, 1);
    tree *yes = inner_block(g, depth, 2).first;
    tree *no = draw(g, 2) ? inner_block(g, depth, 4).first : NULL;
    return keep(g, (tree){TREE_IF, 0, {test, yes, no}},
                text(g, "if (%s) {\n%s\n} else {\n%s\n}", test->text, joined(g, yes, "\n"),
                     joined(g, no, "\n")));
}

static const char *loop_text(grower *g, uint32_t form, const char *counter, const char *test,
                             const char *body) {
    switch (form) {
    case 0:
        return text(g, "for (uint %s = 0u; %s; %s++) {\n%s\n}", counter, test, counter, body);
    case 1:
        return text(g, "uint %s = 0u; while (%s) { %s++;\n%s\n}", counter, test, counter, body);
    case 2:
        return text(g, "uint %s = 0u; for (;;) { if (!%s) break; %s++;\n%s\n}", counter, test,
                    counter, body);
    default:
        return text(g, "uint %s = 0u; do { %s++;\n%s\n} while (%s);", counter, counter, body, test);
    }
}

// As a tree, it is an `if (true)` round the counter's start and the loop.
static tree *loop(grower *g, int depth) {
    scope outer = g->here;
    variable counter = new_variable(g, scalar);
    counter.is_fixed = true;
    show(g, counter);
    g->here = (scope){g->here.variables, outer.repeats * (LOOP_TURNS + 1), true, true};
    tree *count = whole(g, &counter);
    tree *test = operation(g, '<', count, literal(g, LOOP_TURNS));
    if (draw(g, 3)) {
        tree *own = condition(g, 1);
        test = keep(g, (tree){TREE_BOTH, 0, {test, own}},
                    text(g, "(%s && %s)", test->text, own->text));
    }
    uint32_t form = draw(g, 5);
    tree *body = inner_block(g, depth, 8).first;
    tree *step = assign(g, count, operation(g, '+', count, literal(g, 1)));
    tree *start = assign(g, count, literal(g, 0));
    step->next = form == 0 ? NULL : body;
    start->next = keep(g,
                       form == 0 ? (tree){TREE_LOOP, 0, {test, body, step}}
                                 : (tree){TREE_LOOP, form > 2, {test, step}},
                       "");
    g->here = outer;
    return keep(g, (tree){TREE_IF, 0, {literal(g, 1), start}},
                loop_text(g, form, counter.name, test->text, joined(g, body, "\n")));
}

static tree *one_case(grower *g, int depth, uint32_t values, bool is_default) {
    const char *labels = is_default ? "default: " : "";
    for (uint32_t value = 0; !is_default && value < CASE_VALUES; value++) {
        labels = values >> value & 1 ? text(g, "%scase %uu: ", labels, value) : labels;
    }
    chain body = inner_block(g, depth, 5);
    if (draw(g, 2)) {
        link_to(&body, keep(g, (tree){TREE_BREAK}, "break;"));
    }
    return keep(g, (tree){TREE_CASE, values, {body.first}},
                text(g, "%s{\n%s\n}", labels, joined(g, body.first, "\n")));
}

static tree *selection(grower *g, int depth) {
    enum {
        CASES = 3
    };
    tree *given = unknown(g, 1);
    tree *value = operation(g, '%', given, literal(g, CASE_VALUES));
    uint32_t values[CASES + 1] = {1, 2, 4}; // the last lead to no case, unless to the default
    for (uint32_t i = CASES; i < CASE_VALUES; i++) {
        values[draw(g, CASES + 1)] |= 1U << i;
    }
    uint32_t fallback = draw(g, CASES + 1);
    values[fallback] |= values[CASES];
    scope outer = g->here;
    g->here.can_break = true;
    chain cases = {0};
    for (uint32_t i = 0; i < CASES; i++) {
        link_to(&cases, one_case(g, depth, values[i], i == fallback));
    }
    g->here = outer;
    return keep(g, (tree){TREE_SWITCH, 0, {value, cases.first}},
                text(g, "switch (%s) {\n%s\n}", value->text, joined(g, cases.first, "\n")));
}

static tree *statement(grower *g, int depth) {
    uint32_t kind = draw(g, depth > 0 ? 15 : 8);
    if (kind < 2) {
        return declaration(g);
    }
    if (kind < 8) {
        return kind < 4 ? float_step(g) : assignment(g);
    }
    if (kind >= 12 && take_turns(g, LOOP_TURNS + 1)) {
        return loop(g, depth);
    }
    return kind == 8 ? selection(g, depth) : branch(g, depth);
}

static tree *parameter(grower *g, const shape *kind) {
    static const char *const qualifiers[] = {"in", "const", "inout", "out"};
    uint32_t how = draw(g, in_hand(g)->is_pure ? 2 : COUNT_OF(qualifiers));
    variable made = new_variable(g, kind);
    made.is_fixed = how == 1;
    show(g, made);
    return keep(g,
                (tree){TREE_PARAMETER, made.slot, .size = kind->size,
                       .is_copied_in = how<3, .is_copied_out = how> 1},
                text(g, "%s %s %s", qualifiers[how], kind->type, made.name));
}

// Its first local is never set, and neither is its result now and then.
static const tree *grow_function(grower *g) {
    function *made = in_hand(g);
    bool is_body = g->finished == FUNCTIONS;
    made->is_pure = !is_body && draw(g, 2);
    g->slots = 0;
    g->textures = is_body || g->finished == 0;
    g->here = (scope){3, 1};
    variable sum = new_variable(g, scalar);
    show(g, sum);
    chain parameters = {0};
    for (uint32_t i = 0, count = is_body ? 0 : 1 + draw(g, MOST_PARAMETERS); i < count; i++) {
        made->shapes[i] = &shapes[draw(g, COUNT_OF(shapes))];
        link_to(&parameters, parameter(g, made->shapes[i]));
    }
    uint32_t size = g->slots;
    chain body = is_body ? block(g, 3, 7) : block(g, (int)draw(g, 3), 2);
    for (int i = 0; is_body && i < 4; i++) {
        link_to(&body, float_step(g));
    }
    if (!is_body && draw(g, 8)) {
        tree *value = operation(g, '+', whole(g, &sum), expression(g, 1));
        link_to(&body,
                keep(g, (tree){TREE_RETURN, 0, {value}}, text(g, "return %s;", value->text)));
    } else if (!is_body) {
        body.last->text = text(g, "%s if (false) return 1u;", body.last->text);
    }
    ck_assert_uint_le(g->slots, MOST_SLOTS);
    const char *head = is_body ? "void body" : text(g, "uint f%u", g->finished);
    return keep(g, (tree){TREE_FUNCTION, 0, {parameters.first, body.first}, .size = size},
                text(g, "%s(%s) { uint %s; float unset;\n%s\n}\n", head,
                     joined(g, parameters.first, ", "), sum.name, joined(g, body.first, "\n")));
}

random_shader make_random_shader(uint64_t seed) {
    random_shader made = {OPENING};
    grower g = {
        seed * UINT64_C(0x9E3779B97F4A7C15), &made.memory,
        .variables = {{"g0", scalar, 0, true}, {"g1", scalar, 1, true}, {"g2", record, 2, true}}};
    for (; g.finished <= FUNCTIONS; g.finished++) {
        const tree *grown = in_hand(&g)->tree = grow_function(&g);
        made.text = text(&g, "%s%s", made.text, grown->text);
        made.body = grown->parts[1];
    }
    made.text = text(&g, "%s" CLOSING, made.text);
    return made;
}
