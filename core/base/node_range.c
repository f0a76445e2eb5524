#include "skink/voxel.h"

static bool is_empty(const skink_node_range *range) {
    return range->size[0] == 0 || range->size[1] == 0 || range->size[2] == 0;
}

static int64_t end_of(const skink_node_range *range, int axis) {
    return (int64_t)range->lowest[axis] + range->size[axis];
}

skink_node_range skink_node_ranges_join(const skink_node_range *a, const skink_node_range *b) {
    if (is_empty(a) || is_empty(b)) {
        return is_empty(a) ? *b : *a;
    }
    skink_node_range both;
    for (int axis = 0; axis < 3; axis++) {
        both.lowest[axis] = a->lowest[axis] < b->lowest[axis] ? a->lowest[axis] : b->lowest[axis];
        int64_t end = end_of(a, axis) > end_of(b, axis) ? end_of(a, axis) : end_of(b, axis);
        int64_t size = end - both.lowest[axis];
        both.size[axis] = size < UINT32_MAX ? (uint32_t)size : UINT32_MAX;
    }
    return both;
}

bool skink_node_ranges_meet(const skink_node_range *a, const skink_node_range *b) {
    bool meet = !is_empty(a) && !is_empty(b);
    for (int axis = 0; axis < 3; axis++) {
        meet = meet && a->lowest[axis] < end_of(b, axis) && b->lowest[axis] < end_of(a, axis);
    }
    return meet;
}
