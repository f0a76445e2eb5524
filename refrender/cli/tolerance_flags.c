#include "cli/tolerance_flags.h"

#include <stdlib.h>

// Rounding in scattered pixels passes. A frame one level darker, or one wrong pixel, does not.
static const flip_tolerance default_tolerance = {.mean = 0.015, .max = 0.1};

const flag tolerance_flags[] = {
    {"tolerant", NULL, "pass a change whose FLIP mean and maximum are both within limits"},
    {"flip-mean", "LIMIT", "that limit for the mean; by default, 0.015"},
    {"flip-max", "LIMIT", "that limit for the maximum; by default, 0.1"},
    {NULL},
};

static bool read_limit(const arguments *args, const char *name, double *limit, failure *why) {
    const char *text = flag_value(args, name);
    if (!text) {
        return true;
    }
    if (!flag_value(args, "tolerant")) {
        return FAIL(why, "--%s needs --tolerant", name);
    }
    char *end = NULL;
    *limit = strtod(text, &end);
    return (!*end && *limit >= 0 && *limit <= 1) ||
           FAIL(why, "--%s %s: expected a number from 0 to 1", name, text);
}

bool read_tolerance_flags(const arguments *args, arena *memory, const flip_tolerance **tolerance,
                          failure *why) {
    flip_tolerance *limits = arena_allocate(memory, 1, sizeof *limits);
    *limits = default_tolerance;
    *tolerance = flag_value(args, "tolerant") ? limits : NULL;
    return read_limit(args, "flip-mean", &limits->mean, why) &&
           read_limit(args, "flip-max", &limits->max, why);
}
