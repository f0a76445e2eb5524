#include "mesh/lod/bits.h"

#include <string.h>

#define FOUR_TIMES(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
#define SIDE_TIMES(...) FOUR_TIMES(FOUR_TIMES(__VA_ARGS__))

const node_set *skink_no_nodes(void) {
    static const node_set none = {0};
    return &none;
}

const node_set *skink_all_nodes(void) {
    static const node_set all = {{SIDE_TIMES({SIDE_TIMES(WHOLE_ROW)})}};
    return &all;
}

bool skink_nodes_equal(const node_set *one, const node_set *other) {
    return memcmp(one, other, sizeof *one) == 0;
}

void skink_nodes_add(node_set *nodes, const node_set *more) {
    FOR_EACH_ROW (y, z, whole_block) {
        nodes->rows[z][y] |= more->rows[z][y];
    }
}

void skink_nodes_remove(node_set *nodes, const node_set *others) {
    FOR_EACH_ROW (y, z, whole_block) {
        nodes->rows[z][y] &= (uint16_t)~others->rows[z][y];
    }
}

void skink_nodes_keep(node_set *nodes, const node_set *others) {
    FOR_EACH_ROW (y, z, whole_block) {
        nodes->rows[z][y] &= others->rows[z][y];
    }
}

static node_set facing_along_x(const node_set *own, const node_set *beyond, bool is_positive) {
    node_set facing;
    FOR_EACH_ROW (y, z, whole_block) {
        unsigned row = own->rows[z][y];
        unsigned next = beyond->rows[z][y];
        facing.rows[z][y] =
            (uint16_t)(is_positive ? row >> 1 | next << LAST : row << 1 | next >> LAST);
    }
    return facing;
}

// Moves a run of SIDE items by one, and takes the item that enters from the next run.
static void slide(const void *own, const void *beyond, size_t item_bytes, bool is_positive,
                  void *slid) {
    size_t kept = LAST * item_bytes;
    memcpy((char *)slid + (is_positive ? 0 : item_bytes),
           (const char *)own + (is_positive ? item_bytes : 0), kept);
    memcpy((char *)slid + (is_positive ? kept : 0), (const char *)beyond + (is_positive ? 0 : kept),
           item_bytes);
}

node_set skink_nodes_facing(const node_set *own, const node_set *beyond, skink_face face) {
    bool is_positive = sign_of(face) > 0;
    if (axis_of(face) == AXIS_X) {
        return facing_along_x(own, beyond, is_positive);
    }
    node_set facing;
    if (axis_of(face) == AXIS_Z) {
        slide(own->rows, beyond->rows, sizeof *own->rows, is_positive, facing.rows);
        return facing;
    }
    for (int z = 0; z < SIDE; z++) {
        slide(own->rows[z], beyond->rows[z], sizeof **own->rows, is_positive, facing.rows[z]);
    }
    return facing;
}

node_set skink_nodes_beside(const node_set *nodes) {
    node_set beside = *skink_no_nodes();
    for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
        node_set facing = skink_nodes_facing(nodes, skink_no_nodes(), face);
        skink_nodes_add(&beside, &facing);
    }
    return beside;
}

bool skink_nodes_bound(const node_set *nodes, const node_box *within, node_box *bounds) {
    unsigned taken[AXIS_COUNT] = {0};
    FOR_EACH_ROW (y, z, *within) {
        unsigned row = nodes->rows[z][y] & row_mask(within);
        taken[AXIS_X] |= row;
        taken[AXIS_Y] |= (unsigned)(row != 0) << y;
        taken[AXIS_Z] |= (unsigned)(row != 0) << z;
    }
    if (!taken[AXIS_X]) {
        return false;
    }
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        int high = bounds->low[axis] = lowest_bit(taken[axis]);
        while (taken[axis] >> high) {
            high++;
        }
        bounds->high[axis] = high;
    }
    return true;
}

uint32_t skink_nodes_lot(const node_set *nodes, const node_box *within) {
    uint32_t lot = 1;
    FOR_EACH_ROW (y, z, *within) {
        lot = next_lot(lot, nodes->rows[z][y] & row_mask(within));
    }
    return lot;
}

// The piece's nodes in a row and the eight around it, spread by one along x.
static unsigned touching(const node_set *piece, int y, int z) {
    const node_box around = {{0, y - (y > 0), z - (z > 0)},
                             {SIDE, y + 1 + (y < LAST), z + 1 + (z < LAST)}};
    unsigned row = 0;
    FOR_EACH_ROW (near_y, near_z, around) {
        row |= piece->rows[near_z][near_y];
    }
    return row | row << 1 | row >> 1;
}

node_set skink_nodes_take_piece(node_set *nodes, const node_box *within) {
    node_set piece = *skink_no_nodes();
    bool has_seed = false;
    for (bool grew = true; grew;) {
        grew = false;
        FOR_EACH_ROW (y, z, *within) {
            unsigned left = nodes->rows[z][y] & row_mask(within);
            if (!left) {
                continue;
            }
            unsigned joining = left & (has_seed ? touching(&piece, y, z) : first_run(left, left));
            piece.rows[z][y] |= (uint16_t)joining;
            nodes->rows[z][y] ^= (uint16_t)joining;
            grew |= joining != 0;
            has_seed = true;
        }
    }
    return piece;
}
