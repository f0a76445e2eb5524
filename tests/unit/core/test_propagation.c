#include "support/light_scene.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_VOXELS = 64,
    STALE = 0x5A, // in param1 beforehand
};

static const char symbols[MADE_CONTENTS + 1] = ".#~tLi?";

// `picture` is a slice one node thick, from the top row down, with a space after each row. The
// banks are drawn in the same way, in hexadecimal, with `-` where param1 is left alone.
static void assert_levels(const char *picture, bool underground, const char *day,
                          const char *night) {
    uint32_t width = (uint32_t)strcspn(picture, " ");
    uint32_t height = (uint32_t)(strlen(picture) + 1) / (width + 1);
    skink_voxel voxels[MAX_VOXELS];
    for (uint32_t i = 0; i < width * height; i++) {
        char symbol = picture[(height - 1 - i / width) * (width + 1) + i % width];
        voxels[i] = (skink_voxel){(uint16_t)(strchr(symbols, symbol) - symbols), STALE};
    }
    skink_propagation_options options = {underground};
    skink_voxel_box box = {voxels, {width, height, 1}};
    ck_assert_int_eq(skink_light_propagate(NULL, &made_traits, &options, &box, NULL), SKINK_OK);
    char banks[2][2 * MAX_VOXELS] = {0};
    for (size_t place = 0; picture[place]; place++) {
        size_t x = place % (width + 1);
        uint8_t param1 =
            x < width ? voxels[(height - 1 - place / (width + 1)) * width + x].param1 : 0;
        for (int bank = 0; bank < 2; bank++) {
            const char *digit = &"0123456789ABCDEF"[param1 >> 4 * bank & 0xF];
            banks[bank][place] = *(x == width ? " " : param1 == STALE ? "-" : digit);
        }
    }
    ck_assert_str_eq(banks[0], day);
    ck_assert_str_eq(banks[1], night);
}

START_TEST(sunlight_falls_undimmed_and_fades_under_a_roof) {
    assert_levels("..... .#### ..... .....", false, "FFFFF F---- FEDCB FEDCB",
                  "00000 0---- 00000 00000");
}

START_TEST(water_dims_sunlight) {
    assert_levels(". ~ ~ .", false, "F E D C", "0 0 0 0");
}

START_TEST(a_torch_shines_in_both_banks_and_lets_the_sun_by) {
    assert_levels("t..............", true, "CBA987654321000", "CBA987654321000");
    assert_levels("t .", false, "F F", "C B");
}

START_TEST(light_goes_round_a_wall_and_not_through_a_diagonal) {
    assert_levels("... t#.", true, "BA9 C-8", "BA9 C-8");
    assert_levels("#. t#", true, "-0 C-", "-0 C-");
}

START_TEST(a_solid_lamp_shines_without_holding_light) {
    assert_levels("..L..", true, "CD-DC", "CD-DC");
}

START_TEST(light_passes_through_a_solid_that_is_lit) {
    assert_levels("ti.", true, "CBA", "CBA");
}

START_TEST(only_sunlight_crosses_the_unknown) {
    assert_levels("? .", false, "- F", "- 0");
    assert_levels("t?.", true, "C-0", "C-0");
}

static void light_a_torch(const skink_host *host) {
    skink_voxel row[] = {{TORCH}, {AIR}, {AIR}};
    while (SWEPT_TRY(skink_light_propagate, host, &made_traits, NULL,
                     &(skink_voxel_box){row, {3, 1, 1}})) {
        ck_assert(row[0].param1 == 0 && row[1].param1 == 0);
    }
    SWEEP_RECORD(row);
}

START_TEST(failures_are_clean) {
    sweep_allocations(light_a_torch);
    skink_voxel voxel = {0};
    skink_voxel_box huge = {&voxel, {UINT32_MAX, UINT32_MAX, UINT32_MAX}};
    ck_assert_int_eq(skink_light_propagate(NULL, &made_traits, NULL, &huge, NULL),
                     SKINK_ERROR_LIMIT);
    skink_voxel_box hollow = {NULL, {1, 1, 1}};
    ck_assert_int_eq(skink_light_propagate(NULL, &made_traits, NULL, &hollow, NULL),
                     SKINK_ERROR_ARGUMENT);
    ck_assert_int_eq(skink_light_propagate(NULL, &made_traits, NULL, &(skink_voxel_box){0}, NULL),
                     SKINK_OK);
}

enum {
    FENCE_BYTES = 512,
    FENCE = 0x11,
};

// One block, with a fence after it that must stay as it is.
static void *allocate_fenced(void *user, size_t bytes) {
    *(size_t *)user = bytes;
    return memset(allocate(bytes + FENCE_BYTES, 1), FENCE, bytes + FENCE_BYTES);
}

static void release_fenced(void *user, void *block) {
    const uint8_t *fence = (uint8_t *)block + *(size_t *)user;
    ck_assert(fence[0] == FENCE && memcmp(fence, fence + 1, FENCE_BYTES - 1) == 0);
    free(block);
}

START_TEST(in_a_box_of_any_shape_light_loses_a_level_at_each_step) {
    static const uint32_t sizes[][3] = {{5, 3, 4}, {2, 5, 3}, {9, 1, 2}, {1, 1, 1}};
    size_t bytes = 0;
    const skink_host host = {{allocate_fenced, release_fenced, &bytes}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const uint32_t *size = sizes[i];
        skink_voxel voxels[MAX_VOXELS] = {{TORCH}};
        const skink_voxel_box box = {voxels, {size[0], size[1], size[2]}};
        ck_assert_int_eq(skink_light_propagate(&host, &made_traits, NULL, &box, NULL), SKINK_OK);
        for (uint32_t at = 0; at < size[0] * size[1] * size[2]; at++) {
            int steps = (int)(at % size[0] + at / size[0] % size[1] + at / size[0] / size[1]);
            ck_assert_int_eq(voxels[at].param1, 16 * (12 - steps) + SKINK_SUN_LEVEL);
        }
    }
}

static void *refuse(void *user, size_t bytes) {
    (void)user, (void)bytes;
    return NULL;
}

static skink_status status_without_memory(const skink_light_table *traits, skink_voxel_box box) {
    return skink_light_propagate(&(skink_host){{refuse, release_fenced}}, traits, NULL, &box, NULL);
}

START_TEST(a_box_and_a_border_of_one_node_must_have_fewer_than_2_to_the_31) {
    const skink_voxel_box at_the_limit = {&(skink_voxel){0}, {512 - 2, 1024 - 2, 4096 - 2}};
    ck_assert_int_eq(status_without_memory(&made_traits, at_the_limit), SKINK_ERROR_LIMIT);
    for (int axis = 0; axis < 3; axis++) {
        skink_voxel_box smaller = at_the_limit;
        smaller.size[axis]--;
        ck_assert_int_eq(status_without_memory(&made_traits, smaller), SKINK_ERROR_MEMORY);
    }
}

START_TEST(only_a_box_or_a_table_that_is_not_empty_needs_its_items) {
    for (int axis = 0; axis < 3; axis++) {
        skink_voxel_box flat = {NULL, {1, 1, 1}};
        flat.size[axis] = 0;
        ck_assert_int_eq(status_without_memory(&made_traits, flat), SKINK_OK);
    }
    const skink_voxel_box box = {&(skink_voxel){0}, {1, 1, 1}};
    ck_assert_int_eq(skink_light_propagate(NULL, &(skink_light_table){0}, NULL, &box, NULL),
                     SKINK_OK);
    ck_assert_int_eq(skink_light_propagate(NULL, &(skink_light_table){NULL, 1}, NULL, &box, NULL),
                     SKINK_ERROR_ARGUMENT);
}

TEST_SUITE(sunlight_falls_undimmed_and_fades_under_a_roof, water_dims_sunlight,
           a_torch_shines_in_both_banks_and_lets_the_sun_by,
           light_goes_round_a_wall_and_not_through_a_diagonal,
           a_solid_lamp_shines_without_holding_light, light_passes_through_a_solid_that_is_lit,
           only_sunlight_crosses_the_unknown, failures_are_clean,
           in_a_box_of_any_shape_light_loses_a_level_at_each_step,
           a_box_and_a_border_of_one_node_must_have_fewer_than_2_to_the_31,
           only_a_box_or_a_table_that_is_not_empty_needs_its_items)
