// Exactly what an expression counts against its host's limits, and a texture against the cache.
#include "support/composing.h"
#include "support/memory.h"
#include "texture/expression/workspace.h"
#include "unit/suite.h"

#include <stdlib.h>

#define GREY 0x808080FFU

static size_t allocations;
static size_t largest_block;

static void *allocate_counted(void *user, size_t bytes) {
    (void)user;
    allocations++;
    largest_block = bytes > largest_block ? bytes : largest_block;
    return malloc(bytes);
}

static void release_counted(void *user, void *block) {
    (void)user;
    free(block);
}

static skink_composer *start(skink_limits limits, uint64_t cache_bytes) {
    skink_composer *composer =
        start_composing(&(skink_host){{allocate_counted, release_counted}, limits},
                        &(skink_composer_options){.cache_bytes = cache_bytes});
    ADD_ALBEDO("a.png", 5, 3, GREY);
    ADD_ALBEDO("bump.png", 1, 1, GREY);
    ADD_NORMAL("bump.png", 1, 1, NEUTRAL_NORMAL);
    return composer;
}

// Starting a row costs as much as 16 pixels, and a column 4.
static uint64_t area(uint64_t width, uint64_t height) {
    return (width + 16) * (height + 4);
}

static void assert_work(const char *expression, uint64_t work) {
    start((skink_limits){.working_bytes = work}, 0);
    composed(expression);
    start((skink_limits){.working_bytes = work - 1}, 0);
    refusal_of(expression, SKINK_ERROR_LIMIT, "pixel operations");
}

START_TEST(a_step_costs_its_area_times_the_rate_of_its_kind) {
    assert_work("[fill:7x2:red", area(7, 2) * (COST_NEW + COST_SIMPLE));
    assert_work("a.png^[brighten", area(5, 3) * (COST_NEW + COST_SIMPLE));
    assert_work("a.png^[hsl:9", area(5, 3) * (COST_NEW + COST_HSL));
    assert_work("a.png^[colorizehsl:9", area(5, 3) * (COST_NEW + COST_HSL));
}

START_TEST(laying_a_map_costs_only_the_area_that_it_covers) {
    const uint64_t canvas = area(4, 4) * (COST_NEW + COST_SIMPLE);
    const uint64_t albedo = canvas + area(1, 1) * COST_SIMPLE;
    // The map's pass draws the albedo again, and looks whether the part is a cut.
    const uint64_t map = albedo + canvas + area(1, 1) * (COST_SIMPLE + COST_SCATTERED);
    assert_work("[combine:4x4:1,2=bump.png", albedo + map);
}

START_TEST(the_work_may_run_out_at_any_step) {
    skink_status status = SKINK_ERROR_LIMIT;
    for (uint64_t work = 1; status == SKINK_ERROR_LIMIT; work += area(4, 4)) {
        status = skink_compose(start((skink_limits){.working_bytes = work}, 0),
                               "[inventorycube{bump.png{a.png{a.png^bump.png^[transformR90", 0,
                               &(const skink_texture *){0}, NULL);
    }
    ck_assert_int_eq(status, SKINK_OK);
}

START_TEST(an_image_may_reach_the_limit_on_a_side_and_a_fill_is_clipped_first) {
    start((skink_limits){.image_side = 4}, 0);
    ASSERT_IMAGE(composed("[fill:4x4:gray^[fill:9x9:1,1:gray")->albedo, 4, 4, GREY);
    refusal_of("[fill:5x4:gray", SKINK_ERROR_LIMIT, "4 pixels a side");
}

START_TEST(nothing_is_drawn_before_a_later_step_is_refused) {
    start((skink_limits){.image_side = 200}, 0);
    refusal_of("[fill:200x200:gray^[resize:201x1", SKINK_ERROR_LIMIT, "200 pixels a side");
    ck_assert_uint_lt(largest_block, 200 * (size_t)200);
}

START_TEST(an_expression_may_reach_the_limit_on_its_length) {
    start((skink_limits){.expression_bytes = strlen("a.png")}, 0);
    composed("a.png");
    ck_assert_uint_eq(refusal_of("a.png^", SKINK_ERROR_LIMIT, "limit of 5 bytes").position, 5);
}

static bool is_kept(const char *expression, uint64_t cache_bytes) {
    skink_composer *composer = start((skink_limits){0}, cache_bytes);
    skink_composer_release(composer, composed(expression));
    const size_t before = allocations;
    composed(expression);
    return allocations == before;
}

// The smallest cache that keeps it, less its expression and the other bytes given.
static uint64_t overhead_of(const char *expression, size_t known_bytes) {
    uint64_t too_small = 0;
    for (uint64_t step = 1 << 12; step > 0; step /= 2) {
        too_small += is_kept(expression, too_small + step) ? 0 : step;
    }
    return too_small + 1 - strlen(expression) - known_bytes;
}

START_TEST(the_cache_counts_a_textures_names_and_its_own_pixels) {
    const uint64_t overhead = overhead_of("a.png", sizeof "a.png");
    ck_assert_uint_eq(overhead_of("[fill:7x2:red", (size_t)7 * 2 * SKINK_PIXEL_BYTES), overhead);
    ck_assert_uint_eq(
        overhead_of("bump.png^[transformFX", sizeof "bump.png" + 2 * sizeof(uint32_t)), overhead);
}

TEST_SUITE(a_step_costs_its_area_times_the_rate_of_its_kind,
           laying_a_map_costs_only_the_area_that_it_covers, the_work_may_run_out_at_any_step,
           an_image_may_reach_the_limit_on_a_side_and_a_fill_is_clipped_first,
           nothing_is_drawn_before_a_later_step_is_refused,
           an_expression_may_reach_the_limit_on_its_length,
           the_cache_counts_a_textures_names_and_its_own_pixels)
