// The light of a far face, from the cells on its two sides.
#include "mesh/lod/face_light.h"
#include "unit/suite.h"

#include <stdlib.h>

enum {
    UNKNOWN = -1
};

// A face of `which` on a block's side, and the node in front of it in the next block along x.
typedef struct lit_face {
    coarse_cell own;
    coarse_cell front;
    int front_shift; // UNKNOWN if there is no block there
    part which;
    skink_lod_rules rules;
    part overhead; // fills that many nodes from the one in front upwards
    int depth;
} lit_face;

#define LIT(by_night, by_day)                                                                      \
    { .has_light = true, .night = (by_night), .day = (by_day) }

static void assert_light(lit_face face, int night, int day) {
    node_set column = {0};
    fill_box(&column, &(node_box){{0, 0, 3}, {1, face.depth, 4}});
    fill_box(&column, &(node_box){{1, 0, 0}, {SIDE, SIDE, SIDE}});
    fill_box(&column, &(node_box){{0, 0, 4}, {SIDE, SIDE, SIDE}});
    const node_set *none = skink_no_nodes();
    chain_level own = {{none, none, none, none, none}, &face.own, .rules = face.rules};
    chain_level next = {{none, none, none, none, none}, &face.front, .shift = face.front_shift};
    next.parts[face.overhead] = &column;
    drawn_block blocks[] = {{.level = &own}, {.level = face.front_shift == UNKNOWN ? NULL : &next}};
    uint8_t light[4];
    skink_light_face(&(surroundings){.side = 2, .blocks = blocks}, (int[]){SIDE, 0, 3}, &own,
                     (int[]){LAST, 0, 3}, face.which, light);
    ck_assert_msg(light[SKINK_LIGHT_BLOCK] == night && light[SKINK_LIGHT_SKY] == day,
                  "%d and %d, not %d and %d", light[SKINK_LIGHT_BLOCK], light[SKINK_LIGHT_SKY],
                  night, day);
}

static uint8_t level(int number) {
    return skink_light_decode(number > 0 ? (uint32_t)number : 0);
}

START_TEST(a_face_has_the_level_nearest_to_the_light_in_front_of_it) {
    for (int value = 0; value <= UINT8_MAX; value++) {
        int nearest = 0;
        for (int i = 0; i <= SKINK_SUN_LEVEL; i++) {
            nearest = abs(level(i) - value) <= abs(nearest - value) ? level(i) : nearest;
        }
        lit_face face = {LIT(1, 1), LIT((uint8_t)value, (uint8_t)value)};
        assert_light(face, nearest, nearest);
        face.front_shift = 1; // any light past the brightest shade is the sun's
        assert_light(face, nearest, value > level(14) ? UINT8_MAX : nearest);
        face.rules = SKINK_LOD_RULES_GOANNA;
        int even = 17 * (int)lround(value / 17.0);
        assert_light(face, even, even);
    }
}

START_TEST(without_light_in_front_a_face_takes_its_own_or_is_neutral) {
    for (int shift = UNKNOWN; shift <= 1; shift++) {
        lit_face face = {LIT(level(3), level(14) + 1), .front_shift = shift};
        assert_light(face, level(3), level(14));
        face.own.has_light = false;
        assert_light(face, 0, UINT8_MAX);
    }
}

START_TEST(in_a_coarse_cell_leaves_stop_the_sun_and_water_dims_it) {
    for (int depth = 1; depth <= SIDE; depth++) {
        lit_face face = {.front = LIT(0, UINT8_MAX), 1, .overhead = PART_CROWN, .depth = depth};
        assert_light(face, 0, level(14));
        face.overhead = PART_LIQUID;
        assert_light(face, 0, level(15 - depth));
        face.front.day = level(5) + 1;
        assert_light(face, 0, level(depth > 10 ? 15 - depth : 5));
        face.front_shift = 0;
        assert_light(face, 0, level(5));
    }
    assert_light((lit_face){.front = LIT(0, UINT8_MAX), 1, .overhead = PART_CROWN}, 0, UINT8_MAX);
}

START_TEST(leaves_and_water_share_in_the_daylight_of_their_faces) {
    for (part which = PART_GROUND; which < PART_COUNT; which++) {
        bool shares = which == PART_CROWN || which == PART_LIQUID;
        for (int own = 3; own <= SKINK_SUN_LEVEL; own += 12) {
            lit_face face = {LIT(0, level(own)), LIT(0, level(6)), .which = which};
            assert_light(face, 0, shares ? (level(6) + level(own == 3 ? 3 : 14)) / 2 : level(6));
            face.own.has_light = false;
            assert_light(face, 0, level(6));
        }
    }
}

TEST_SUITE(a_face_has_the_level_nearest_to_the_light_in_front_of_it,
           without_light_in_front_a_face_takes_its_own_or_is_neutral,
           in_a_coarse_cell_leaves_stop_the_sun_and_water_dims_it,
           leaves_and_water_share_in_the_daylight_of_their_faces)
