// Runs a random shader's tree for the four lanes of a quad, in step, under a mask.
#include "support/random_shader.h"

#include <string.h>
#include <sys/param.h>

enum {
    LANES = 4,
    EVERY_LANE = (1 << LANES) - 1,
    INPUT_WORDS = 4,
};

#define FOR_EACH_LANE(lane, mask)                                                                  \
    for (unsigned(lane) = 0; (lane) < LANES; (lane)++)                                             \
        if ((mask) >> (lane)&1)

typedef struct quad_value {
    uint32_t words[LANES][MOST_VALUE_WORDS];
} quad_value;

typedef struct invocation {
    const uint32_t *inputs;
    uint32_t *results; // which hold the globals
} invocation;

// Of one call. The masks hold the lanes that wait at the end of a loop's body, or past it.
typedef struct frame {
    const invocation *run;
    uint32_t slots[LANES][MOST_SLOTS];
    quad_value returned;
    unsigned continued;
    unsigned broken;
} frame;

static quad_value evaluate(frame *at, const tree *node, unsigned mask);
static unsigned execute(frame *at, const tree *list, unsigned mask);

static unsigned lanes_where(frame *at, const tree *condition, unsigned mask) {
    quad_value value = evaluate(at, condition, mask);
    unsigned lanes = 0;
    FOR_EACH_LANE (lane, mask) {
        lanes |= value.words[lane][0] ? 1U << lane : 0;
    }
    return lanes;
}

static uint32_t bounded(uint32_t value, uint32_t length) {
    return MIN(MAX(value % INDEX_RANGE, INDEX_UNDER) - INDEX_UNDER, length - 1);
}

typedef struct quad_place {
    uint32_t *words[LANES];
    size_t bytes;
} quad_place;

static quad_place find_place(frame *at, const tree *place, unsigned mask) {
    quad_value index = place->parts[0] ? evaluate(at, place->parts[0], mask) : (quad_value){0};
    quad_place found = {.bytes = place->size * sizeof(uint32_t)};
    for (size_t lane = 0; lane < LANES; lane++) {
        uint32_t *slots =
            place->is_global ? &at->run->results[lane * RANDOM_RESULT_WORDS] : at->slots[lane];
        found.words[lane] = &slots[place->number + bounded(index.words[lane][0], place->length)];
    }
    return found;
}

static quad_value load(quad_place place) {
    quad_value value = {0};
    for (size_t lane = 0; lane < LANES; lane++) {
        memcpy(value.words[lane], place.words[lane], place.bytes);
    }
    return value;
}

static void store(quad_place place, quad_value value, unsigned mask) {
    FOR_EACH_LANE (lane, mask) {
        memcpy(place.words[lane], value.words[lane], place.bytes);
    }
}

// An `out` parameter starts as the last call from the same place left it.
static quad_value call(frame *at, const tree *node, unsigned mask) {
    const tree *function = node->parts[1];
    frame callee = {at->run};
    quad_place copies[MOST_PARAMETERS][3] = {0}; // the callee's, the call's and the argument's
    size_t count = 0;
    const tree *given = node->parts[0];
    for (const tree *own = function->parts[0]; own; own = own->next, given = given->next) {
        quad_place *places = copies[count];
        tree kept = {.number = node->number + own->number, .size = own->size};
        places[0] = find_place(&callee, own, mask);
        places[1] = find_place(at, &kept, mask);
        if (own->is_copied_out) {
            places[2] = find_place(at, given, mask);
            store(places[0], load(places[own->is_copied_in ? 2 : 1]), mask);
            count++;
        } else {
            store(places[0], evaluate(at, given, mask), mask);
        }
    }
    execute(&callee, function->parts[1], mask);
    for (size_t i = 0; i < count; i++) {
        store(copies[i][1], load(copies[i][0]), mask);
        store(copies[i][2], load(copies[i][0]), mask);
    }
    return callee.returned;
}

static uint32_t operate(uint32_t sign, uint32_t a, uint32_t b) {
    switch (sign) {
    case '+':
        return a + b;
    case '*':
        return a * b;
    case '^':
        return a ^ b;
    case '/':
        return b ? a / b : 0;
    case '%':
        return b ? a % b : 0;
    case '>':
        return a >> b % 32;
    default:
        return a < b;
    }
}

static uint32_t slope(const quad_value *value, unsigned lane, unsigned step, unsigned mask) {
    return mask >> (lane ^ step) & 1 ? value->words[lane | step][0] % SLOPE_RANGE -
                                           value->words[lane & ~step][0] % SLOPE_RANGE
                                     : 0;
}

static quad_value evaluate_scalar(frame *at, const tree *node, unsigned mask) {
    static const uint32_t table[] = {RANDOM_TABLE};
    quad_value a = node->parts[0] ? evaluate(at, node->parts[0], mask) : (quad_value){0};
    quad_value b = node->parts[1] ? evaluate(at, node->parts[1], mask) : (quad_value){0};
    quad_value result = {0};
    FOR_EACH_LANE (lane, mask) {
        uint32_t own = a.words[lane][0];
        result.words[lane][0] =
            node->kind == TREE_LITERAL ? node->number
            : node->kind == TREE_INPUT ? at->run->inputs[lane * INPUT_WORDS + node->number]
            : node->kind == TREE_TABLE ? table[bounded(own, COUNT_OF(table))]
            : node->kind == TREE_SLOPE ? slope(&a, lane, node->number, mask)
                                       : operate(node->number, own, b.words[lane][0]);
    }
    return result;
}

static quad_value choose(frame *at, const tree *condition, const tree *yes, const tree *no,
                         unsigned mask) {
    unsigned lanes = lanes_where(at, condition, mask);
    quad_value chosen = evaluate(at, yes, lanes);
    quad_value result = evaluate(at, no, mask & ~lanes);
    FOR_EACH_LANE (lane, lanes) {
        result.words[lane][0] = chosen.words[lane][0];
    }
    return result;
}

static quad_value construct(frame *at, const tree *list, unsigned mask) {
    quad_value result = {0};
    for (size_t i = 0; list; i++, list = list->next) {
        quad_value part = evaluate(at, list, mask);
        FOR_EACH_LANE (lane, mask) {
            result.words[lane][i] = part.words[lane][0];
        }
    }
    return result;
}

static quad_value evaluate(frame *at, const tree *node, unsigned mask) {
    const tree *const *parts = node->parts;
    switch (node->kind) {
    case TREE_PLACE:
        return load(find_place(at, node, mask));
    case TREE_CHOICE:
        return choose(at, parts[0], parts[1], parts[2], mask);
    case TREE_BOTH:
        return choose(at, parts[0], parts[1], &(tree){TREE_LITERAL, 0}, mask);
    case TREE_EITHER:
        return choose(at, parts[0], &(tree){TREE_LITERAL, 1}, parts[1], mask);
    case TREE_CONSTRUCT:
        return construct(at, parts[0], mask);
    case TREE_CALL:
        return call(at, node, mask);
    default:
        return evaluate_scalar(at, node, mask);
    }
}

static unsigned repeat(frame *at, const tree *loop, unsigned mask) {
    unsigned outer[] = {at->continued, at->broken};
    unsigned left = at->broken = 0;
    for (bool tests = !loop->number; mask; tests = true) {
        unsigned staying = tests ? lanes_where(at, loop->parts[0], mask) : mask;
        left |= mask & ~staying;
        at->continued = 0;
        mask = execute(at, loop->parts[1], staying);
        mask = execute(at, loop->parts[2], mask | at->continued);
    }
    left |= at->broken;
    at->continued = outer[0];
    at->broken = outer[1];
    return left;
}

// The lanes that fall into a case join those that start at it.
static unsigned select_case(frame *at, const tree *node, unsigned mask) {
    quad_value value = evaluate(at, node->parts[0], mask);
    unsigned outer = at->broken;
    unsigned running = at->broken = 0;
    for (const tree *each = node->parts[1]; each; each = each->next) {
        FOR_EACH_LANE (lane, mask) {
            running |= (each->number >> value.words[lane][0] & 1) << lane;
        }
        mask &= ~running;
        running = execute(at, each->parts[0], running);
    }
    mask |= running | at->broken;
    at->broken = outer;
    return mask;
}

static void finish(frame *at, const tree *node, unsigned mask) {
    quad_value value = evaluate(at, node->parts[0], mask);
    FOR_EACH_LANE (lane, mask) {
        at->returned.words[lane][0] = value.words[lane][0];
    }
}

// Each returns the lanes that go on to the next statement.
static unsigned execute_one(frame *at, const tree *node, unsigned mask) {
    switch (node->kind) {
    case TREE_ASSIGN: {
        quad_place place = find_place(at, node->parts[0], mask);
        store(place, evaluate(at, node->parts[1], mask), mask);
        return mask;
    }
    case TREE_IF: {
        unsigned lanes = lanes_where(at, node->parts[0], mask);
        return execute(at, node->parts[1], lanes) | execute(at, node->parts[2], mask & ~lanes);
    }
    case TREE_LOOP:
        return repeat(at, node, mask);
    case TREE_SWITCH:
        return select_case(at, node, mask);
    case TREE_BREAK:
    case TREE_CONTINUE:
        *(node->kind == TREE_BREAK ? &at->broken : &at->continued) |= mask;
        return 0;
    case TREE_RETURN:
        finish(at, node, mask);
        return 0;
    default:
        FOR_EACH_LANE (lane, mask) {
            at->run->results[lane * RANDOM_RESULT_WORDS + DISCARD_WORD] |=
                node->kind == TREE_DISCARD;
        }
        return mask;
    }
}

static unsigned execute(frame *at, const tree *list, unsigned mask) {
    for (; list && mask; list = list->next) {
        mask = execute_one(at, list, mask);
    }
    return mask;
}

void run_plain_shader(const random_shader *shader, const uint32_t *inputs, uint32_t *results) {
    memset(results, 0, sizeof *results * LANES * RANDOM_RESULT_WORDS);
    execute(&(frame){&(invocation){inputs, results}}, shader->body, EVERY_LANE);
}
