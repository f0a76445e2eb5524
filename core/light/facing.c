#include "light/facing.h"

#include "light/fixed.h"

#include <math.h>

// Along the normal, in cells.
static const double start_distance = 0.5;
static const double light_distance = 0.05;

// A unit normal with a component above this lies along an axis.
static const double axis_aligned = 0.99;

void skink_facing_set(facing *side, const float normal[3]) {
    static const float up[] = {0, 1, 0};
    memcpy(side->normal_bits, normal, sizeof side->normal_bits);
    double x = normal[0];
    double y = normal[1];
    double z = normal[2];
    double length = sqrt(x * x + y * y + z * z);
    if (!(length > 0 && length < INFINITY)) {
        normal = up;
        length = 1;
    }
    int along = 0;
    side->lower_is_front = side->upper_is_front = 0;
    side->shape = 0;
    for (int axis = 0; axis < 3; axis++) {
        double unit = normal[axis] / length;
        side->to_start[axis] = nearest(unit * (start_distance * FINE_UNITS));
        side->to_light[axis] = nearest(unit * (light_distance * FINE_UNITS));
        side->shape |= shape_normal(axis, nearest(unit * NORMAL_UNITS));
        if (fabs(unit) > axis_aligned) {
            along = axis;
            *(unit > 0 ? &side->upper_is_front : &side->lower_is_front) = UINT64_MAX;
        }
    }
    for (int i = 0; i < 3; i++) {
        side->axes[i] = (uint8_t)((along + i) % 3);
    }
}

void skink_facings_clear(facing_cache *cache) {
    for (int slot = 0; slot < 1 << FACING_SLOT_BITS; slot++) {
        skink_facing_set(&cache->slots[slot], (float[3]){0});
    }
}
