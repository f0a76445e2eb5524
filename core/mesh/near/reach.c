#include "mesh/near/reach.h"

#include <math.h>

// From a vertex to the centre of a node that its trace can enter: half a node to the rays' start,
// which is rounded, their length, and half of that node.
#define LIGHT_REACH (0.5F + 1.0F / 16 + SKINK_SAMPLER_RADIUS + 0.5F)

typedef struct bounds {
    float least[AXIS_COUNT];
    float most[AXIS_COUNT];
} bounds;

static void take_in(void *into, vec3 point) {
    bounds *box = into;
    const float at[AXIS_COUNT] = {point.x, point.y, point.z};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        box->least[axis] = at[axis] < box->least[axis] ? at[axis] : box->least[axis];
        box->most[axis] = at[axis] > box->most[axis] ? at[axis] : box->most[axis];
    }
}

// Most pieces are these, so their nodes are gathered as bits: one word a face, with no comparison.
static void take_in_faces(bounds *box, const draft *block) {
    uint64_t seen = 0;
    for (size_t i = 0; i < block->faces.count; i++) {
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            seen |= UINT64_C(1) << axis * SKINK_BLOCK_SIDE << block->faces.items[i].at[axis];
        }
    }
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        for (int node = 0; node < SKINK_BLOCK_SIDE; node++, seen >>= 1) {
            if (seen & 1) {
                box->least[axis] = fminf(box->least[axis], (float)node - 0.5F);
                box->most[axis] = fmaxf(box->most[axis], (float)node + 0.5F);
            }
        }
    }
}

static bounds vertex_bounds(const draft *block) {
    bounds box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    if (block->faces.count > 0) {
        take_in_faces(&box, block);
    }
    visit_shape_points(block, take_in, &box);
    return box;
}

static int clamped(float node, int least, int most) {
    return node < (float)least ? least : node > (float)most ? most : (int)node;
}

skink_node_range skink_draft_reach(const draft *block, bool is_lit) {
    const int side = SKINK_BLOCK_SIDE;
    const bounds box = vertex_bounds(block);
    skink_node_range reach;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        int first = is_lit ? clamped(ceilf(box.least[axis] - LIGHT_REACH), -side, -1) : -1;
        int last =
            is_lit ? clamped(floorf(box.most[axis] + LIGHT_REACH), side, 2 * side - 1) : side;
        reach.lowest[axis] = (int32_t)absolute(block->map, axis, first);
        reach.size[axis] = (uint32_t)(last - first + 1);
    }
    return reach;
}
