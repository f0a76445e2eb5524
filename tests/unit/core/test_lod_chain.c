// Tiers, and what a block comes to at each.
#include "mesh/lod/chain.h"
#include "mesh/lod/mesher.h"
#include "support/far_world.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <stdlib.h>

#define BOX(...) ((grid_box){__VA_ARGS__})
#define FOR_EACH_TIER(tier, first)                                                                 \
    for (uint32_t tier = first; (tier) <= SKINK_COARSEST_TIER; (tier)++)

static const grid_box first_block = {{0, 0, 0}, {15, 15, 15}};

static skink_lod_sample sample_at(uint32_t tier, grid_point node) {
    skink_lod_sample sample;
    ck_assert(skink_lod_chain_sample(far_block_of(node)->chain, tier, voxel_index(node), &sample));
    return sample;
}

static uint64_t count_fill(uint32_t tier, grid_box box, skink_lod_fill fill) {
    uint64_t count = 0;
    FOR_EACH_POINT (node, box) {
        count += sample_at(tier, node).fill == fill;
    }
    return count;
}

static void assert_fills_only(uint32_t tier, grid_box box, skink_lod_fill fill) {
    ck_assert_uint_eq(count_fill(tier, box, fill), box_volume(box));
    ck_assert_uint_eq(count_fill(tier, first_block, fill), box_volume(box));
}

START_TEST(tiers_start_where_a_cell_is_small_on_the_screen) {
    skink_lod_view view = {.focal_pixels = 600};
    const double starts[] = {0, 120, 400, 800, 1600, 3200};
    FOR_EACH_TIER (tier, 0) {
        ck_assert_double_eq(skink_lod_tier_start(&view, tier), starts[tier]);
    }
    view.lod_distance = 6;
    ck_assert_double_eq(skink_lod_tier_start(&view, 1), 96);
    ck_assert_double_eq(skink_lod_tier_start(&view, 2), 192);
    view.focal_pixels = 10;
    ck_assert_double_eq(skink_lod_tier_start(&view, 1), 32);
    ck_assert_double_eq(skink_lod_tier_start(&view, 2), 32);
    view = (skink_lod_view){.focal_pixels = 1e4};
    ck_assert_double_eq(skink_lod_tier_start(&view, 1), 20 * 16);
    ck_assert_double_eq(skink_lod_tier_start(&view, 2), 2 * 20 * 16);
    ck_assert(isinf(skink_lod_tier_start(&view, SKINK_COARSEST_TIER + 1)));
}
END_TEST

START_TEST(a_block_returns_only_well_inside_its_threshold) {
    const int32_t block[] = {0, 0, 0};
    const struct {
        double distance;
        uint32_t previous, tier;
    } cases[] = {{120, 0, 0}, {121, 0, 1}, {103, 1, 1}, {101, 1, 0}, {401, 1, 2},
                 {341, 2, 2}, {339, 2, 1}, {339, 5, 1}, {1e6, 0, 5}, {0, 5, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        skink_lod_view view = {{3, 3, -0.5 - cases[i].distance}, 600};
        ck_assert_uint_eq(skink_lod_tier(&view, block, cases[i].previous), cases[i].tier);
    }
}
END_TEST

START_TEST(a_blocks_distance_is_to_the_nearest_point_of_its_box) {
    const int32_t block[] = {2, -3, 5};
    // From its lowest corner and its highest, 120 nodes away, where the near mesh ends.
    const double eyes[][3] = {{31.5 - 40, -48.5 - 80, 79.5 - 80},
                              {47.5 + 80, -32.5 + 40, 95.5 + 80},
                              {40, -40, 95.5 + 120}};
    for (size_t i = 0; i < COUNT_OF(eyes); i++) {
        skink_lod_view view = {{eyes[i][0], eyes[i][1], eyes[i][2]}, 600};
        ck_assert_uint_eq(skink_lod_tier(&view, block, SKINK_NEAR_TIER), 0);
        view.focal_pixels -= 0.001;
        ck_assert_uint_eq(skink_lod_tier(&view, block, SKINK_NEAR_TIER), 1);
    }
}
END_TEST

START_TEST(a_block_touches_the_regions_within_eight_cells_or_one_block) {
    const int margins[] = {1, 1, 1, 2, 4, 8, 8};
    for (uint32_t tier = 0; tier < COUNT_OF(margins); tier++) {
        double side = tier > SKINK_COARSEST_TIER ? 32 : 1 << tier;
        for (int32_t at = -33; at <= 33; at++) {
            const int32_t block[] = {0, 0, at};
            skink_lod_region low;
            skink_lod_region high;
            skink_lod_regions_around(block, tier, &low, &high);
            ck_assert(1 << low.tier == side && high.tier == low.tier);
            ck_assert(skink_lod_region_of(block, tier).position[2] == floor(at / side) &&
                      low.position[2] == floor((at - margins[tier]) / side) &&
                      high.position[2] == floor((at + margins[tier]) / side));
        }
    }
}
END_TEST

START_TEST(a_lone_leaf_fills_no_cell_and_a_crown_keeps_its_size) {
    begin_far_world();
    fill_far(BOX({5, 5, 5}, {5, 5, 5}), FAR_LEAVES);
    set_far_tiers(1);
    FOR_EACH_TIER (tier, 2) {
        ck_assert_uint_eq(count_fill(tier, first_block, SKINK_FILL_SHEER), 0);
    }
    const grid_box crown = {{1, 9, 2}, {5, 12, 6}};
    fill_far(crown, FAR_LEAVES);
    set_far_tiers(1);
    FOR_EACH_TIER (tier, 2) {
        uint64_t volume = count_fill(tier, first_block, SKINK_FILL_SHEER);
        ck_assert_uint_ge(volume, box_volume(crown) * 3 / 4);
        ck_assert_uint_le(volume, (box_volume(crown) + 1) * 2);
    }
    ck_assert_uint_eq(sample_at(5, crown.min).coverage, 6); // 101 of 4,096
    end_far_world();
}
END_TEST

START_TEST(ground_and_water_keep_their_heights) {
    begin_far_world();
    const grid_box ground = {{0, 0, 0}, {15, 2, 15}};
    const grid_box water = {{0, 3, 0}, {15, 6, 15}};
    fill_far(ground, FAR_STONE);
    fill_far(water, FAR_WATER);
    set_far_tiers(1);
    FOR_EACH_TIER (tier, 1) {
        assert_fills_only(tier, ground, SKINK_FILL_SOLID);
        assert_fills_only(tier, water, SKINK_FILL_LIQUID);
    }
    end_far_world();
}
END_TEST

START_TEST(a_cave_an_overhang_an_island_and_a_pole_survive) {
    const grid_box islands[] = {
        {{0, 9, 0}, {15, 10, 15}}, {{9, 5, 9}, {11, 6, 11}}, {{5, 0, 5}, {5, 11, 5}}};
    begin_far_world();
    for (size_t i = 0; i < COUNT_OF(islands); i++) {
        fill_far(first_block, FAR_AIR);
        fill_far(islands[i], FAR_STONE);
        set_far_tiers(1);
        ck_assert_uint_eq(count_fill(3, islands[i], SKINK_FILL_SOLID), box_volume(islands[i]));
        assert_fills_only(5, islands[i], SKINK_FILL_SOLID);
    }
    const grid_box hollow = {{0, 5, 0}, {11, 8, 15}}; // open on three sides, under a ledge
    fill_far(first_block, FAR_STONE);
    fill_far(hollow, FAR_AIR);
    set_far_tiers(1);
    FOR_EACH_TIER (tier, 1) {
        assert_fills_only(tier, hollow, SKINK_FILL_NONE);
    }
    end_far_world();
}
END_TEST

START_TEST(a_hillside_shows_its_turf_and_snow_but_not_the_stone_beneath) {
    begin_far_world();
    FOR_EACH_POINT (node, first_block) {
        int32_t surface = 10 + node.x / 6;
        far_voxel(node)->content = node.y < surface        ? FAR_STONE
                                   : node.y == surface     ? FAR_TURF
                                   : node.y == surface + 1 ? FAR_SNOW
                                                           : FAR_AIR;
    }
    set_far_tiers(1);
    FOR_EACH_TIER (tier, 1) {
        skink_lod_sample sample = sample_at(tier, (grid_point){8, 11, 8});
        ck_assert_uint_eq(sample.sides[SKINK_FACE_TOP].content, FAR_SNOW);
        ck_assert_uint_eq(sample.sides[SKINK_FACE_LEFT].content, FAR_TURF);
        ck_assert_uint_eq(sample.sides[SKINK_FACE_RIGHT].content, FAR_TURF);
    }
    end_far_world();
}
END_TEST

START_TEST(darkness_in_a_cell_dims_neither_its_daylight_nor_its_lamplight) {
    begin_far_world();
    grid_box dark = {{0, 0, 0}, {15, 13, 15}};
    FOR_EACH_POINT (node, dark) {
        far_voxel(node)->param1 = 0;
    }
    far_voxel((grid_point){3, 15, 3})->param1 = 0xCF;
    set_far_tiers(1);
    skink_lod_sample sample = sample_at(5, dark.min);
    ck_assert(sample.has_light);
    ck_assert_uint_eq(sample.day, 255);
    ck_assert_uint_eq(sample.night, skink_light_decode(12));
    end_far_world();
}
END_TEST

START_TEST(a_lamp_in_a_cave_lights_its_cell_only_if_it_can_be_seen) {
    begin_far_world();
    fill_far(BOX({0, 0, 0}, {15, 10, 15}), FAR_STONE);
    const grid_box cave = {{4, 2, 4}, {7, 4, 7}};
    const grid_box shaft = {{5, 5, 5}, {5, 10, 5}};
    const grid_box hollows[] = {cave, shaft};
    // With the shaft, 50 lamplit nodes and the 255 on the ground lie against stone.
    const uint32_t expected[] = {0, (skink_light_decode(12) * 50 + 305 / 2) / 305};
    for (size_t i = 0; i < COUNT_OF(hollows); i++) {
        fill_far(hollows[i], FAR_AIR);
        FOR_EACH_POINT (node, hollows[i]) {
            far_voxel(node)->param1 = 0xCC;
        }
        set_far_tiers(1);
        ck_assert_uint_eq(sample_at(5, cave.min).night, expected[i]);
        ck_assert_uint_eq(sample_at(3, cave.min).night, skink_light_decode(12));
    }
    end_far_world();
}
END_TEST

START_TEST(trunks_neither_fuse_nor_swallow_their_crown) {
    begin_far_world();
    const grid_box crown = {{2, 8, 2}, {8, 12, 8}};
    fill_far(crown, FAR_LEAVES);
    fill_far(BOX({5, 0, 5}, {5, 10, 5}), FAR_STONE);
    fill_far(BOX({3, 11, 5}, {7, 11, 5}), FAR_STONE); // two boughs, crossed
    fill_far(BOX({5, 11, 3}, {5, 11, 7}), FAR_STONE);
    fill_far(BOX({12, 0, 11}, {12, 11, 11}), FAR_STONE);
    set_far_tiers(1);
    ck_assert_uint_le(count_fill(5, first_block, SKINK_FILL_SOLID), 2 * 20);
    ck_assert_uint_ge(count_fill(5, crown, SKINK_FILL_SHEER), box_volume(crown) - 2 * 20);
    fill_far(first_block, FAR_AIR);
    const grid_box house = {{1, 0, 1}, {6, 8, 6}};
    fill_far(house, FAR_STONE);
    fill_far(box_grown(house, -1), FAR_AIR);
    fill_far(BOX({12, 0, 11}, {12, 11, 11}), FAR_STONE);
    set_far_tiers(1);
    ck_assert_uint_eq(count_fill(5, house, SKINK_FILL_SOLID), box_volume(house));
    ck_assert_uint_eq(count_fill(5, first_block, SKINK_FILL_SOLID), box_volume(house) + 12);
    end_far_world();
}
END_TEST

static bool has_fill_near(uint32_t tier, grid_point node, int32_t reach) {
    grid_box near = box_overlap(box_grown((grid_box){node, node}, reach), far_nodes);
    FOR_EACH_POINT (other, near) {
        skink_lod_sample sample;
        skink_lod_chain_sample(far_block_of(other)->chain, tier, voxel_index(other), &sample);
        if (sample.fill == SKINK_FILL_SOLID) {
            return true;
        }
    }
    return false;
}

START_TEST(solids_move_by_at_most_a_cell) {
    begin_far_world();
    for (uint32_t seed = 1; seed <= 3; seed++) {
        grow_far_hills(seed, true);
        set_far_tiers(1);
        FOR_EACH_TIER (tier, 2) {
            size_t strays = 0;
            FOR_EACH_POINT (node, far_nodes) {
                bool was_solid = has_fill_near(1, node, 0);
                strays += was_solid != has_fill_near(tier, node, 0) &&
                          !has_fill_near(was_solid ? tier : 1, node, 1 << (tier - 1));
            }
            ck_assert_uint_eq(strays, 0);
        }
    }
    end_far_world();
}
END_TEST

static void reduce_a_block(const skink_host *host) {
    skink_lod_reducer *reducer = NULL;
    skink_lod_chain *chain = NULL;
    SWEPT_INTO(&reducer, skink_lod_reducer_create, host, distant.nodes, FAR_KINDS);
    SWEPT_INTO(&chain, skink_lod_reduce, reducer, far_block_of(first_block.min)->voxels, NULL);
    for (size_t i = 0; chain && i < (size_t)SKINK_COARSEST_TIER * SKINK_BLOCK_VOXELS; i++) {
        skink_lod_sample sample;
        skink_lod_chain_sample(chain, 1 + i / SKINK_BLOCK_VOXELS, i % SKINK_BLOCK_VOXELS, &sample);
        const uint32_t figures[] = {sample.fill, sample.coverage, sample.night, sample.day};
        SWEEP_RECORD(figures);
        SWEEP_RECORD(sample.sides);
    }
    skink_lod_chain_free(host, chain);
    skink_lod_reducer_free(reducer);
}

START_TEST(a_chain_holds_the_tiers_asked_for_and_survives_refusals) {
    begin_far_world();
    grow_far_hills(1, true);
    sweep_allocations(reduce_a_block);
    skink_lod_reducer *reducer = NULL;
    ck_assert_int_eq(skink_lod_reducer_create(NULL, NULL, 1, &reducer, NULL), SKINK_ERROR_ARGUMENT);
    ck_assert_int_eq(skink_lod_reducer_create(NULL, distant.nodes, FAR_KINDS, &reducer, NULL),
                     SKINK_OK);
    const skink_voxel *voxels = far_block_of(first_block.min)->voxels;
    skink_lod_chain *chain = NULL;
    ck_assert_int_eq(
        skink_lod_reduce(reducer, voxels, &(skink_lod_chain_options){4, 3}, &chain, NULL),
        SKINK_ERROR_ARGUMENT);
    ck_assert_int_eq(
        skink_lod_reduce(reducer, voxels, &(skink_lod_chain_options){4, 4}, &chain, NULL),
        SKINK_OK);
    skink_lod_sample sample;
    FOR_EACH_TIER (tier, 0) {
        ck_assert(skink_lod_chain_sample(chain, tier, 0, &sample) == (tier == 4));
    }
    ck_assert(!skink_lod_chain_sample(chain, 4, SKINK_BLOCK_VOXELS, &sample));
    ck_assert_int_eq(sample.fill, SKINK_FILL_NONE);
    ck_assert_uint_lt(skink_lod_chain_bytes(chain), SKINK_BLOCK_VOXELS * sizeof *voxels / 5);
    skink_lod_chain_free(NULL, chain);
    skink_lod_reducer_free(reducer);
    end_far_world();
}
END_TEST

START_TEST(a_reducer_takes_as_many_kinds_as_the_hosts_limit) {
    static const skink_node nodes[3];
    const skink_host host = {.limits.node_kinds = 2};
    skink_lod_reducer *reducer = NULL;
    ck_assert_int_eq(skink_lod_reducer_create(&host, nodes, 3, &reducer, NULL), SKINK_ERROR_LIMIT);
    ck_assert_int_eq(skink_lod_reducer_create(&host, nodes, 2, &reducer, NULL), SKINK_OK);
    skink_lod_reducer_free(reducer);
}
END_TEST

START_TEST(a_copy_of_a_reducer_knows_every_kind_and_the_unknown_node) {
    static const skink_node nodes[] = {{"t:water", DRAWN_AS(LIQUID)}};
    static const skink_voxel voxels[SKINK_BLOCK_VOXELS] = {{1}};
    skink_lod_reducer *reducer = NULL;
    skink_lod_reducer *copy = NULL;
    skink_lod_chain *chain = NULL;
    ck_assert_int_eq(skink_lod_reducer_create(NULL, nodes, 1, &reducer, NULL), SKINK_OK);
    ck_assert_int_eq(skink_reducer_copy(reducer, &copy, NULL), SKINK_OK);
    skink_lod_reducer_free(reducer);
    ck_assert_int_eq(skink_lod_reduce(copy, voxels, NULL, &chain, NULL), SKINK_OK);
    skink_lod_sample sample;
    ck_assert(skink_lod_chain_sample(chain, 1, 0, &sample) && sample.fill == SKINK_FILL_SOLID);
    ck_assert(skink_lod_chain_sample(chain, 1, 1, &sample) && sample.fill == SKINK_FILL_LIQUID);
    skink_lod_chain_free(NULL, chain);
    skink_lod_reducer_free(copy);
}
END_TEST

static void *allocate_counted(void *total, size_t bytes) {
    *(size_t *)total += bytes;
    return malloc(bytes);
}

static void release_counted(void *total, void *block) {
    (void)total;
    free(block);
}

// Of the first block at one tier, which must be all that its chain took from the host.
static size_t bytes_at(uint32_t tier) {
    size_t total = 0;
    const skink_host host = {{allocate_counted, release_counted, &total}};
    skink_lod_reducer *reducer = NULL;
    skink_lod_chain *chain = NULL;
    ck_assert_int_eq(skink_lod_reducer_create(&host, distant.nodes, FAR_KINDS, &reducer, NULL),
                     SKINK_OK);
    total = 0;
    ck_assert_int_eq(skink_lod_reduce(reducer, far_block_of(first_block.min)->voxels,
                                      &(skink_lod_chain_options){tier, tier}, &chain, NULL),
                     SKINK_OK);
    ck_assert_uint_eq(skink_lod_chain_bytes(chain), total);
    skink_lod_chain_free(&host, chain);
    skink_lod_reducer_free(reducer);
    return total;
}

START_TEST(a_chain_takes_memory_only_for_what_varies_in_its_block) {
    const size_t set_bytes = SKINK_BLOCK_VOXELS / 8;
    begin_far_world();
    size_t plain = bytes_at(SKINK_COARSEST_TIER);
    fill_far(first_block, FAR_STONE);
    ck_assert_uint_eq(bytes_at(1), plain);
    ck_assert_uint_lt(plain, set_bytes);
    fill_far(BOX({0, 8, 0}, {15, 15, 15}), FAR_AIR);
    ck_assert_uint_eq(bytes_at(SKINK_COARSEST_TIER), plain + set_bytes);
    // Two cells differ, and each place has two bytes to say which it is.
    size_t second_cell = bytes_at(4) - plain - set_bytes - 2 * 8;
    ck_assert_uint_eq(second_cell, sizeof(coarse_cell));
    ck_assert_uint_eq(bytes_at(1), plain + set_bytes + second_cell + 2 * SKINK_BLOCK_VOXELS);
    end_far_world();
}
END_TEST

TEST_SUITE(tiers_start_where_a_cell_is_small_on_the_screen,
           a_block_returns_only_well_inside_its_threshold,
           a_blocks_distance_is_to_the_nearest_point_of_its_box,
           a_block_touches_the_regions_within_eight_cells_or_one_block,
           a_lone_leaf_fills_no_cell_and_a_crown_keeps_its_size,
           ground_and_water_keep_their_heights, a_cave_an_overhang_an_island_and_a_pole_survive,
           a_hillside_shows_its_turf_and_snow_but_not_the_stone_beneath,
           darkness_in_a_cell_dims_neither_its_daylight_nor_its_lamplight,
           a_lamp_in_a_cave_lights_its_cell_only_if_it_can_be_seen,
           trunks_neither_fuse_nor_swallow_their_crown, solids_move_by_at_most_a_cell,
           a_chain_holds_the_tiers_asked_for_and_survives_refusals,
           a_reducer_takes_as_many_kinds_as_the_hosts_limit,
           a_copy_of_a_reducer_knows_every_kind_and_the_unknown_node,
           a_chain_takes_memory_only_for_what_varies_in_its_block)
