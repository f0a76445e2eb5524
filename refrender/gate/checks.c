#include "gate/checks.h"

#include <stdlib.h>

static const cJSON *child_named(const cJSON *parent, const char *key) {
    if (!cJSON_IsArray(parent)) {
        return cJSON_GetObjectItemCaseSensitive(parent, key);
    }
    char *end = NULL;
    long index = strtol(key, &end, 10);
    bool is_index = !*end && index >= 0 && index < cJSON_GetArraySize(parent);
    return is_index ? cJSON_GetArrayItem(parent, (int)index) : NULL;
}

typedef struct look_up {
    const cJSON *numbers;
    bool *lacks_plane; // set on meeting a measure that could not be taken, which is null
} look_up;

static bool look_up_number(const void *context, const formula_path *path, double *value,
                           failure *why) {
    const look_up *in = context;
    const cJSON *found = in->numbers;
    for (size_t i = 0; i < path->key_count && !cJSON_IsNull(found); i++) {
        found = child_named(found, path->keys[i]);
        if (!found) {
            return FAIL(why, "nothing measured is called '%s', in '%s'", path->keys[i], path->text);
        }
    }
    *value = cJSON_GetNumberValue(found);
    *in->lacks_plane |= cJSON_IsNull(found);
    return cJSON_IsNumber(found) || cJSON_IsNull(found) ||
           FAIL(why, "'%s' is not a number", path->text);
}

// Leaves `value` as it is where there is no formula.
static bool evaluate(const formula *stated, const look_up *numbers, double *value, failure *why) {
    return !stated || evaluate_formula(stated, look_up_number, numbers, value, why);
}

static bool judge_bound(const fixture_bound *bound, const look_up *numbers, bound_verdict *judged,
                        failure *why) {
    *judged = (bound_verdict){bound->text, .min = -INFINITY, .max = INFINITY};
    double near = 0;
    double within = 0;
    if (!evaluate(bound->value, numbers, &judged->value, why) ||
        !evaluate(bound->min, numbers, &judged->min, why) ||
        !evaluate(bound->max, numbers, &judged->max, why) ||
        !evaluate(bound->near, numbers, &near, why) ||
        !evaluate(bound->within, numbers, &within, why)) {
        return false;
    }
    if (bound->near) {
        judged->min = near - within;
        judged->max = near + within;
    }
    // A division by zero says nothing of the picture, so an infinite value or limit fails too.
    bool is_sound = isfinite(judged->value + near + within) &&
                    (!bound->min || isfinite(judged->min)) &&
                    (!bound->max || isfinite(judged->max));
    judged->margin =
        is_sound ? fmin(judged->value - judged->min, judged->max - judged->value) : NAN;
    return true;
}

bool run_checks(const cJSON *numbers, verdict *found, failure *why) {
    const fixture *source = found->fixture;
    found->checks.items =
        arena_allocate(&found->memory, source->checks.count, sizeof(check_verdict));
    for (size_t i = 0; i < source->checks.count; i++) {
        const fixture_check *check = &source->checks.items[i];
        bound_verdict *bounds = arena_allocate(&found->memory, check->bounds.count, sizeof *bounds);
        bool lacks_plane = false;
        for (size_t j = 0; j < check->bounds.count; j++) {
            if (!judge_bound(&check->bounds.items[j], &(look_up){numbers, &lacks_plane}, &bounds[j],
                             why)) {
                return FAIL_WITHIN(why, "%s: checks[%s]", source->path, check->name);
            }
        }
        if (lacks_plane) {
            add_note(found, "not checked, since an image has no planes: %s", check->name);
        } else {
            found->checks.items[found->checks.count++] =
                (check_verdict){check->name, {bounds, check->bounds.count}};
        }
    }
    return true;
}
