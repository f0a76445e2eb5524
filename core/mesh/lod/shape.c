#include "mesh/lod/shape.h"

#include "mesh/lod/boxes.h"
#include "mesh/lod/structures.h"

enum {
    LEAST_SPLIT_NODES = 4, // a narrower cell would be left with its very leaves
    // Of an sRGB tint, for a crown that has lost all its surface. Fitted to path-traced woods.
    WHOLE_SHADE = 52,
    SHADE_STEP = 4, // so that the crowns of neighbouring blocks can merge
};

// The slabs of a row of cells' layers: those that have one of `own`, and `least` of `counted`.
static unsigned slab_row(const node_set *own, const node_set *counted, int y, int first_z, int size,
                         int least) {
    unsigned in_any = 0;
    unsigned in_all = WHOLE_ROW;
    for (int z = first_z; z < first_z + size; z++) {
        in_any |= own->rows[z][y];
        in_all &= counted->rows[z][y];
    }
    unsigned slabs = 0;
    for (int x = 0; in_any >> x; x += size) {
        node_box layer = {{x, y, first_z}, {x + size, y + 1, first_z + size}};
        unsigned mask = row_mask(&layer);
        bool is_slab =
            (in_any & mask) && ((in_all & mask) == mask || count_nodes(counted, &layer) >= least);
        slabs |= is_slab ? mask : 0;
    }
    return slabs;
}

// Deciding each layer apart keeps ground at its median height to the node, and keeps a wide cave or
// a shelf inside a cell. With `keeps_floor`, half is enough in the lowest layer: the block below
// cannot tell its turf from what that layer buries, so the turf must have the majority there.
static node_set find_slabs(const node_set *own, const node_set *counted, int size,
                           bool keeps_floor) {
    node_set slabs;
    for (int first_z = 0; first_z < SIDE; first_z += size) {
        for (int y = 0; y < SIDE; y++) {
            int least = size * size / 2 + !(keeps_floor && y == 0);
            unsigned row = slab_row(own, counted, y, first_z, size, least);
            for (int z = first_z; z < first_z + size; z++) {
                slabs.rows[z][y] = (uint16_t)row;
            }
        }
    }
    return slabs;
}

static void add_crown_boxes(const node_set *leaves, const node_box *cell, node_set *boxes) {
    node_box halves[2] = {*cell};
    bool may_split = box_length(cell, AXIS_X) >= LEAST_SPLIT_NODES;
    int count = may_split ? skink_split_box(leaves, cell, halves) : 1;
    for (int i = 0; i < count; i++) {
        node_box box = skink_box_by_outline(leaves, &halves[i]);
        fill_box(boxes, &box);
    }
}

// For each cell that has as many of the nodes as it is wide.
static void add_soft_boxes(const node_set *nodes, part which, int size, node_set *boxes) {
    FOR_EACH_CELL (cell, size) {
        int count = has_any_node(nodes, &cell) ? count_nodes(nodes, &cell) : 0;
        if (count >= size && which == PART_CROWN) {
            add_crown_boxes(nodes, &cell, boxes);
        } else if (count >= size) {
            node_box box = skink_box_by_volume(nodes, &cell, TIGHT_SLACK * count);
            fill_box(boxes, &box);
        }
    }
}

// Slabs of leaves would join the crowns of a wood into one sunlit floor. Water takes the place of a
// shore that has lost its slab.
static node_set soft_slabs(const block_shape *exact, part which, int size) {
    node_set counted = exact->parts[which];
    if (which == PART_LIQUID) {
        skink_nodes_add(&counted, &exact->parts[PART_GROUND]);
    }
    return which == PART_CROWN ? *skink_no_nodes()
                               : find_slabs(&exact->parts[which], &counted, size, false);
}

// `taken` holds the parts that win over this one.
static node_set simplify_soft(const block_shape *exact, part which, const node_set *taken,
                              int size) {
    node_set rest = exact->parts[which];
    if (is_empty_set(&rest)) {
        return rest;
    }
    node_set coarse = soft_slabs(exact, which, size);
    skink_nodes_remove(&rest, &coarse);
    skink_nodes_remove(&rest, taken);
    if (!is_empty_set(&rest)) {
        add_soft_boxes(&rest, which, size, &coarse);
    }
    skink_nodes_remove(&coarse, taken);
    return coarse;
}

void skink_simplify(const block_shape *exact, int cell_size, skink_lod_rules rules,
                    block_shape *coarse, block_shape *sources) {
    *sources = *exact;
    if (cell_size == 1) {
        *coarse = *exact;
        return;
    }
    bool is_goanna = rules == SKINK_LOD_RULES_GOANNA;
    int box_width = is_goanna || cell_size < WIDEST_BOX_NODES ? cell_size : WIDEST_BOX_NODES;
    const node_set *solid = &exact->parts[PART_GROUND];
    node_set taken = coarse->parts[PART_GROUND] = find_slabs(solid, solid, cell_size, !is_goanna);
    coarse->parts[PART_STRUCTURE] =
        skink_simplify_structures(exact, &taken, box_width, rules, &sources->parts[PART_STRUCTURE]);
    skink_nodes_remove(&sources->parts[PART_GROUND], &sources->parts[PART_STRUCTURE]);
    for (unsigned which = PART_SHEER; which < PART_COUNT; which++) {
        skink_nodes_add(&taken, &coarse->parts[which - 1]);
        coarse->parts[which] =
            simplify_soft(exact, which, &taken, which == PART_LIQUID ? cell_size : box_width);
    }
}

// The faces that its leaves turn to anything else inside the block.
static int crown_surface(const block_shape *shape) {
    const node_set *crown = &shape->parts[PART_CROWN];
    int area = 0;
    for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
        node_set covered = skink_nodes_facing(crown, skink_all_nodes(), face);
        node_set open = *crown;
        skink_nodes_remove(&open, &covered);
        area += count_nodes(&open, &whole_block);
    }
    return area;
}

uint8_t skink_crown_shade(const block_shape *exact, const block_shape *coarse) {
    if (is_empty_set(&coarse->parts[PART_CROWN])) {
        return 0;
    }
    int whole = crown_surface(exact);
    int lost = whole - crown_surface(coarse);
    int steps = lost > 0 ? (WHOLE_SHADE / SHADE_STEP * lost + whole / 2) / whole : 0;
    return (uint8_t)(steps * SHADE_STEP);
}
