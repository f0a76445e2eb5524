#include "mesh/lod/shape.h"

enum {
    LEAST_STANDING_NODES = 3, // a lower stack of nodes is a bump in the ground
    TIGHT_SLACK = 2,          // how many times its nodes' volume a box takes at most, as a rule
};

static void fill_box(node_set *nodes, const node_box *box) {
    FOR_EACH_ROW (y, z, *box) {
        nodes->rows[z][y] |= (uint16_t)row_mask(box);
    }
}

// The slabs of a row of cells' layers: those that have one of `own`, and are mostly `counted`.
static unsigned slab_row(const node_set *own, const node_set *counted, int y, int first_z,
                         int size) {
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
        bool is_slab = (in_any & mask) &&
                       ((in_all & mask) == mask || 2 * count_nodes(counted, &layer) > size * size);
        slabs |= is_slab ? mask : 0;
    }
    return slabs;
}

// Deciding each layer apart keeps ground at its median height to the node, and keeps a wide cave or
// a shelf inside a cell.
static node_set find_slabs(const node_set *own, const node_set *counted, int size) {
    node_set slabs;
    for (int first_z = 0; first_z < SIDE; first_z += size) {
        for (int y = 0; y < SIDE; y++) {
            unsigned row = slab_row(own, counted, y, first_z, size);
            for (int z = first_z; z < first_z + size; z++) {
                slabs.rows[z][y] = (uint16_t)row;
            }
        }
    }
    return slabs;
}

// Of the solids outside the slabs, those that hang, stand tall or hold something up. The block
// above is unknown, so whatever reaches the ceiling may hold something.
static node_set find_structures(const node_set *solid, const node_set *slabs, int size) {
    int tall = size / 2 > LEAST_STANDING_NODES ? size / 2 : LEAST_STANDING_NODES;
    node_set kept;
    for (int z = 0; z < SIDE; z++) {
        unsigned loose[SIDE];
        unsigned grounded = WHOLE_ROW;
        for (int y = 0; y < SIDE; y++) {
            loose[y] = solid->rows[z][y] & ~slabs->rows[z][y];
            grounded = slabs->rows[z][y] | (loose[y] & grounded);
            unsigned standing = y + 1 >= tall ? loose[y] : 0;
            for (int below = 1; standing && below < tall; below++) {
                standing &= loose[y - below];
            }
            kept.rows[z][y] = (uint16_t)(standing | (loose[y] & ~grounded));
        }
        unsigned load = WHOLE_ROW;
        for (int y = LAST; y >= 0; y--) {
            kept.rows[z][y] |= (uint16_t)(loose[y] & load);
            load = kept.rows[z][y] | (slabs->rows[z][y] & solid->rows[z][y]);
        }
    }
    return kept;
}

static void trim_sparsest_side(const node_set *nodes, node_box *box) {
    skink_face sparsest = SKINK_FACE_TOP;
    int least_count = 1;
    int its_area = 0;
    for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
        node_box side = box_side(*box, face);
        int count = count_nodes(nodes, &side);
        if (box_length(box, axis_of(face)) > 1 &&
            count * its_area < least_count * box_size(&side)) {
            sparsest = face;
            least_count = count;
            its_area = box_size(&side);
        }
    }
    node_box rest = *box;
    (sign_of(sparsest) > 0 ? rest.high : rest.low)[axis_of(sparsest)] -= sign_of(sparsest);
    skink_nodes_bound(nodes, &rest, box);
}

// The box of the set's nodes in a cell, trimmed to at most `most_volume`.
static node_box fitted_box(const node_set *nodes, const node_box *cell, int most_volume) {
    node_box box;
    skink_nodes_bound(nodes, cell, &box);
    while (box_size(&box) > most_volume) {
        trim_sparsest_side(nodes, &box);
    }
    return box;
}

static node_set largest_piece(node_set nodes, const node_box *within) {
    node_set largest = *skink_no_nodes();
    for (int most = 0, left = count_nodes(&nodes, within); left > most;) {
        node_set piece = skink_nodes_take_piece(&nodes, within);
        int count = count_nodes(&piece, within);
        largest = count > most ? piece : largest;
        most = count > most ? count : most;
        left -= count;
    }
    return largest;
}

// A box may be as loose as a sheet across the cell needs, so that a roof stays closed. But it
// stands for one thing, not for all the trunks of a wood, and it does not swallow a crown.
static node_box structure_box(const node_set *structures, const node_set *sheer,
                              const node_box *cell) {
    node_box box;
    skink_nodes_bound(structures, cell, &box);
    if (box_size(&box) <= TIGHT_SLACK * count_nodes(structures, &box)) {
        return box;
    }
    node_set piece = largest_piece(*structures, &box);
    int count = count_nodes(&piece, &box);
    box = fitted_box(&piece, cell, box_length(cell, AXIS_X) * count);
    return count_nodes(sheer, &box) > count ? fitted_box(&piece, cell, TIGHT_SLACK * count) : box;
}

// A box for each cell that has as many of the nodes as it is wide.
static void add_soft_boxes(const node_set *nodes, int size, node_set *boxes) {
    FOR_EACH_CELL (cell, size) {
        int count = has_any_node(nodes, &cell) ? count_nodes(nodes, &cell) : 0;
        if (count >= size) {
            node_box box = fitted_box(nodes, &cell, TIGHT_SLACK * count);
            fill_box(boxes, &box);
        }
    }
}

static void add_structure_boxes(const node_set *structures, const node_set *sheer, int size,
                                node_set *boxes) {
    FOR_EACH_CELL (cell, size) {
        if (has_any_node(structures, &cell)) {
            node_box box = structure_box(structures, sheer, &cell);
            fill_box(boxes, &box);
        }
    }
}

static void simplify_solids(const node_set *solid, int size, block_shape *coarse,
                            block_shape *sources) {
    node_set *ground = &coarse->parts[PART_GROUND];
    node_set *structures = &sources->parts[PART_STRUCTURE];
    *ground = find_slabs(solid, solid, size);
    *structures = find_structures(solid, ground, size);
    if (!is_empty_set(structures)) {
        add_structure_boxes(structures, &sources->parts[PART_SHEER], size,
                            &coarse->parts[PART_STRUCTURE]);
    }
    skink_nodes_remove(&coarse->parts[PART_STRUCTURE], ground);
    skink_nodes_remove(&sources->parts[PART_GROUND], structures);
}

// `taken` holds the parts that win over this one.
static node_set simplify_soft(const node_set *own, const node_set *counted, const node_set *taken,
                              int size) {
    if (is_empty_set(own)) {
        return *own;
    }
    node_set coarse = find_slabs(own, counted, size);
    node_set rest = *own;
    skink_nodes_remove(&rest, &coarse);
    skink_nodes_remove(&rest, taken);
    if (!is_empty_set(&rest)) {
        add_soft_boxes(&rest, size, &coarse);
    }
    skink_nodes_remove(&coarse, taken);
    return coarse;
}

void skink_simplify(const block_shape *exact, int cell_size, block_shape *coarse,
                    block_shape *sources) {
    *sources = *exact;
    if (cell_size == 1) {
        *coarse = *exact;
        return;
    }
    *coarse = (block_shape){0};
    simplify_solids(&exact->parts[PART_GROUND], cell_size, coarse, sources);
    node_set taken = coarse->parts[PART_GROUND];
    skink_nodes_add(&taken, &coarse->parts[PART_STRUCTURE]);

    const node_set *sheer = &exact->parts[PART_SHEER];
    coarse->parts[PART_SHEER] = simplify_soft(sheer, sheer, &taken, cell_size);
    skink_nodes_add(&taken, &coarse->parts[PART_SHEER]);

    // Water takes the place of a shore that has lost its slab.
    const node_set *liquid = &exact->parts[PART_LIQUID];
    node_set basin = *liquid;
    skink_nodes_add(&basin, &exact->parts[PART_GROUND]);
    coarse->parts[PART_LIQUID] = simplify_soft(liquid, &basin, &taken, cell_size);
}
