// Which jobs a change to a map brings, and in what order.
#include "map/queue.h"
#include "map/voxels.h"
#include "support/made_game.h"
#include "support/made_images.h"
#include "support/shown_pieces.h"
#include "unit/suite.h"

#include <stdlib.h>

enum {
    LATE, // its image is replaced
    AIR,
    STONE,
    LEAVES,
    LAST_VOXEL = SKINK_BLOCK_VOXELS - 1,
    FOCAL_PIXELS = 100, // so tiers start at 32, 67, 133, 267 and 533 nodes
};

static const skink_node nodes[] = {
    {"m:late", TILES({"late.png"})},
    AIR_NODE,
    {"m:stone", TILES({"stone.png"})},
    {"m:leaves", TILES({"holes.png"}), DRAWN_AS(ALLFACES_OPTIONAL)},
};

static made_game game;
static skink_map *map;
static shown_pieces shown;

static void start_map(skink_map_desc desc) {
    make_game((skink_content_desc){NODES(nodes)}, &game);
    desc.nodes = nodes;
    desc.node_count = COUNT_OF(nodes);
    ck_assert(!skink_map_create(NULL, &desc, &map, NULL));
    ck_assert(!skink_map_set_content(map, game.content, NULL));
}

static void end_map(void) {
    skink_map_free(map);
    free_shown(&shown);
    free_game(&game);
}

// The lower half is stone, and the rest air, but for one voxel.
static const skink_voxel *ground_with(size_t voxel, uint16_t content) {
    static skink_voxel voxels[SKINK_BLOCK_VOXELS];
    for (size_t i = 0; i < SKINK_BLOCK_VOXELS; i++) {
        voxels[i].content = i / SKINK_BLOCK_SIDE % SKINK_BLOCK_SIDE < 8 ? STONE : AIR;
    }
    voxels[voxel].content = content;
    return voxels;
}

static void insert(int32_t x, const skink_voxel *voxels, skink_block_use use) {
    ck_assert(!skink_map_insert(map, (int32_t[]){x, 0, 0}, voxels, use, NULL));
}

static void insert_ground(int32_t x) {
    insert(x, ground_with(0, STONE), SKINK_BLOCK_LIVE);
}

static void set_node(int32_t x, int32_t y, uint16_t content) {
    ck_assert(!skink_map_set_node(map, (int32_t[]){x, y, 8}, (skink_voxel){content}, NULL));
}

static void look(double x, double focal_pixels, uint32_t lod_distance) {
    skink_map_set_view(map, &(skink_lod_view){{x, 8, 8}, focal_pixels, lod_distance});
}

static size_t waiting(void) {
    return skink_map_count(map).jobs_waiting;
}

static bool is_shown(int32_t block, uint32_t tier) {
    return shown_at(&shown, skink_lod_region_of((int32_t[]){block, 0, 0}, tier));
}

static bool settles_at(int32_t block, uint32_t tier) {
    settle(map, &shown);
    return is_shown(block, tier);
}

static skink_job *run_next_job(void) {
    skink_job *job = NULL;
    ck_assert(!skink_map_next_job(map, &job, NULL) && (!job || !skink_job_run(job, 0, NULL)));
    return job;
}

// ---- Order

START_TEST(the_queue_gives_the_nearest_whatever_has_come_and_gone) {
    task tasks[40] = {0};
    task_queue queue = {0};
    ck_assert(skink_queue_reserve(NULL, &queue, COUNT_OF(tasks), NULL));
    uint64_t seed = 1;
    size_t wrong = 0;
    for (int round = 0; round < 100; round++) {
        for (int step = 0; step < round; step++) {
            task *moved = &tasks[seeded_below(&seed, COUNT_OF(tasks))];
            skink_dequeue(&queue, moved, TASK_DONE);
            moved->place.position[0] = (int32_t)seeded_below(&seed, 1000);
            skink_enqueue(&queue, moved);
        }
        for (int32_t last = 0; queued_count(&queue) > 0;) {
            task *first = skink_queue_first(&queue);
            wrong += first->place.position[0] < last;
            last = first->place.position[0];
            skink_dequeue(&queue, first, TASK_DONE);
        }
    }
    ck_assert_uint_eq(wrong, 0);
    free(queue.heaps[0].items);
    free(queue.heaps[1].items);
}

START_TEST(only_a_far_block_that_is_drawn_and_has_no_chain_waits_to_be_reduced) {
    static const skink_voxel uniform[SKINK_BLOCK_VOXELS];
    start_map((skink_map_desc){0});
    look(0, FOCAL_PIXELS, 0);
    insert(20, ground_with(0, STONE), SKINK_BLOCK_UNDRAWN);
    ck_assert_uint_eq(waiting(), 0);
    insert_ground(0);
    ck_assert_uint_eq(waiting(), 1);
    insert(-40, uniform, SKINK_BLOCK_LIVE);
    ck_assert_uint_eq(waiting(), 3);
    settle(map, &shown);
    insert(-41, uniform, SKINK_BLOCK_LIVE);
    ck_assert_uint_eq(waiting(), 1);
    end_map();
}

START_TEST(one_job_after_edits_is_the_nearest_one) {
    start_map((skink_map_desc){0});
    look(0, FOCAL_PIXELS, 0);
    insert_ground(0);
    insert_ground(20);
    settle(map, &shown);
    set_node(20 * 16, 9, STONE);
    set_node(8, 9, STONE);
    ck_assert(!skink_map_work(map, 1, NULL));
    ck_assert(take_pieces(map, &shown) == 1 && waiting() == 2);
    end_map();
}

// The piece of blocks 0 and 1 reads block 2 too, and the piece of blocks 2 and 3 reads block 1.
START_TEST(a_far_piece_sleeps_until_the_farthest_block_that_it_reads_is_reduced) {
    static const size_t woken[] = {0, 0, 1, 2};
    start_map((skink_map_desc){.fixed_tier = 1});
    skink_job *reductions[COUNT_OF(woken)];
    for (int32_t x = 0; x < 4; x++) {
        insert_ground(x);
    }
    for (size_t i = 0; i < COUNT_OF(woken); i++) {
        reductions[i] = run_next_job();
    }
    ck_assert_ptr_null(run_next_job());
    for (size_t i = 0; i < COUNT_OF(woken); i++) {
        skink_map_finish_job(map, reductions[i]);
        ck_assert_uint_eq(waiting(), woken[i]);
    }
    end_map();
}

START_TEST(a_block_may_go_while_it_is_being_reduced) {
    start_map((skink_map_desc){.fixed_tier = 1});
    insert_ground(0);
    skink_job *reduction = run_next_job();
    skink_map_remove(map, (int32_t[3]){0});
    skink_map_finish_job(map, reduction);
    ck_assert(settle(map, &shown) == 0 && skink_map_count(map).bytes == 0);
    end_map();
}

START_TEST(a_piece_that_is_made_twice_before_it_is_taken_comes_once) {
    start_map((skink_map_desc){0});
    insert_ground(0);
    insert_ground(5);
    ck_assert(!skink_map_work(map, 0, NULL));
    set_node(8, 9, STONE);
    ck_assert_uint_eq(settle(map, &shown), 2);
    end_map();
}

// ---- Tiers

START_TEST(an_edit_in_every_frame_does_not_hold_up_the_reductions_for_a_change_of_tiers) {
    start_map((skink_map_desc){0});
    look(30, FOCAL_PIXELS, 0);
    insert_ground(0);
    insert_ground(3);
    settle(map, &shown);
    look(56, FOCAL_PIXELS, 0);
    for (int frame = 0; frame < 10; frame++) {
        set_node(56, 9, frame % 2 ? AIR : STONE);
        ck_assert(!skink_map_work(map, 1, NULL));
        take_pieces(map, &shown);
    }
    ck_assert(is_shown(0, 1) && !is_shown(0, SKINK_NEAR_TIER));
    end_map();
}

// Block 0 leaves the near tier at x = 47.5, and the next at 82.2.
START_TEST(tiers_follow_the_eye_once_it_has_moved_four_nodes) {
    start_map((skink_map_desc){0});
    look(47, FOCAL_PIXELS, 0);
    insert_ground(0);
    look(50.75, FOCAL_PIXELS, 0);
    insert_ground(3);
    ck_assert(settles_at(0, SKINK_NEAR_TIER));
    look(51, FOCAL_PIXELS, 0);
    ck_assert(settles_at(0, 1));
    look(82, FOCAL_PIXELS, 0);
    ck_assert(settles_at(0, 1));
    look(85, FOCAL_PIXELS, 0);
    ck_assert(settles_at(0, 1));
    end_map();
}

START_TEST(tiers_follow_a_new_focal_length_or_distance_at_once) {
    start_map((skink_map_desc){0});
    look(-40, 1000, 0);
    insert_ground(0);
    ck_assert(settles_at(0, SKINK_NEAR_TIER));
    look(-40, 1000, 2);
    ck_assert(settles_at(0, 1));
    look(-40, 0.5, 2);
    ck_assert(settles_at(0, 2));
    end_map();
}

// ---- What a change reaches

START_TEST(a_difference_is_the_box_of_its_voxels_and_that_of_its_solids) {
    static shared_voxels one;
    static shared_voxels other;
    const skink_light_traits kinds[] = {{0}, {.solid = true}};
    const skink_light_table traits = {kinds, COUNT_OF(kinds)};
    const int32_t position[] = {1, -2, 3};
    other.voxels[0 + 16 * 2 + 256 * 9].param1 = 1;
    block_change change = skink_voxels_difference(&traits, &one, &other, position);
    ck_assert_mem_eq(&change, (&(block_change){{{16, -30, 57}, {1, 1, 1}}}), sizeof change);
    other.voxels[4 + 16 * 7 + 256 * 6].content = 1;
    change = skink_voxels_difference(&traits, &one, &other, position);
    ck_assert_mem_eq(&change,
                     (&(block_change){{{16, -30, 54}, {5, 6, 4}}, {{20, -25, 54}, {1, 1, 1}}}),
                     sizeof change);
    const skink_node_range whole = {{16, -32, 48}, {16, 16, 16}};
    change = skink_whole_change(position);
    ck_assert_mem_eq(&change, (&(block_change){whole, whole}), sizeof change);
}

START_TEST(stone_in_place_of_leaves_shades_the_next_block) {
    start_map((skink_map_desc){0});
    insert_ground(0);
    insert_ground(1);
    set_node(12, 9, LEAVES);
    settle(map, &shown);
    set_node(12, 9, STONE);
    ck_assert_uint_eq(waiting(), 2);
    end_map();
}

// Returns how many pieces are made again. A new size changes near meshes, and a colour far ones.
static size_t replace_late_image(uint32_t side, uint8_t red) {
    skink_media_file file = {flat_image(side, side, TEXEL(red, 0, 0, 255))};
    skink_media_forget(game.media, "late.png");
    ck_assert(!skink_media_insert(game.media, &(skink_media_key){"late.png"}, &file, NULL));
    skink_content *earlier = game.content;
    game.desc.earlier = earlier;
    ck_assert(!skink_content_create(NULL, &game.desc, &game.content, NULL));
    ck_assert_int_eq(skink_map_set_content(map, game.content, NULL), SKINK_ERROR_ARGUMENT);
    ck_assert(!skink_content_build(game.content, 0, NULL));
    ck_assert(!skink_map_set_content(map, game.content, NULL));
    skink_content_free(earlier);
    return settle(map, &shown);
}

START_TEST(late_media_remakes_the_near_blocks_that_hold_its_node_in_any_voxel) {
    static const size_t places[] = {0, 1, 2, LAST_VOXEL};
    start_map((skink_map_desc){0});
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        insert(3 * (int32_t)i, ground_with(places[i], LATE), SKINK_BLOCK_LIVE);
    }
    insert_ground(-3);
    insert(-6, ground_with(0, LATE + 64 * KIND_WORDS), SKINK_BLOCK_LIVE); // alike to a kind_filter
    settle(map, &shown);
    ck_assert_uint_eq(replace_late_image(32, 1), COUNT_OF(places));
    ck_assert_uint_eq(replace_late_image(32, 2), 0);
    end_map();
}

START_TEST(late_media_remakes_the_far_blocks_that_held_its_node_when_they_had_voxels) {
    start_map((skink_map_desc){.fixed_tier = 1, .is_still = true});
    insert(0, ground_with(5, LATE), SKINK_BLOCK_LIVE);
    insert_ground(10);
    settle(map, &shown);
    ck_assert_ptr_null(skink_map_voxels(map, (int32_t[3]){0}));
    ck_assert_uint_eq(replace_late_image(16, 1), 1);
    end_map();
}

START_TEST(unrelated_content_remakes_every_piece) {
    start_map((skink_map_desc){0});
    insert_ground(0);
    insert_ground(5);
    settle(map, &shown);
    ck_assert_int_eq(skink_map_set_content(map, NULL, NULL), SKINK_ERROR_ARGUMENT);
    made_game other;
    make_game((skink_content_desc){NODES(nodes)}, &other);
    ck_assert(!skink_map_set_content(map, other.content, NULL));
    ck_assert_uint_eq(settle(map, &shown), 2);
    end_map();
    free_game(&other);
}

// ---- What a job is given

static size_t count_misplaced(const skink_neighbourhood *around) {
    size_t count = 0;
    for (size_t i = 0; i < SKINK_NEIGHBOURHOOD_BLOCKS; i++) {
        count += !around->blocks[i] || around->blocks[i]->content != i;
    }
    return count;
}

static bool note_misplaced(void *user, const skink_neighbourhood *around) {
    *(size_t *)user = count_misplaced(around);
    return false;
}

START_TEST(a_near_job_and_the_host_get_the_27_blocks_in_order) {
    size_t misplaced = SIZE_MAX;
    start_map((skink_map_desc){.wants_block = note_misplaced, .user = &misplaced});
    for (uint16_t i = 0; i < (uint16_t)SKINK_NEIGHBOURHOOD_BLOCKS; i++) {
        skink_block_use use = i == SKINK_NEIGHBOURHOOD_CENTRE ? 0 : SKINK_BLOCK_UNDRAWN;
        ck_assert(!skink_map_insert(map, (int32_t[]){i % 3, i / 3 % 3, i / 9}, ground_with(0, i),
                                    use, NULL));
    }
    settle(map, &shown);
    const skink_neighbourhood around = skink_map_neighbourhood(map, (int32_t[]){1, 1, 1});
    ck_assert(misplaced == 0 && count_misplaced(&around) == 0);
    end_map();
}

START_TEST(a_piece_has_its_blocks_freshness_and_its_lowest_node_for_an_origin) {
    for (uint32_t i = 0; i < 4; i++) {
        const skink_block_use use = i % 2 ? SKINK_BLOCK_STORED : SKINK_BLOCK_LIVE;
        start_map((skink_map_desc){.fixed_tier = i / 2});
        ck_assert(!skink_map_insert(map, (int32_t[]){2, -4, 6}, ground_with(0, STONE), use, NULL));
        ck_assert_uint_eq(settle(map, &shown), 1);
        const int32_t *origin = shown.items->origin;
        ck_assert(origin[0] == 32 && origin[1] == -64 && origin[2] == 96);
        ck_assert_int_eq(shown.items->mesh.surfaces->surface.custom0[SKINK_LIGHT_FRESHNESS],
                         i % 2 ? SKINK_STORED_FRESHNESS : 255);
        end_map();
    }
}

START_TEST(where_there_is_no_piece_or_crack_the_host_gets_a_zeroed_one) {
    start_map((skink_map_desc){0});
    skink_piece pieces[] = {{{{7}}}, {{{7}}}};
    ck_assert(!skink_map_next_piece(map, &pieces[0]));
    ck_assert(!skink_map_mesh_crack(map, (int32_t[3]){0}, &pieces[1], NULL));
    ck_assert(pieces[0].region.position[0] == 0 && pieces[1].region.position[0] == 0);
    end_map();
}

START_TEST(a_block_may_lie_2_to_the_20_from_the_origin_and_no_farther) {
    start_map((skink_map_desc){0});
    for (int i = 0; i < 12; i++) {
        int32_t position[3] = {0};
        position[i % 3] = ((1 << 20) + i / 6) * (i % 2 ? -1 : 1);
        ck_assert_int_eq(skink_map_insert(map, position, ground_with(0, STONE), 0, NULL),
                         i / 6 ? SKINK_ERROR_LIMIT : SKINK_OK);
    }
    end_map();
}

TEST_SUITE(the_queue_gives_the_nearest_whatever_has_come_and_gone,
           only_a_far_block_that_is_drawn_and_has_no_chain_waits_to_be_reduced,
           one_job_after_edits_is_the_nearest_one,
           a_far_piece_sleeps_until_the_farthest_block_that_it_reads_is_reduced,
           a_block_may_go_while_it_is_being_reduced,
           a_piece_that_is_made_twice_before_it_is_taken_comes_once,
           an_edit_in_every_frame_does_not_hold_up_the_reductions_for_a_change_of_tiers,
           tiers_follow_the_eye_once_it_has_moved_four_nodes,
           tiers_follow_a_new_focal_length_or_distance_at_once,
           a_difference_is_the_box_of_its_voxels_and_that_of_its_solids,
           stone_in_place_of_leaves_shades_the_next_block,
           late_media_remakes_the_near_blocks_that_hold_its_node_in_any_voxel,
           late_media_remakes_the_far_blocks_that_held_its_node_when_they_had_voxels,
           unrelated_content_remakes_every_piece,
           a_near_job_and_the_host_get_the_27_blocks_in_order,
           a_piece_has_its_blocks_freshness_and_its_lowest_node_for_an_origin,
           where_there_is_no_piece_or_crack_the_host_gets_a_zeroed_one,
           a_block_may_lie_2_to_the_20_from_the_origin_and_no_farther)
