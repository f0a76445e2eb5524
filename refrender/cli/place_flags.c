#include "cli/place_flags.h"

#include <stdlib.h>
#include <string.h>

static bool skip_mark(const char **text, char mark) {
    *text += strspn(*text, " ");
    bool found = **text == mark;
    *text += found;
    return found;
}

static bool take_coordinate(const char **text, double *value) {
    char *end = NULL;
    *value = strtod(*text, &end);
    bool found = end != *text;
    *text = end;
    return found && *value >= GRID_MIN_NODE && *value <= GRID_MAX_NODE;
}

// Luanti shows positions in brackets, so they are allowed.
static bool take_point(const char **text, vector *point) {
    bool bracketed = skip_mark(text, '(');
    return take_coordinate(text, &point->x) && skip_mark(text, ',') &&
           take_coordinate(text, &point->y) && skip_mark(text, ',') &&
           take_coordinate(text, &point->z) && (!bracketed || skip_mark(text, ')'));
}

static bool take_node(const char **text, grid_point *node) {
    vector point;
    if (!take_point(text, &point)) {
        return false;
    }
    *node = (grid_point){(int32_t)point.x, (int32_t)point.y, (int32_t)point.z};
    return node->x == point.x && node->y == point.y && node->z == point.z;
}

static bool fail_with_form(const arguments *args, const char *name, const char *form,
                           failure *why) {
    return FAIL(why, "--%s is %s from %d to %d, not '%s'", name, form, GRID_MIN_NODE, GRID_MAX_NODE,
                flag_value(args, name));
}

bool read_point_flag(const arguments *args, const char *name, vector *point, failure *why) {
    const char *text = flag_value(args, name);
    return !text || (take_point(&text, point) && skip_mark(&text, '\0')) ||
           fail_with_form(args, name, "X,Y,Z in numbers", why);
}

bool read_node_flag(const arguments *args, const char *name, grid_point *node, failure *why) {
    const char *text = flag_value(args, name);
    return !text || (take_node(&text, node) && skip_mark(&text, '\0')) ||
           fail_with_form(args, name, "X,Y,Z in whole numbers", why);
}

bool read_box_flag(const arguments *args, const char *name, grid_box *box, failure *why) {
    const char *text = flag_value(args, name);
    if (!text) {
        return true;
    }
    grid_point a;
    grid_point b;
    if (!take_node(&text, &a) || !skip_mark(&text, ':') || !take_node(&text, &b) ||
        !skip_mark(&text, '\0')) {
        return fail_with_form(args, name, "X,Y,Z:X,Y,Z in whole numbers", why);
    }
    *box = box_between(a, b);
    return true;
}
