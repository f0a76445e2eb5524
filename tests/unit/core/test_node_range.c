#include "support/made_images.h"
#include "unit/suite.h"

#include <skink/voxel.h>

enum {
    SIDE = 6, // of the cube, about the origin, that holds every range here
    NODES = SIDE * SIDE * SIDE,
};

static skink_node_range seeded_range(uint64_t *seed) {
    skink_node_range range;
    for (int axis = 0; axis < 3; axis++) {
        range.lowest[axis] = (int32_t)seeded_below(seed, 3) - SIDE / 2;
        range.size[axis] = seeded_below(seed, 5);
    }
    return range;
}

static int32_t place_of(int node, int axis) {
    return (axis == 0 ? node : axis == 1 ? node / SIDE : node / SIDE / SIDE) % SIDE - SIDE / 2;
}

static bool holds(const skink_node_range *range, int node) {
    bool is_inside = true;
    for (int axis = 0; axis < 3; axis++) {
        is_inside &= (uint32_t)(place_of(node, axis) - range->lowest[axis]) < range->size[axis];
    }
    return is_inside;
}

START_TEST(ranges_meet_if_some_node_is_in_both) {
    for (uint64_t seed = 1, round = 0; round < 500; round++) {
        const skink_node_range a = seeded_range(&seed);
        const skink_node_range b = seeded_range(&seed);
        bool share = false;
        for (int node = 0; node < NODES; node++) {
            share |= holds(&a, node) && holds(&b, node);
        }
        ck_assert(skink_node_ranges_meet(&a, &b) == share);
    }
}

START_TEST(joined_ranges_reach_from_the_least_node_of_either_to_the_greatest) {
    for (uint64_t seed = 1, round = 0; round < 500; round++) {
        const skink_node_range a = seeded_range(&seed);
        const skink_node_range b = seeded_range(&seed);
        const skink_node_range both = skink_node_ranges_join(&a, &b);
        int axis = (int)(round % 3);
        int32_t least = SIDE;
        int32_t most = -SIDE;
        for (int node = 0; node < NODES; node++) {
            int32_t place = place_of(node, axis);
            bool is_held = holds(&a, node) || holds(&b, node);
            least = is_held && place < least ? place : least;
            most = is_held && place > most ? place : most;
        }
        ck_assert(most < least ? !skink_node_ranges_meet(&both, &both)
                               : both.lowest[axis] == least &&
                                     both.size[axis] == (uint32_t)(most - least + 1));
    }
}

TEST_SUITE(ranges_meet_if_some_node_is_in_both,
           joined_ranges_reach_from_the_least_node_of_either_to_the_greatest)
