#include "cli/tolerance_flags.h"
#include "cli/number_flags.h"

// Rounding in scattered pixels passes. A frame one level darker, or one wrong pixel, does not.
static const flip_tolerance default_tolerance = {.mean = 0.015, .max = 0.1};

const flag tolerance_flags[] = {
    {"tolerant", NULL, "pass a change whose FLIP mean and maximum are both within limits"},
    {"flip-mean", "LIMIT", "that limit for the mean; by default, 0.015"},
    {"flip-max", "LIMIT", "that limit for the maximum; by default, 0.1"},
    {NULL},
};

static bool read_limit(const arguments *args, const char *name, double *limit, failure *why) {
    if (flag_value(args, name) && !flag_value(args, "tolerant")) {
        return FAIL(why, "--%s needs --tolerant", name);
    }
    return read_number_flag(args, name, 0, 1, limit, why);
}

bool read_tolerance_flags(const arguments *args, arena *memory, const flip_tolerance **tolerance,
                          failure *why) {
    flip_tolerance *limits = arena_allocate(memory, 1, sizeof *limits);
    *limits = default_tolerance;
    *tolerance = flag_value(args, "tolerant") ? limits : NULL;
    return read_limit(args, "flip-mean", &limits->mean, why) &&
           read_limit(args, "flip-max", &limits->max, why);
}
