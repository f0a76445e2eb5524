#include "engines/iris/expressions.h"

#include "support/inverses.h"
#include "support/vector.h"

#include <skink/maths.h>
#include <stdio.h>
#include <string.h>

// Of the operands `v`, of which there are `count`.
#define FUNCTION(name, result)                                                                     \
    static double name(const double *v, size_t count, const void *context) {                       \
        (void)v, (void)count, (void)context;                                                       \
        return result;                                                                             \
    }

static double angle_of(double x, double y) {
    return RADIANS_PER_TURN * turns_towards(x, y);
}

FUNCTION(either, v[0] != 0 || v[1] != 0)
FUNCTION(both, v[0] != 0 && v[1] != 0)
FUNCTION(neither, v[0] == 0)
FUNCTION(remainder_of, fmod(v[0], v[1]))
FUNCTION(modulo, v[0] - v[1] * floor(v[0] / v[1]))
FUNCTION(sine, skink_sin_turns(v[0] / RADIANS_PER_TURN))
FUNCTION(cosine, skink_cos_turns(v[0] / RADIANS_PER_TURN))
FUNCTION(tangent, sine(v, 1, NULL) / cosine(v, 1, NULL))
FUNCTION(arc_sine, angle_of(sqrt(1 - v[0] * v[0]), v[0]))
FUNCTION(arc_cosine, angle_of(v[0], sqrt(1 - v[0] * v[0])))
FUNCTION(arc_tangent, angle_of(count > 1 ? v[1] : 1, v[0]))
FUNCTION(to_radians, v[0] * RADIANS_PER_TURN / DEGREES_PER_TURN)
FUNCTION(to_degrees, v[0] * DEGREES_PER_TURN / RADIANS_PER_TURN)
FUNCTION(least, count > 1 ? fmin(v[0], least(v + 1, count - 1, NULL)) : v[0])
FUNCTION(most, count > 1 ? fmax(v[0], most(v + 1, count - 1, NULL)) : v[0])
FUNCTION(clamped, fmax(v[1], fmin(v[2], v[0])))
FUNCTION(mixed, v[0] + (v[1] - v[0]) * v[2])
FUNCTION(interpolated, v[1] + (v[2] - v[1]) * v[0])
FUNCTION(round_up, ceil(v[0]))
FUNCTION(rounded, floor(v[0] + 0.5))
FUNCTION(fraction, v[0] - floor(v[0]))
FUNCTION(sign_of, (v[0] > 0) - (v[0] < 0))
FUNCTION(step_at, v[1] >= v[0])
FUNCTION(power, formula_power(v[0], v[1]))
FUNCTION(power_of_two, skink_pow(2, v[0]))
FUNCTION(logarithm, count > 1 ? natural_log(v[1]) / natural_log(v[0]) : natural_log(v[0]))
FUNCTION(binary_log, natural_log(v[0]) / natural_log(2))
FUNCTION(common_log, natural_log(v[0]) / natural_log(10))
FUNCTION(chosen, count < 3 ? v[count - 1] : v[0] != 0 ? v[1] : chosen(v + 2, count - 2, NULL))
FUNCTION(is_between, v[0] >= v[1] && v[0] <= v[2])
FUNCTION(is_near, fabs(v[0] - v[1]) <= (count > 2 ? v[2] : 0))
FUNCTION(is_among, count > 1 && (v[0] == v[count - 1] || is_among(v, count - 1, NULL) != 0))
FUNCTION(component_of, v[((const expression_context *)context)->component % count])

// Nothing in a scene changes, so what is smoothed has settled.
FUNCTION(settled, v[0])

static const formula_function operators[] = {
    {"||", NULL, 2, PRECEDENCE_OR, either},
    {"&&", NULL, 2, PRECEDENCE_AND, both},
    {"%", NULL, 2, PRECEDENCE_PRODUCT, remainder_of},
    {NULL},
};

#define TAKING(least_count, name, function)                                                        \
    { name, .arity = (least_count), .apply_list = (function) }

static const formula_function functions[] = {
    TAKING(1, "sin", sine),
    TAKING(1, "cos", cosine),
    TAKING(1, "tan", tangent),
    TAKING(1, "asin", arc_sine),
    TAKING(1, "acos", arc_cosine),
    TAKING(1, "atan", arc_tangent),
    TAKING(2, "atan2", arc_tangent),
    TAKING(1, "torad", to_radians),
    TAKING(1, "radians", to_radians),
    TAKING(1, "todeg", to_degrees),
    TAKING(1, "degrees", to_degrees),
    TAKING(1, "min", least),
    TAKING(1, "max", most),
    TAKING(3, "clamp", clamped),
    TAKING(3, "mix", mixed),
    TAKING(3, "lerp", interpolated),
    TAKING(1, "ceil", round_up),
    TAKING(1, "round", rounded),
    TAKING(1, "frac", fraction),
    TAKING(1, "sign", sign_of),
    TAKING(1, "signum", sign_of),
    TAKING(2, "edge", step_at),
    TAKING(2, "fmod", modulo),
    TAKING(2, "pow", power),
    TAKING(1, "exp2", power_of_two),
    TAKING(1, "log", logarithm),
    TAKING(1, "log2", binary_log),
    TAKING(1, "log10", common_log),
    TAKING(3, "if", chosen),
    TAKING(3, "between", is_between),
    TAKING(2, "equals", is_near),
    TAKING(2, "in", is_among),
    TAKING(1, "smooth", settled),
    TAKING(1, "vec2", component_of),
    TAKING(1, "vec3", component_of),
    TAKING(1, "vec4", component_of),
    {NULL},
};

static const formula_function logical_not = TAKING(1, "!", neither);

// A whole number that is written first among several operands only identifies the call.
static void blank_identifiers(char *text) {
    for (char *at = text; (at = strstr(at, "smooth")); at++) {
        int start = 0, end = 0;
        sscanf(at, "smooth ( %n%*[0-9] ,%n", &start, &end);
        memset(at + start, ' ', (size_t)(end > 0 ? end - start : 0));
    }
}

const formula *parse_iris_expression(const char *text, arena *memory, failure *why) {
    static const formula_dialect dialect = {operators, functions, &logical_not};
    char *own = arena_adopt(memory, format_text("%s", text));
    blank_identifiers(own);
    return parse_in_dialect(&dialect, own, memory, why);
}
