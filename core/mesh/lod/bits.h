// Sets of a block's nodes, as bits.
#ifndef SKINK_MESH_LOD_BITS_H
#define SKINK_MESH_LOD_BITS_H

#include "base/bits.h"
#include "content/orientation.h"
#include "skink/voxel.h"

enum {
    SIDE = SKINK_BLOCK_SIDE,
    LAST = SIDE - 1,
    WHOLE_ROW = (1 << SIDE) - 1,
};

// Bit x of rows[z][y].
typedef struct node_set {
    uint16_t rows[SIDE][SIDE];
} node_set;

// From `low` up to, but without, `high`.
typedef struct node_box {
    int low[AXIS_COUNT];
    int high[AXIS_COUNT];
} node_box;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declared
#define FOR_EACH_ROW(y, z, box)                                                                    \
    for (int z = (box).low[AXIS_Z]; (z) < (box).high[AXIS_Z]; (z)++)                               \
        for (int y = (box).low[AXIS_Y]; (y) < (box).high[AXIS_Y]; (y)++)

// The set's nodes inside a box, as `at`, in the order of their rows.
#define FOR_EACH_NODE(at, nodes, box)                                                              \
    FOR_EACH_ROW (at##_y, at##_z, box)                                                             \
        for (int at##_row = (nodes).rows[at##_z][at##_y] & (int)row_mask(&(box)),                  \
                 at[AXIS_COUNT] = {0, at##_y, at##_z};                                             \
             at##_row && ((at)[AXIS_X] = lowest_bit((unsigned)at##_row), true);                    \
             at##_row &= at##_row - 1)

// The block's cells of that size, as `cell`, with x running fastest and then y.
#define FOR_EACH_CELL(cell, size)                                                                  \
    for (node_box cell = {{0}, {size, size, size}}; (cell).low[AXIS_Z] < SIDE; next_cell(&(cell)))
// NOLINTEND(bugprone-macro-parentheses)

static const node_box whole_block = {{0}, {SIDE, SIDE, SIDE}};

const node_set *skink_no_nodes(void);
const node_set *skink_all_nodes(void);

bool skink_nodes_equal(const node_set *one, const node_set *other);

static inline bool is_empty_set(const node_set *nodes) {
    return nodes == skink_no_nodes() || skink_nodes_equal(nodes, skink_no_nodes());
}

void skink_nodes_add(node_set *nodes, const node_set *more);
void skink_nodes_remove(node_set *nodes, const node_set *others);
void skink_nodes_keep(node_set *nodes, const node_set *others);

// The nodes whose neighbour towards `face` is in `own`, or in `beyond`, the next block that way.
node_set skink_nodes_facing(const node_set *own, const node_set *beyond, skink_face face);

// The nodes that share a face with one of these, inside the block.
node_set skink_nodes_beside(const node_set *nodes);

// The smallest box that holds the set's nodes inside `within`. False if there are none.
bool skink_nodes_bound(const node_set *nodes, const node_box *within, node_box *bounds);

static inline uint32_t next_lot(uint32_t lot, uint32_t salt) {
    lot = (lot + salt + 1) * UINT32_C(0x9E3779B1);
    return lot ^ lot >> 16;
}

// A number that looks random, and depends only on which nodes the set has inside `within`.
uint32_t skink_nodes_lot(const node_set *nodes, const node_box *within);

// Takes the piece that holds the first of the set's nodes inside `within` out of the set, and
// returns it. Nodes that share a corner are of one piece. There must be such a node.
node_set skink_nodes_take_piece(node_set *nodes, const node_box *within);

static inline int count_bits(unsigned row) {
    row -= row >> 1 & 0x5555U;
    row = (row & 0x3333U) + (row >> 2 & 0x3333U);
    row = (row + (row >> 4)) & 0x0F0FU;
    return (int)((row + (row >> 8)) & 0x1FU);
}

static inline unsigned row_mask(const node_box *box) {
    return (1U << box->high[AXIS_X]) - (1U << box->low[AXIS_X]);
}

static inline bool has_node(const node_set *nodes, const int at[AXIS_COUNT]) {
    return nodes->rows[at[AXIS_Z]][at[AXIS_Y]] >> at[AXIS_X] & 1;
}

static inline int count_nodes(const node_set *nodes, const node_box *box) {
    int count = 0;
    FOR_EACH_ROW (y, z, *box) {
        count += count_bits(nodes->rows[z][y] & row_mask(box));
    }
    return count;
}

static inline bool has_any_node(const node_set *nodes, const node_box *box) {
    unsigned found = 0;
    FOR_EACH_ROW (y, z, *box) {
        found |= nodes->rows[z][y];
    }
    return found & row_mask(box);
}

static inline void fill_box(node_set *nodes, const node_box *box) {
    FOR_EACH_ROW (y, z, *box) {
        nodes->rows[z][y] |= (uint16_t)row_mask(box);
    }
}

static inline int box_length(const node_box *box, int axis) {
    return box->high[axis] - box->low[axis];
}

static inline int box_size(const node_box *box) {
    return box_length(box, AXIS_X) * box_length(box, AXIS_Y) * box_length(box, AXIS_Z);
}

static inline void next_cell(node_box *cell) {
    int size = box_length(cell, AXIS_X);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        bool wraps = axis != AXIS_Z && cell->high[axis] == SIDE;
        cell->low[axis] = wraps ? 0 : cell->high[axis];
        cell->high[axis] = cell->low[axis] + size;
        if (!wraps) {
            return;
        }
    }
}

static inline int axis_of(skink_face face) {
    return face <= SKINK_FACE_BOTTOM ? AXIS_Y : face <= SKINK_FACE_LEFT ? AXIS_X : AXIS_Z;
}

// 1 or -1, along the face's axis.
static inline int sign_of(skink_face face) {
    return face % 2 ? -1 : 1;
}

// The box's outermost layer of nodes on one side.
static inline node_box box_side(node_box box, skink_face face) {
    int axis = axis_of(face);
    box.low[axis] = sign_of(face) > 0 ? box.high[axis] - 1 : box.low[axis];
    box.high[axis] = box.low[axis] + 1;
    return box;
}

#endif
