#include "mesh/lod/boxes.h"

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

node_box skink_box_by_volume(const node_set *nodes, const node_box *cell, int most_volume) {
    node_box box;
    skink_nodes_bound(nodes, cell, &box);
    while (box_size(&box) > most_volume) {
        trim_sparsest_side(nodes, &box);
    }
    return box;
}

static int outline_of_box(const node_box *box) {
    int x = box_length(box, AXIS_X);
    int y = box_length(box, AXIS_Y);
    int z = box_length(box, AXIS_Z);
    return x * y + y * z + z * x;
}

// The sum of the areas of their shadows along the three axes.
static int outline_of_nodes(const node_set *nodes, const node_box *box) {
    unsigned from_above[SIDE] = {0};
    unsigned from_front[SIDE] = {0};
    int area = 0;
    FOR_EACH_ROW (y, z, *box) {
        unsigned row = nodes->rows[z][y] & row_mask(box);
        from_above[z] |= row;
        from_front[y] |= row;
        area += row != 0;
    }
    for (int i = 0; i < SIDE; i++) {
        area += count_bits(from_above[i]) + count_bits(from_front[i]);
    }
    return area;
}

node_box skink_box_by_outline(const node_set *nodes, const node_box *cell) {
    node_box box;
    skink_nodes_bound(nodes, cell, &box);
    int wanted = outline_of_nodes(nodes, &box);
    node_box larger = box;
    while (outline_of_box(&box) > wanted) {
        larger = box;
        trim_sparsest_side(nodes, &box);
    }
    return outline_of_box(&larger) - wanted < wanted - outline_of_box(&box) ? larger : box;
}

int skink_split_box(const node_set *nodes, const node_box *cell, node_box halves[2]) {
    node_box whole;
    skink_nodes_bound(nodes, cell, &whole);
    halves[0] = whole;
    int count = 1;
    int most_volume = box_size(&whole) * 3 / 4;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        for (int cut = whole.low[axis] + 1; cut < whole.high[axis]; cut++) {
            node_box before = whole;
            node_box after = whole;
            before.high[axis] = after.low[axis] = cut;
            skink_nodes_bound(nodes, &before, &before);
            skink_nodes_bound(nodes, &after, &after);
            if (box_size(&before) + box_size(&after) <= most_volume) {
                most_volume = box_size(&before) + box_size(&after) - 1;
                halves[0] = before;
                halves[1] = after;
                count = 2;
            }
        }
    }
    return count;
}
