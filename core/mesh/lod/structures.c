#include "mesh/lod/structures.h"

#include "mesh/lod/boxes.h"

enum {
    LEAST_STANDING_NODES = 3 // a lower stack of nodes is a bump in the ground
};

// Of the solids outside the slabs, those that hang, stand tall or hold something up. The block
// above is unknown, so whatever reaches the ceiling may hold something.
static node_set find_structures(const node_set *solid, const node_set *slabs, const node_set *loads,
                                int size) {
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
            load = kept.rows[z][y] | (slabs->rows[z][y] & solid->rows[z][y]) | loads->rows[z][y];
        }
    }
    return kept;
}

// The structures that have nothing beside them.
static node_set find_thin(const node_set *structures, const node_set *slabs) {
    node_set drawn = *structures;
    skink_nodes_add(&drawn, slabs);
    node_set thin = *structures;
    for (unsigned face = SKINK_FACE_RIGHT; face < SKINK_FACE_COUNT; face++) {
        node_set flanked = skink_nodes_facing(&drawn, skink_no_nodes(), face);
        skink_nodes_remove(&thin, &flanked);
    }
    return thin;
}

// The stacks of structure that are thin for two nodes, or where they leave the block: both blocks
// then keep their ends of a trunk, though neither sees the other.
static node_set find_posts(const node_set *structures, const node_set *slabs) {
    node_set thin = find_thin(structures, slabs);
    node_set posts;
    for (int z = 0; z < SIDE; z++) {
        const uint16_t *row = thin.rows[z];
        unsigned stack = 0;
        for (int y = 0; y < SIDE; y++) {
            stack &= structures->rows[z][y];
            stack |= row[y] & (y == 0 || y == LAST ? WHOLE_ROW : row[y - 1]);
            posts.rows[z][y] = (uint16_t)stack;
        }
        for (int y = LAST; y > 0; y--) {
            posts.rows[z][y - 1] |= posts.rows[z][y] & structures->rows[z][y - 1];
        }
    }
    return posts;
}

// By Goanna's rules a box may be as loose as a sheet across the cell needs. But it does not swallow
// a crown.
static node_box loose_box(const node_set *piece, const node_set *soft, const node_box *cell) {
    int count = count_nodes(piece, cell);
    node_box box = skink_box_by_volume(piece, cell, box_length(cell, AXIS_X) * count);
    return count_nodes(soft, &box) > count ? skink_box_by_volume(piece, cell, TIGHT_SLACK * count)
                                           : box;
}

// A piece that reaches the block's ceiling may hold up what the next block has.
static bool earns_own_box(const node_set *piece, const node_box *cell) {
    node_box ceiling = box_side(whole_block, SKINK_FACE_TOP);
    return count_nodes(piece, cell) >= box_length(cell, AXIS_X) || has_any_node(piece, &ceiling);
}

// A loose box stands for one piece, not for all the trunks of a wood. The largest always has one.
static void add_boxes(node_set rest, const node_set *soft, const node_box *cell, bool is_goanna,
                      node_set *drawn) {
    node_box box;
    skink_nodes_bound(&rest, cell, &box);
    int left = count_nodes(&rest, &box);
    if (box_size(&box) <= TIGHT_SLACK * left) {
        fill_box(drawn, &box);
        return;
    }
    node_box largest = {0};
    for (int most = 0; left > 0;) {
        node_set piece = skink_nodes_take_piece(&rest, &box);
        node_box own =
            is_goanna ? loose_box(&piece, soft, cell) : skink_box_by_outline(&piece, cell);
        if (!is_goanna && earns_own_box(&piece, cell)) {
            fill_box(drawn, &own);
        }
        int count = count_nodes(&piece, &box);
        largest = count > most ? own : largest;
        most = count > most ? count : most;
        left -= count;
    }
    fill_box(drawn, &largest);
}

node_set skink_simplify_structures(const block_shape *exact, const node_set *slabs, int size,
                                   skink_lod_rules rules, node_set *structures) {
    bool is_goanna = rules == SKINK_LOD_RULES_GOANNA;
    node_set soft = exact->parts[PART_SHEER];
    skink_nodes_add(&soft, &exact->parts[PART_CROWN]);
    *structures = find_structures(&exact->parts[PART_GROUND], slabs,
                                  is_goanna ? skink_no_nodes() : &soft, size);
    if (is_empty_set(structures)) {
        return *structures;
    }
    node_set drawn = is_goanna ? *skink_no_nodes() : find_posts(structures, slabs);
    node_set rest = *structures;
    skink_nodes_remove(&rest, &drawn);
    FOR_EACH_CELL (cell, size) {
        if (has_any_node(&rest, &cell)) {
            add_boxes(rest, &soft, &cell, is_goanna, &drawn);
        }
    }
    skink_nodes_remove(&drawn, slabs);
    return drawn;
}
