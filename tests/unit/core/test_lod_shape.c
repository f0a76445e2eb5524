// The shape of a coarse tier: pieces, boxes, slabs, structures and posts, on sets of nodes.
#include "mesh/lod/boxes.h"
#include "mesh/lod/shape.h"
#include "support/grid.h"
#include "unit/suite.h"

#include <stdlib.h>

// Of boxes, each given by its lowest node and its size.
#define SET(...) set_of((int[][6]){__VA_ARGS__}, COUNT_OF(((int[][6]){__VA_ARGS__})))
#define ASSERT_SAME(one, other) ck_assert(is_same(one, other))
#define GOANNA SKINK_LOD_RULES_GOANNA
#define DEFAULT SKINK_LOD_RULES_DEFAULT

static const grid_box block = {{0}, {LAST, LAST, LAST}};
static const node_set none;

static int draw_below(int limit) {
    static uint32_t state = 1;
    state = state * 1664525U + 1013904223U;
    return (int)((state >> 16) * (uint32_t)limit >> 16);
}

static bool has(const node_set *nodes, int x, int y, int z) {
    return (unsigned)(x | y | z) < SIDE && nodes->rows[z][y] >> x & 1;
}

static void put(node_set *nodes, grid_point at, bool is_in) {
    nodes->rows[at.z][at.y] |= (uint16_t)(is_in << at.x);
}

static bool is_same(node_set one, node_set other) {
    return memcmp(&one, &other, sizeof one) == 0;
}

static node_set filled(node_box box) {
    node_set nodes = none;
    fill_box(&nodes, &box);
    return nodes;
}

static node_set with(node_set nodes, node_set more) {
    skink_nodes_add(&nodes, &more);
    return nodes;
}

static node_set without(node_set nodes, node_set others) {
    skink_nodes_remove(&nodes, &others);
    return nodes;
}

static node_set set_of(int boxes[][6], size_t count) {
    node_set nodes = none;
    for (size_t i = 0; i < count; i++) {
        const int *at = boxes[i];
        fill_box(&nodes,
                 &(node_box){{at[0], at[1], at[2]}, {at[0] + at[3], at[1] + at[4], at[2] + at[5]}});
    }
    return nodes;
}

static node_set scatter(int percent) {
    node_set nodes = none;
    FOR_EACH_POINT (at, block) {
        put(&nodes, at, draw_below(100) < percent);
    }
    return nodes;
}

// Boxes of any size, within `side` nodes of the block's lowest corner.
static node_set clumps(int count, int side) {
    node_set nodes = none;
    for (int i = 0; i < count; i++) {
        node_box box;
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            box.low[axis] = draw_below(side);
            box.high[axis] = box.low[axis] + 1 + draw_below(side - box.low[axis]);
        }
        fill_box(&nodes, &box);
    }
    return nodes;
}

static node_box bounds(const node_set *nodes, node_box within) {
    ck_assert(skink_nodes_bound(nodes, &within, &within));
    return within;
}

static void flood(const node_set *nodes, grid_point from, node_set *piece) {
    put(piece, from, true);
    grid_box around = box_grown((grid_box){from, from}, 1);
    FOR_EACH_POINT (at, around) {
        if (has(nodes, at.x, at.y, at.z) && !has(piece, at.x, at.y, at.z)) {
            flood(nodes, at, piece);
        }
    }
}

START_TEST(a_piece_is_the_nodes_that_are_joined_by_their_corners) {
    for (int round = 0; round < 6; round++) {
        node_set nodes = scatter(9);
        node_set left = nodes;
        FOR_EACH_POINT (at, block) {
            if (has(&left, at.x, at.y, at.z)) {
                node_set piece = none;
                flood(&nodes, at, &piece);
                ASSERT_SAME(skink_nodes_take_piece(&left, &whole_block), piece);
            }
        }
        ck_assert(!skink_nodes_bound(&left, &whole_block, &(node_box){0}));
    }
}

START_TEST(a_box_loses_its_sparsest_sides_until_it_is_small_enough) {
    const node_set cube = SET({4, 4, 4, 4, 4, 4});
    const node_set spiky =
        with(cube, SET({1, 5, 5, 10, 1, 1}, {5, 1, 5, 1, 10, 1}, {5, 5, 1, 1, 1, 10}));
    ASSERT_SAME(filled(skink_box_by_volume(&spiky, &whole_block, 1000)),
                SET({1, 1, 1, 10, 10, 10}));
    ASSERT_SAME(filled(skink_box_by_volume(&spiky, &whole_block, 64)), cube);
    // Of equal sides the first goes, unless it is all that there is.
    ASSERT_SAME(filled(skink_box_by_volume(&cube, &whole_block, 63)), SET({4, 4, 4, 4, 3, 4}));
    const node_set ring = without(SET({0, 3, 0, 4, 1, 4}), SET({1, 3, 1, 2, 1, 2}));
    ASSERT_SAME(filled(skink_box_by_volume(&ring, &whole_block, 15)), SET({0, 3, 0, 3, 1, 4}));
    const node_set pair = SET({2, 3, 4, 1, 1, 2});
    ASSERT_SAME(filled(skink_box_by_volume(&pair, &whole_block, 1)), SET({2, 3, 4, 1, 1, 1}));
}

static int area_of_shadows(node_set nodes) {
    node_set shadows[AXIS_COUNT] = {0};
    FOR_EACH_NODE (at, nodes, whole_block) {
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            put(&shadows[axis], (grid_point){at[(axis + 1) % 3], at[(axis + 2) % 3]}, true);
        }
    }
    return count_nodes(&shadows[0], &whole_block) + count_nodes(&shadows[1], &whole_block) +
           count_nodes(&shadows[2], &whole_block);
}

START_TEST(a_box_by_outline_is_the_trimmed_one_that_hides_most_nearly_as_much) {
    for (int round = 0; round < 150; round++) {
        node_set nodes = clumps(3, 6);
        int wanted = area_of_shadows(nodes);
        node_box best = bounds(&nodes, whole_block);
        for (node_box box = best; box_size(&box) > 1;) {
            box = skink_box_by_volume(&nodes, &box, box_size(&box) - 1);
            int error = abs(area_of_shadows(filled(box)) - wanted);
            best = error <= abs(area_of_shadows(filled(best)) - wanted) ? box : best;
        }
        ASSERT_SAME(filled(skink_box_by_outline(&nodes, &whole_block)), filled(best));
    }
}

static node_set split(node_set nodes, int count) {
    node_box halves[2] = {0};
    ck_assert_int_eq(skink_split_box(&nodes, &whole_block, halves), count);
    return with(filled(halves[0]), count == 2 ? filled(halves[1]) : none);
}

START_TEST(a_box_is_cut_where_that_saves_most_and_a_quarter_at_least) {
    const node_set spared[] = {
        SET({0, 0, 0, 2, 2, 1}, {2, 0, 0, 2, 1, 1}), // a quarter
        SET({0, 0, 0, 1, 1, 1}, {3, 3, 3, 2, 2, 2}),
        SET({0, 0, 0, 1, 1, 1}, {0, 0, 2, 1, 1, 1}),
        SET({0, 0, 0, 3, 1, 1}, {0, 1, 0, 1, 3, 1}),
    };
    for (size_t i = 0; i < COUNT_OF(spared); i++) {
        ASSERT_SAME(split(spared[i], 2), spared[i]);
    }
    ASSERT_SAME(split(SET({0, 0, 0, 5, 2, 1}, {5, 0, 0, 4, 1, 1}), 1), SET({0, 0, 0, 9, 2, 1}));
    // Three nodes in a line: the first cut leaves 4, and the second as many, 3 or 5.
    ASSERT_SAME(split(SET({0, 0, 0, 1, 1, 1}, {4, 0, 0, 1, 1, 1}, {8, 0, 0, 1, 1, 1}), 2),
                SET({0, 0, 0, 1, 1, 1}, {4, 0, 0, 5, 1, 1}));
    ASSERT_SAME(split(SET({0, 0, 0, 1, 1, 1}, {4, 0, 0, 1, 1, 1}, {9, 0, 0, 1, 1, 1}), 2),
                SET({0, 0, 0, 5, 1, 1}, {9, 0, 0, 1, 1, 1}));
}

static block_shape coarse;
static block_shape sources;

// Returns what is drawn for the nodes of one part, which the block has alone.
static node_set simplified(part which, node_set nodes, int size, skink_lod_rules rules) {
    block_shape exact = {0};
    exact.parts[which] = nodes;
    skink_simplify(&exact, size, rules, &coarse, &sources);
    return with(coarse.parts[which], coarse.parts[PART_STRUCTURE]);
}

// The layers of cells in which the nodes are a majority, or in the lowest a half if that is enough.
static node_set majorities(const node_set *nodes, int size, bool half_keeps_floor) {
    node_set slabs = none;
    FOR_EACH_CELL (cell, size) {
        for (int y = cell.low[AXIS_Y]; y < cell.high[AXIS_Y]; y++) {
            node_box layer = cell;
            layer.low[AXIS_Y] = y;
            layer.high[AXIS_Y] = y + 1;
            if (2 * count_nodes(nodes, &layer) + (half_keeps_floor && y == 0) > size * size) {
                fill_box(&slabs, &layer);
            }
        }
    }
    return slabs;
}

// Whether the stack of solids outside the slabs that holds `at` hangs, is tall or bears a load.
static bool is_structure(const node_set *loose, const node_set *slabs, const node_set *loads,
                         grid_point at, int tall) {
    int under = at.y;
    int over = at.y;
    while (has(loose, at.x, under, at.z)) {
        under--;
    }
    while (has(loose, at.x, over, at.z)) {
        over++;
    }
    bool hangs = under >= 0 && !has(slabs, at.x, under, at.z);
    return over > at.y &&
           (hangs || over - under - 1 >= tall || over == SIDE || has(loads, at.x, over, at.z));
}

START_TEST(ground_is_the_majority_of_each_layer_and_the_rest_stays_if_it_is_no_bump) {
    for (int round = 0; round < 32; round++) {
        int size = 2 << round % 4;
        bool is_goanna = round / 4 % 2;
        node_set solid = scatter(35 + round / 8 * 5);
        solid = round < 16 ? solid : with(solid, clumps(2, SIDE));
        node_set leaves = without(scatter(20), solid);
        block_shape exact = {{[PART_GROUND] = solid}};
        exact.parts[round % 3 ? PART_CROWN : PART_SHEER] = leaves;
        skink_simplify(&exact, size, is_goanna ? GOANNA : DEFAULT, &coarse, &sources);
        node_set slabs = majorities(&solid, size, !is_goanna);
        ASSERT_SAME(coarse.parts[PART_GROUND], slabs);
        node_set loose = without(solid, slabs);
        node_set loads = is_goanna ? solid : with(solid, leaves);
        int tall = size < 8 ? 3 : size == 16 && is_goanna ? 8 : 4;
        node_set structures = none;
        FOR_EACH_POINT (at, block) {
            put(&structures, at, is_structure(&loose, &slabs, &loads, at, tall));
        }
        ASSERT_SAME(sources.parts[PART_STRUCTURE], structures);
        ASSERT_SAME(sources.parts[PART_GROUND], without(solid, structures));
    }
}

// Whether these solids are still drawn beside a larger piece in the same cell of 8 nodes.
static bool outlive_a_larger_piece(node_set nodes, int cell_y, skink_lod_rules rules) {
    node_set larger = SET({5, cell_y + 2, 5, 3, 3, 3});
    // The glass is a load for whatever lies under it.
    block_shape exact = {{with(nodes, larger), [PART_SHEER] = SET({0, 1, 3, 2, 1, 1})}};
    skink_simplify(&exact, 8, rules, &coarse, &sources);
    node_set drawn = coarse.parts[PART_STRUCTURE];
    ck_assert(is_same(drawn, larger) || is_same(drawn, with(nodes, larger)));
    return !is_same(drawn, larger);
}

START_TEST(a_piece_earns_a_box_by_its_size_or_by_reaching_the_ceiling) {
    ck_assert(outlive_a_larger_piece(SET({0, 1, 0, 2, 2, 2}), 0, DEFAULT));
    ck_assert(!outlive_a_larger_piece(SET({0, 1, 0, 7, 1, 1}), 0, DEFAULT));
    ck_assert(outlive_a_larger_piece(SET({0, 15, 0, 2, 1, 1}), 8, DEFAULT));
    ck_assert(outlive_a_larger_piece(SET({0, 15, 7, 1, 1, 2}), 8, DEFAULT)); // one node in the cell
    ck_assert(!outlive_a_larger_piece(SET({0, 14, 0, 2, 1, 1}), 8, DEFAULT));
    ck_assert(!outlive_a_larger_piece(SET({0, 14, 0, 2, 2, 2}), 8, GOANNA));
}

START_TEST(pieces_share_a_box_that_they_half_fill_and_else_the_largest_has_one) {
    const node_set first = SET({1, 5, 1, 1, 1, 1});
    const node_set second = SET({5, 5, 1, 1, 1, 1});
    const node_set larger = SET({1, 5, 6, 2, 1, 1});
    ASSERT_SAME(simplified(PART_GROUND, with(first, SET({4, 5, 1, 1, 1, 1})), 8, DEFAULT),
                SET({1, 5, 1, 4, 1, 1}));
    ASSERT_SAME(simplified(PART_GROUND, with(first, second), 8, DEFAULT), first);
    ASSERT_SAME(simplified(PART_GROUND, with(first, larger), 8, DEFAULT), larger);
    ASSERT_SAME(simplified(PART_GROUND, with(larger, SET({7, 7, 7, 1, 1, 1})), 8, DEFAULT), larger);
    const node_set last = SET({5, 2, 7, 3, 1, 1});
    ASSERT_SAME(simplified(PART_GROUND, with(with(first, larger), last), 8, DEFAULT), last);
}

START_TEST(a_post_is_thin_for_two_nodes_or_at_the_blocks_end) {
    for (int y = 1; y < LAST - 1; y++) {
        ck_assert(y == 7 || outlive_a_larger_piece(SET({1, y, 0, 1, 2, 1}), y & 8, DEFAULT));
        ck_assert(!outlive_a_larger_piece(SET({1, y + 1, 1, 1, 1, 1}), (y + 1) & 8, DEFAULT));
    }
    ck_assert(outlive_a_larger_piece(SET({0, 0, 3, 1, 1, 1}), 0, DEFAULT));
    ck_assert(!outlive_a_larger_piece(SET({0, 0, 3, 2, 1, 1}), 0, DEFAULT));
    ck_assert(!outlive_a_larger_piece(SET({1, 1, 1, 1, 1, 1}), 0, DEFAULT));
    ck_assert(!outlive_a_larger_piece(SET({1, 2, 1, 2, 2, 1}), 0, DEFAULT));
    ck_assert(!outlive_a_larger_piece(SET({1, 2, 1, 1, 2, 2}), 0, DEFAULT));
    ck_assert(!outlive_a_larger_piece(SET({1, 2, 1, 1, 2, 1}), 0, GOANNA));
    for (int y = 0; y < SIDE; y += LAST) { // as boxes, these two would fuse
        node_set stumps = SET({1, y, 15, 1, 1, 1}, {3, y, 15, 1, 1, 1});
        block_shape exact = {{[PART_GROUND] = stumps, [PART_CROWN] = SET({0, 1, 15, 4, 1, 1})}};
        skink_simplify(&exact, 8, DEFAULT, &coarse, &sources);
        ASSERT_SAME(coarse.parts[PART_STRUCTURE], stumps);
    }
}

START_TEST(a_post_goes_on_past_what_flanks_it) {
    const node_set larger = SET({5, 2, 5, 3, 3, 3}, {5, 10, 5, 3, 3, 3});
    const node_set post = SET({1, 0, 1, 1, 15, 1});
    const node_set boughs = SET({2, 0, 1, 1, 6, 1}, {0, 9, 1, 1, 6, 1});
    ASSERT_SAME(simplified(PART_GROUND, with(with(post, boughs), larger), 8, DEFAULT),
                with(post, larger));
}

START_TEST(by_goannas_rules_a_sheet_fills_its_cell_unless_it_would_swallow_a_crown) {
    block_shape exact = {0};
    for (int i = 0; i < 8; i++) {
        put(&exact.parts[PART_GROUND], (grid_point){i, 3, i}, true);
    }
    exact.parts[PART_SHEER] = SET({0, 3, 6, 4, 1, 2});
    skink_simplify(&exact, 8, GOANNA, &coarse, &sources);
    ASSERT_SAME(coarse.parts[PART_STRUCTURE], SET({0, 3, 0, 8, 1, 8}));
    put(&exact.parts[PART_SHEER], (grid_point){7, 3, 0}, true);
    skink_simplify(&exact, 8, GOANNA, &coarse, &sources);
    ck_assert_int_eq(count_nodes(&coarse.parts[PART_STRUCTURE], &whole_block), 2 * 8);
}

START_TEST(a_cell_needs_as_many_soft_nodes_as_it_is_wide) {
    for (part which = PART_SHEER; which < PART_COUNT; which++) {
        for (int size = 2; size <= SIDE; size *= 2) {
            for (skink_lod_rules rules = DEFAULT; rules <= GOANNA; rules++) {
                bool has_wide_boxes = rules == GOANNA || which == PART_LIQUID;
                int width = has_wide_boxes || size < 8 ? size : 8;
                node_set column = SET({1, 0, 1, 1, width, 1});
                ASSERT_SAME(simplified(which, column, size, rules), column);
                ASSERT_SAME(simplified(which, SET({1, 1, 1, 1, width - 1, 1}), size, rules), none);
            }
        }
    }
}

START_TEST(glass_and_water_form_slabs_and_boxes_of_twice_their_volume_at_most) {
    const node_set most = SET({0, 0, 0, 3, 1, 3});
    const node_set half = SET({0, 0, 0, 2, 1, 4});
    const node_set posts = SET({0, 0, 0, 1, 4, 1}, {3, 0, 0, 1, 4, 1});
    ASSERT_SAME(simplified(PART_CROWN, most, 4, DEFAULT), most);
    for (part which = PART_SHEER; which < PART_COUNT; which += PART_LIQUID - PART_SHEER) {
        ASSERT_SAME(simplified(which, most, 4, DEFAULT), SET({0, 0, 0, 4, 1, 4}));
        ASSERT_SAME(simplified(which, half, 4, DEFAULT), half);
        ASSERT_SAME(simplified(which, posts, 4, DEFAULT), SET({0, 0, 0, 4, 4, 1}));
        ASSERT_SAME(simplified(which, without(posts, SET({3, 3, 0, 1, 1, 1})), 4, DEFAULT),
                    SET({0, 0, 0, 4, 3, 1}));
    }
}

START_TEST(water_takes_a_shore_that_has_lost_its_slab_and_glass_does_not) {
    for (part which = PART_SHEER; which < PART_COUNT; which += PART_LIQUID - PART_SHEER) {
        block_shape exact = {{SET({0, 0, 0, 16, 1, 16}, {0, 1, 0, 2, 1, 4}, {4, 1, 0, 2, 1, 4})}};
        exact.parts[which] = SET({6, 1, 0, 1, 1, 1});
        skink_simplify(&exact, 4, DEFAULT, &coarse, &sources);
        ASSERT_SAME(coarse.parts[which], which == PART_LIQUID ? SET({4, 1, 0, 4, 1, 4}) : none);
    }
}

START_TEST(no_node_is_in_two_parts) {
    for (int round = 0; round < 16; round++) {
        block_shape exact = {{scatter(30)}};
        node_set taken = exact.parts[PART_GROUND];
        for (part which = PART_SHEER; which < PART_COUNT; which++) {
            exact.parts[which] = without(scatter(30), taken);
            taken = with(taken, exact.parts[which]);
        }
        skink_simplify(&exact, 2 << round % 4, round / 4 % 2, &coarse, &sources);
        taken = none;
        for (part which = PART_GROUND; which < PART_COUNT; which++) {
            ASSERT_SAME(without(coarse.parts[which], taken), coarse.parts[which]);
            taken = with(taken, coarse.parts[which]);
        }
    }
}

START_TEST(two_crowns_in_a_cell_stay_apart_from_four_nodes_up) {
    const node_set two = SET({0, 0, 0, 1, 2, 2}, {3, 2, 2, 1, 2, 2});
    ASSERT_SAME(simplified(PART_CROWN, two, 4, DEFAULT), two);
    const node_set pair = SET({0, 0, 0, 1, 1, 1}, {1, 1, 1, 1, 1, 1});
    ck_assert(!is_same(simplified(PART_CROWN, pair, 2, DEFAULT), pair));
}

static int shade_for(node_set leaves, node_set boxes) {
    return skink_crown_shade(&(block_shape){{[PART_CROWN] = leaves}},
                             &(block_shape){{[PART_CROWN] = boxes}});
}

START_TEST(a_crown_is_shaded_by_the_share_of_its_surface_that_it_has_lost) {
    ck_assert_int_eq(shade_for(SET({1, 1, 1, 3, 3, 3}), none), 0);
    for (int length = 1; length < LAST; length++) {
        for (int kept = 1; kept < LAST; kept++) { // a bar's end at the block's side does not count
            double lost = fmax(0, 1 - (4.0 * kept + 1) / (4 * length + 2));
            int shade = shade_for(SET({1, 1, 1, length, 1, 1}), SET({0, 1, 1, kept, 1, 1}));
            ck_assert_int_eq(shade, 4 * lround(52 * lost / 4 + 1e-9));
        }
    }
}

TEST_SUITE(a_piece_is_the_nodes_that_are_joined_by_their_corners,
           a_box_loses_its_sparsest_sides_until_it_is_small_enough,
           a_box_by_outline_is_the_trimmed_one_that_hides_most_nearly_as_much,
           a_box_is_cut_where_that_saves_most_and_a_quarter_at_least,
           ground_is_the_majority_of_each_layer_and_the_rest_stays_if_it_is_no_bump,
           a_piece_earns_a_box_by_its_size_or_by_reaching_the_ceiling,
           pieces_share_a_box_that_they_half_fill_and_else_the_largest_has_one,
           a_post_is_thin_for_two_nodes_or_at_the_blocks_end, a_post_goes_on_past_what_flanks_it,
           by_goannas_rules_a_sheet_fills_its_cell_unless_it_would_swallow_a_crown,
           a_cell_needs_as_many_soft_nodes_as_it_is_wide,
           glass_and_water_form_slabs_and_boxes_of_twice_their_volume_at_most,
           water_takes_a_shore_that_has_lost_its_slab_and_glass_does_not, no_node_is_in_two_parts,
           two_crowns_in_a_cell_stay_apart_from_four_nodes_up,
           a_crown_is_shaded_by_the_share_of_its_surface_that_it_has_lost)
