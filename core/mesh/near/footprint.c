#include "mesh/near/footprint.h"

#include "mesh/near/mesher.h"

// From a vertex to the nearest point of a node that has a part in it. Its light is smoothed over
// the nodes round a point just off it. Its rays start half a node off, at a place that is rounded.
#define LIGHT_REACH_NODES 1.75F
#define TRACE_REACH_NODES (0.5F + 0.125F + SKINK_SAMPLER_RADIUS)

enum {
    CELL_NODES = 4,
    CELLS_A_SIDE = SKINK_BLOCK_SIDE / CELL_NODES,
    CELLS = CELLS_A_SIDE * CELLS_A_SIDE * CELLS_A_SIDE,
};

static uint64_t cell_of(const uint8_t node[AXIS_COUNT]) {
    int number = 0;
    for (int axis = AXIS_Z; axis >= AXIS_X; axis--) {
        number = number * CELLS_A_SIDE + node[axis] / CELL_NODES;
    }
    return UINT64_C(1) << number;
}

static void take_in(void *into, vec3 point) {
    footprint *print = into;
    const float at[AXIS_COUNT] = {point.x + 0.5F, point.y + 0.5F, point.z + 0.5F};
    uint8_t node[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        float outside = at[axis] < 0 ? -at[axis] : at[axis] - SKINK_BLOCK_SIDE;
        print->overhang = outside > print->overhang ? outside : print->overhang;
        node[axis] = !(at[axis] > 0) ? 0 : outside >= 0 ? SKINK_BLOCK_SIDE - 1 : (uint8_t)at[axis];
    }
    print->cells |= cell_of(node);
}

footprint skink_near_footprint(const skink_near_mesher *mesher) {
    const draft *block = skink_last_draft(mesher);
    footprint print = {0};
    for (size_t i = 0; i < block->faces.count; i++) {
        print.cells |= cell_of(block->faces.items[i].at);
    }
    visit_shape_points(block, take_in, &print);
    return print;
}

// Along one axis, between a range's cubes and those of `count` nodes from `first`.
static float gap_between(const skink_node_range *range, int axis, int64_t first, int count) {
    int64_t before = first - (range->lowest[axis] + (int64_t)range->size[axis]);
    int64_t after = range->lowest[axis] - (first + count);
    return (float)(before > after ? before : after);
}

static bool comes_within(const skink_node_range *range, const int32_t position[3], footprint print,
                         float reach) {
    float squares[AXIS_COUNT][CELLS_A_SIDE];
    for (int i = 0; i < AXIS_COUNT * CELLS_A_SIDE; i++) {
        int axis = i / CELLS_A_SIDE;
        int64_t first = (int64_t)position[axis] * SKINK_BLOCK_SIDE + i % CELLS_A_SIDE * CELL_NODES;
        float gap = gap_between(range, axis, first, CELL_NODES) - print.overhang;
        squares[axis][i % CELLS_A_SIDE] = gap > 0 ? gap * gap : 0;
    }
    bool is_within = false;
    for (int i = 0; range->size[AXIS_X] > 0 && !is_within && i < CELLS; i++) {
        is_within =
            print.cells >> i & 1 && squares[AXIS_X][i % CELLS_A_SIDE] +
                                            squares[AXIS_Y][i / CELLS_A_SIDE % CELLS_A_SIDE] +
                                            squares[AXIS_Z][i / CELLS_A_SIDE / CELLS_A_SIDE] <=
                                        reach * reach;
    }
    return is_within;
}

// A node's shape depends on the nodes that touch it.
bool skink_change_reaches(const block_change *change, const int32_t position[3], footprint print) {
    bool touches = change->voxels.size[AXIS_X] > 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        touches &= gap_between(&change->voxels, axis, (int64_t)position[axis] * SKINK_BLOCK_SIDE,
                               SKINK_BLOCK_SIDE) <= 0;
    }
    return touches || comes_within(&change->voxels, position, print, LIGHT_REACH_NODES) ||
           comes_within(&change->solids, position, print, TRACE_REACH_NODES);
}
