#include "support/far_world.h"
#include "support/made_images.h"
#include "support/shown_pieces.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <math.h>
#include <string.h>

#define MUST(call) ((call) == SKINK_OK ? (void)0 : (void)ck_abort_msg("%s", #call))
#define PLACE(point) ((int32_t[]){(point).x, (point).y, (point).z})

enum {
    FOCAL_PIXELS = 100, // so tiers start at 32, 67, 133, 267 and 533 nodes
    JOBS_OUT = 6,
    STRIP_BLOCKS = 24,
};

static skink_map *map;
static shown_pieces shown;

static void start_map(skink_map_desc desc) {
    desc.nodes = distant.nodes;
    desc.node_count = FAR_KINDS;
    desc.space.left_handed = true;
    MUST(skink_map_create(NULL, &desc, &map, NULL));
    MUST(skink_map_set_content(map, distant.game.content, NULL));
}

static void end_map(void) {
    skink_map_free(map);
    free_shown(&shown);
    end_far_world();
}

static void insert(const far_block *block, skink_block_use use) {
    MUST(skink_map_insert(map, PLACE(block->position), block->voxels, use, NULL));
}

static void insert_all(void) {
    for (size_t i = 0; i < FAR_BLOCKS; i++) {
        insert(&distant.blocks[i], SKINK_BLOCK_LIVE);
    }
}

static void set_node(int32_t x, int32_t y, int32_t z, uint16_t content) {
    MUST(skink_map_set_node(map, (int32_t[]){x, y, z}, (skink_voxel){content}, NULL));
}

static void look_from(double x, double y, double z) {
    skink_map_set_view(map, &(skink_lod_view){{x, y, z}, FOCAL_PIXELS});
}

// ---- Jobs that end in any order, or are never run

static skink_job *out[JOBS_OUT];

static void end_job(size_t slot, bool runs) {
    if (out[slot]) {
        MUST(runs ? skink_job_run(out[slot], slot % 2, NULL) : SKINK_OK);
        skink_map_finish_job(map, out[slot]);
        out[slot] = NULL;
    }
}

static void shuffle_jobs(uint64_t *seed) {
    size_t slot = seeded_below(seed, JOBS_OUT);
    end_job(slot, seeded_below(seed, 8) > 0);
    MUST(skink_map_next_job(map, &out[slot], NULL));
}

static void end_jobs(void) {
    for (size_t slot = 0; slot < JOBS_OUT; slot++) {
        end_job(slot, true);
    }
    settle(map, &shown);
}

// ---- Against the meshers alone

static skink_block_use uses[FAR_BLOCKS];

static skink_lod_block find_block(void *user, const int32_t at[3]) {
    (void)user;
    grid_point node = {at[0] * SKINK_BLOCK_SIDE, at[1] * SKINK_BLOCK_SIDE,
                       at[2] * SKINK_BLOCK_SIDE};
    const far_block *block = far_block_of(node);
    return block && skink_map_voxels(map, at) && uses[block - distant.blocks] != SKINK_BLOCK_UNDRAWN
               ? (skink_lod_block){block->chain, block->tier, block->freshness}
               : (skink_lod_block){0};
}

static void reduce_as_held(const skink_lod_view *view) {
    skink_lod_reducer *reducer = NULL;
    MUST(skink_lod_reducer_create(NULL, distant.nodes, FAR_KINDS, &reducer, NULL));
    for (size_t i = 0; i < FAR_BLOCKS; i++) {
        far_block *block = &distant.blocks[i];
        const skink_voxel *voxels = skink_map_voxels(map, PLACE(block->position));
        skink_lod_chain_free(NULL, block->chain);
        MUST(skink_lod_reduce(reducer, voxels ? voxels : block->voxels, NULL, &block->chain, NULL));
        block->tier = (uint8_t)skink_lod_tier(view, PLACE(block->position), SKINK_NEAR_TIER);
        block->freshness = uses[i] == SKINK_BLOCK_STORED ? SKINK_STORED_FRESHNESS : 0;
    }
    skink_lod_reducer_free(reducer);
}

static void assert_as_the_meshers_make_it(const skink_lod_view *view) {
    reduce_as_held(view);
    skink_near_mesher *near = NULL;
    skink_lod_mesher *far = NULL;
    MUST(skink_near_mesher_create(NULL, distant.game.content, NULL, &near, NULL));
    MUST(skink_lod_mesher_create(NULL, distant.game.content, NULL, &far, NULL));
    shown_pieces expected = {0};
    for (const far_block *block = distant.blocks; block < distant.blocks + FAR_BLOCKS; block++) {
        skink_piece piece = {skink_lod_region_of(PLACE(block->position), block->tier)};
        skink_block_options options = {{.left_handed = true}, block->freshness};
        skink_neighbourhood around = skink_map_neighbourhood(map, PLACE(block->position));
        if (!find_block(NULL, around.position).chain || shown_at(&expected, piece.region)) {
            continue;
        }
        MUST(block->tier == SKINK_NEAR_TIER
                 ? skink_near_mesh(near, &around, &options, &piece.mesh, NULL)
                 : skink_lod_mesh(far, &(skink_lod_map){find_block}, &piece.region, &options.space,
                                  &piece.mesh, NULL));
        if (piece.mesh.surface_count + piece.mesh.light_count > 0) {
            LIST_APPEND(&expected, piece);
        } else {
            skink_mesh_free(NULL, &piece.mesh);
        }
    }
    ck_assert(expected.count > 0 && shown_alike(&expected, &shown));
    free_shown(&expected);
    skink_near_mesher_free(near);
    skink_lod_mesher_free(far);
}

static void change_something(uint64_t *seed) {
    size_t which = seeded_below(seed, FAR_BLOCKS);
    const far_block *block = &distant.blocks[which];
    grid_point low = nodes_of_block(block->position).min;
    uint32_t choice = seeded_below(seed, 10);
    if (choice == 0) {
        skink_map_remove(map, PLACE(block->position));
    } else if (choice < 4) {
        uses[which] = (skink_block_use)(choice - 1);
        insert(block, uses[which]);
    } else if (skink_map_voxels(map, PLACE(block->position))) {
        int32_t x = (int32_t)seeded_below(seed, SKINK_BLOCK_SIDE);
        int32_t y = (int32_t)seeded_below(seed, SKINK_BLOCK_SIDE);
        int32_t z = (int32_t)seeded_below(seed, SKINK_BLOCK_SIDE);
        set_node(low.x + x, low.y + y, low.z + z, (uint16_t)seeded_below(seed, FAR_KINDS));
    }
}

START_TEST(edits_that_race_jobs_leave_what_the_meshers_would_make) {
    static const double eyes[] = {0, -45, 70, 150, 300, 560};
    begin_far_world();
    grow_far_hills(3, true);
    start_map((skink_map_desc){.workers = 2, .shares_origin = true});
    insert_all();
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(eyes); i++) {
        // From near, a block's tier depends on the view alone.
        const skink_lod_view view = {{eyes[i], 10, -20}, FOCAL_PIXELS};
        skink_map_set_view(map, &(skink_lod_view){0});
        end_jobs();
        skink_map_set_view(map, &view);
        for (int round = 0; round < 3; round++) {
            for (int step = 0; step < 40; step++) {
                shuffle_jobs(&seed);
                if (seeded_below(&seed, 1 + 2 * round * round) == 0) {
                    change_something(&seed);
                    take_pieces(map, &shown);
                }
            }
            end_jobs();
            assert_as_the_meshers_make_it(&view);
        }
    }
    for (size_t i = 0; i < FAR_BLOCKS; i++) {
        skink_map_remove(map, PLACE(distant.blocks[i].position));
    }
    settle(map, &shown);
    ck_assert(shown.count == 0 && skink_map_count(map).bytes == 0);
    end_map();
}

START_TEST(no_edit_leaves_a_near_mesh_stale) {
    begin_far_world();
    grow_far_hills(8, true);
    start_map((skink_map_desc){.shares_origin = true});
    for (size_t i = 0; i < FAR_BLOCKS; i++) {
        grid_point at = distant.blocks[i].position;
        bool is_inner = box_holds((grid_box){{-1, -1, -1}, {0, 0, 0}}, at);
        insert(&distant.blocks[i], uses[i] = is_inner ? SKINK_BLOCK_LIVE : SKINK_BLOCK_UNDRAWN);
    }
    skink_near_mesher *near = NULL;
    MUST(skink_near_mesher_create(NULL, distant.game.content, NULL, &near, NULL));
    skink_mesh fresh = {0};
    uint64_t seed = 4;
    size_t stale = 0;
    for (int edit = 0; edit < 600; edit++) {
        int32_t at[3];
        for (int axis = 0; axis < 3; axis++) {
            at[axis] = (int32_t)seeded_below(&seed, 18) - 9;
        }
        set_node(at[0], at[1], at[2],
                 (uint16_t)(edit % 2 ? FAR_AIR : seeded_below(&seed, FAR_KINDS)));
        settle(map, &shown);
        for (const skink_piece *piece = shown.items; piece < shown.items + shown.count; piece++) {
            skink_neighbourhood around = skink_map_neighbourhood(map, piece->region.position);
            MUST(skink_near_mesh(near, &around, &(skink_block_options){.space.left_handed = true},
                                 &fresh, NULL));
            stale += !meshes_match(&fresh, &piece->mesh);
        }
    }
    ck_assert(stale == 0 && shown.count > 4);
    skink_mesh_free(NULL, &fresh);
    skink_near_mesher_free(near);
    end_map();
}

// ---- A strip of blocks along x, each with a floor and a lamp

static void insert_strip_block(int32_t x) {
    static skink_voxel voxels[SKINK_BLOCK_VOXELS];
    FOR_EACH_POINT (node, nodes_of_block((grid_point){0})) {
        voxels[voxel_index(node)] =
            node.y < 8 ? (skink_voxel){FAR_STONE} : (skink_voxel){FAR_AIR, SKINK_SUN_LEVEL};
    }
    voxels[voxel_index((grid_point){8, 8, 8})].content = FAR_LAMP;
    MUST(skink_map_insert(map, (int32_t[]){x, 0, 0}, voxels, SKINK_BLOCK_LIVE, NULL));
}

static void start_strip(skink_map_desc desc) {
    begin_far_world();
    start_map(desc);
    look_from(0, 8, 8);
    for (int32_t x = 0; x < STRIP_BLOCKS; x++) {
        insert_strip_block((x * 7) % STRIP_BLOCKS);
    }
}

// How often a block is shown, and by which tier last.
static int showings(int32_t block, uint32_t *tier) {
    int count = 0;
    for (const skink_piece *piece = shown.items; piece < shown.items + shown.count; piece++) {
        for (size_t i = 0; i < piece->mesh.light_count; i++) {
            if (piece->mesh.lights[i].position[0] / SKINK_BLOCK_SIDE == block) {
                *tier = piece->region.tier;
                count++;
            }
        }
    }
    return count;
}

static uint32_t tier_shown(int32_t block) {
    uint32_t tier = 0;
    ck_assert_msg(showings(block, &tier) == 1, "block %d is not shown once", block);
    return tier;
}

START_TEST(in_flight_each_block_is_always_shown_once) {
    start_strip((skink_map_desc){.workers = 2});
    settle(map, &shown);
    uint64_t seed = 5;
    unsigned tiers = 0;
    size_t wrong = 0;
    for (int step = 0; step < 600; step++) {
        look_from(step < 300 ? 2 * step : 1200 - 2 * step, 8, 8);
        for (uint32_t jobs = seeded_below(&seed, 6); jobs > 0; jobs--) {
            shuffle_jobs(&seed);
        }
        if (step % 16 == 0) {
            set_node((int32_t)seeded_below(&seed, 16 * STRIP_BLOCKS), 3, 3, FAR_AIR);
        }
        take_pieces(map, &shown);
        for (int32_t block = 0; block < STRIP_BLOCKS; block++) {
            uint32_t tier = 0;
            wrong += showings(block, &tier) != 1;
            tiers |= (unsigned)(block == 12) << tier;
        }
    }
    end_jobs();
    ck_assert_uint_eq(wrong, 0);
    ck_assert_uint_eq(tiers, 0x1F);
    ck_assert(tier_shown(0) == SKINK_NEAR_TIER && tier_shown(STRIP_BLOCKS - 1) == 4);
    end_map();
}

START_TEST(edits_beside_the_eye_do_not_hold_up_a_change_of_tiers) {
    start_strip((skink_map_desc){0});
    settle(map, &shown);
    look_from(200, 8, 8);
    for (int frame = 0; frame < 200; frame++) {
        set_node(200, 3, 3, frame % 4 < 2 ? FAR_AIR : FAR_STONE);
        MUST(skink_map_work(map, 1, NULL));
        take_pieces(map, &shown);
    }
    ck_assert(tier_shown(12) == SKINK_NEAR_TIER && tier_shown(0) == 3);
    end_map();
}

START_TEST(a_block_whose_first_job_is_out_changes_tier_cleanly) {
    begin_far_world();
    start_map((skink_map_desc){.workers = 2});
    insert_strip_block(0);
    MUST(skink_map_next_job(map, &out[0], NULL));
    look_from(-50, 8, 8);
    MUST(skink_map_work(map, 0, NULL));
    end_job(0, true);
    take_pieces(map, &shown);
    ck_assert_int_le(showings(0, &(uint32_t){0}), 1);
    settle(map, &shown);
    ck_assert_uint_eq(tier_shown(0), 1);
    end_map();
}

START_TEST(the_nearest_comes_first_about_its_own_origin) {
    start_strip((skink_map_desc){0});
    const double eye = 200;
    skink_map_set_view(map, &(skink_lod_view){{eye, 8, 8}});
    settle(map, &shown);
    ck_assert_uint_eq(shown.count, STRIP_BLOCKS);
    double last = 0;
    for (const skink_piece *piece = shown.items; piece < shown.items + shown.count; piece++) {
        double distance = fabs(piece->origin[0] + 7.5 - eye);
        ck_assert(distance >= last && piece->origin[0] == 16 * piece->region.position[0]);
        ck_assert(fabsf(piece->mesh.surfaces->surface.positions[0] - 7.5F) <= 8);
        last = distance;
    }
    end_map();
}

START_TEST(only_what_a_change_reaches_is_made_again) {
    start_strip((skink_map_desc){0});
    skink_map_set_view(map, &(skink_lod_view){0});
    settle(map, &shown);
    insert_strip_block(5);
    ck_assert_uint_eq(skink_map_count(map).jobs_waiting, 0);
    set_node(5 * 16 + 8, 2, 8, FAR_TURF);
    ck_assert_uint_eq(settle(map, &shown), 1);
    set_node(5 * 16 + 15, 2, 8, FAR_TURF);
    ck_assert_uint_eq(settle(map, &shown), 2);
    set_node(5 * 16 + 15, 2, 8, FAR_TURF);
    ck_assert_uint_eq(settle(map, &shown), 0);
    set_node(5 * 16 + 12, 9, 8, FAR_GRASS); // which occludes nothing
    ck_assert_uint_eq(settle(map, &shown), 1);
    set_node(5 * 16 + 12, 9, 8, FAR_STONE);
    ck_assert_uint_eq(settle(map, &shown), 2);
    end_map();
}

static int evictions[STRIP_BLOCKS];

static void note_eviction(void *user, const int32_t block[3]) {
    ((int *)user)[block[0]]++;
}

static uint64_t bytes_of_strip(void) {
    start_strip((skink_map_desc){0});
    settle(map, &shown);
    uint64_t bytes = skink_map_count(map).bytes;
    end_map();
    return bytes;
}

static bool has_voxels(int32_t block) {
    return skink_map_voxels(map, (int32_t[]){block, 0, 0});
}

static void assert_evictions_were_told(void) {
    for (int32_t block = 0; block < STRIP_BLOCKS; block++) {
        ck_assert_int_eq(evictions[block], !has_voxels(block));
    }
}

static bool has_face_towards_start(const skink_piece *piece, int32_t x, int32_t y) {
    const skink_surface *surface = &piece->mesh.surfaces->surface;
    bool found = false;
    for (size_t i = 0; i < 3UL * surface->vertex_count; i += 3) {
        found |= surface->normals[i] < 0 &&
                 surface->positions[i] == (float)(x - piece->origin[0]) - 0.5F &&
                 surface->positions[i + 1] == (float)y + 0.5F;
    }
    return found;
}

START_TEST(past_the_budget_the_farthest_lose_their_voxels_until_they_come_again) {
    const uint64_t budget = bytes_of_strip() - 1;
    start_strip(
        (skink_map_desc){.budget_bytes = budget, .evicted = note_eviction, .user = evictions});
    settle(map, &shown);
    const int32_t last = STRIP_BLOCKS - 1;
    ck_assert(skink_map_count(map).bytes <= budget && has_voxels(3) && !has_voxels(last - 2));
    assert_evictions_were_told();
    for (int32_t block = 0; block < STRIP_BLOCKS; block++) {
        ck_assert_uint_eq(tier_shown(block),
                          skink_lod_tier(&(skink_lod_view){{0, 8, 8}, FOCAL_PIXELS},
                                         (int32_t[]){block, 0, 0}, 0));
    }
    ck_assert_int_eq(skink_map_set_node(map, (int32_t[]){16 * last, 0, 0}, (skink_voxel){0}, NULL),
                     SKINK_ERROR_MISSING);
    look_from(16 * last, 8, 8);
    settle(map, &shown);
    ck_assert_uint_eq(tier_shown(last), 4);
    insert_strip_block(last);
    settle(map, &shown);
    ck_assert(tier_shown(last) == SKINK_NEAR_TIER && !has_voxels(last - 1));
    // The near mesh takes its neighbour for unknown map, so the far one must draw this face.
    const skink_lod_region beside =
        skink_lod_region_of((int32_t[]){last - 1, 0, 0}, tier_shown(last - 1));
    ck_assert(!has_face_towards_start(shown_at(&shown, beside), 16 * last, 12));
    set_node(16 * last, 12, 3, FAR_STONE);
    settle(map, &shown);
    ck_assert(has_face_towards_start(shown_at(&shown, beside), 16 * last, 12));
    end_map();
}

START_TEST(past_a_small_budget_the_farthest_go_altogether) {
    const uint64_t budget = bytes_of_strip() * 2 / 5;
    start_strip(
        (skink_map_desc){.budget_bytes = budget, .evicted = note_eviction, .user = evictions});
    settle(map, &shown);
    const int32_t held = (int32_t)skink_map_count(map).blocks;
    ck_assert(skink_map_count(map).bytes <= budget && held > 0 && held < STRIP_BLOCKS);
    assert_evictions_were_told();
    for (int32_t block = 0; block < STRIP_BLOCKS; block++) {
        ck_assert_int_eq(showings(block, &(uint32_t){0}), block < held);
    }
    end_map();
}

static bool wants_block(void *user, const skink_neighbourhood *around) {
    (void)user;
    return around->position[0] != 1;
}

static bool wants_region(void *user, const skink_lod_region *region, skink_lod_options *options) {
    (void)user;
    options->flat_colors = true;
    return region->tier != 2;
}

START_TEST(a_still_map_keeps_little_and_meshes_what_is_wanted) {
    const uint64_t whole = bytes_of_strip();
    start_strip((skink_map_desc){.is_still = true,
                                 .wants_block = wants_block,
                                 .wants_region = wants_region,
                                 .evicted = note_eviction,
                                 .user = evictions});
    settle(map, &shown);
    assert_evictions_were_told();
    ck_assert(skink_map_count(map).bytes < whole / 2 && has_voxels(3) && !has_voxels(4));
    ck_assert(showings(1, &(uint32_t){0}) == 0 && showings(6, &(uint32_t){0}) == 0);
    ck_assert(shown_at(&shown, (skink_lod_region){{1}, 3})->mesh.surfaces->material.is_flat_color);
    look_from(-2000, 8, 8);
    settle(map, &shown);
    ck_assert(tier_shown(0) == SKINK_COARSEST_TIER && tier_shown(12) == 3);
    end_map();
}

START_TEST(a_crack_lies_in_its_blocks_piece) {
    start_strip((skink_map_desc){0});
    skink_piece crack = {0};
    MUST(skink_map_mesh_crack(map, (int32_t[]){17, 7, 3}, &crack, NULL));
    const skink_surface *top = &crack.mesh.surfaces->surface;
    ck_assert(crack.origin[0] == 16 && top->vertex_count == 4 && top->positions[1] == 7.5F);
    const int32_t nowhere[][3] = {{17, 3, 3}, {200, 7, 3}, {-1, 7, 3}}; // buried, far and unknown
    for (size_t i = 0; i < COUNT_OF(nowhere); i++) {
        MUST(skink_map_mesh_crack(map, nowhere[i], &crack, NULL));
        ck_assert_uint_eq(crack.mesh.surface_count, 0);
    }
    skink_mesh_free(NULL, &crack.mesh);
    end_map();
}

START_TEST(blocks_of_one_voxel_share_their_memory) {
    static skink_voxel voxels[SKINK_BLOCK_VOXELS];
    begin_far_world();
    start_map((skink_map_desc){.fixed_tier = 2});
    for (int32_t x = 0; x < 64; x++) {
        memset(voxels, x < 32 ? 0 : x, sizeof voxels);
        MUST(skink_map_insert(map, (int32_t[]){x, 0, 0}, voxels, SKINK_BLOCK_LIVE, NULL));
        ck_assert(x >= 32 || skink_map_count(map).bytes < sizeof voxels);
    }
    settle(map, &shown);
    set_node(0, 0, 0, FAR_STONE);
    ck_assert(skink_map_voxels(map, (int32_t[]){1, 0, 0})->content == FAR_AIR);
    ck_assert(skink_map_voxels(map, (int32_t[]){63, 0, 0})->param2 == 63);
    end_map();
}

START_TEST(misuse_is_refused) {
    start_strip((skink_map_desc){0});
    skink_map *other = NULL;
    ck_assert_int_eq(skink_map_create(NULL, NULL, &other, NULL), SKINK_ERROR_ARGUMENT);
    ck_assert_int_eq(skink_map_create(NULL, &(skink_map_desc){.fixed_tier = 6}, &other, NULL),
                     SKINK_ERROR_ARGUMENT);
    ck_assert_int_eq(skink_map_create(NULL, &(skink_map_desc){.workers = 1025}, &other, NULL),
                     SKINK_ERROR_LIMIT);
    ck_assert_int_eq(skink_map_create(NULL, &(skink_map_desc){.node_count = 1}, &other, NULL),
                     SKINK_ERROR_ARGUMENT);
    MUST(skink_map_create(NULL, &(skink_map_desc){0}, &other, NULL));
    ck_assert_int_eq(skink_map_set_content(other, distant.game.content, NULL),
                     SKINK_ERROR_ARGUMENT);
    skink_map_free(other);

    const skink_voxel *voxels = distant.blocks->voxels;
    ck_assert_int_eq(skink_map_insert(map, (int32_t[]){0, INT32_MIN, 0}, voxels, 0, NULL),
                     SKINK_ERROR_LIMIT);
    ck_assert_int_eq(skink_map_insert(map, (int32_t[3]){0}, NULL, 0, NULL), SKINK_ERROR_ARGUMENT);
    ck_assert_ptr_null(
        skink_map_neighbourhood(map, (int32_t[]){INT32_MAX, INT32_MIN, 0}).blocks[0]);
    skink_job *job = NULL;
    MUST(skink_map_next_job(map, &job, NULL));
    ck_assert_int_eq(skink_job_run(job, 1, NULL), SKINK_ERROR_ARGUMENT);
    MUST(skink_job_run(job, 0, NULL));
    ck_assert_int_eq(skink_job_run(job, 0, NULL), SKINK_ERROR_ARGUMENT);
    end_map(); // with the job still out
}

static void record_pieces(skink_map *swept) {
    for (skink_piece piece = {0}; swept && skink_map_next_piece(swept, &piece);) {
        sweep_record_mesh(&piece.mesh);
    }
}

static void hold_two_blocks(const skink_host *host) {
    skink_map *swept = NULL;
    SWEPT_INTO(&swept, skink_map_create, host, &(skink_map_desc){distant.nodes, FAR_KINDS});
    if (!swept) {
        return;
    }
    skink_map_set_content(swept, distant.game.content, NULL);
    for (int32_t x = 0; x < 2; x++) {
        SWEPT(skink_map_insert, swept, (int32_t[]){x, 0, 0}, distant.blocks[x].voxels,
              SKINK_BLOCK_LIVE);
    }
    SWEPT(skink_map_set_node, swept, (int32_t[]){15, 4, 4}, (skink_voxel){FAR_LAMP});
    skink_job *job = NULL;
    SWEPT_INTO(&job, skink_map_next_job, swept);
    SWEPT(skink_job_run, job, 0);
    if (job) {
        skink_map_finish_job(swept, job);
    }
    skink_piece crack = {0};
    SWEPT(skink_map_mesh_crack, swept, (int32_t[]){15, 4, 4}, &crack);
    sweep_record_mesh(&crack.mesh);
    skink_mesh_free(host, &crack.mesh);
    for (int far = 0; far < 2; far++) {
        skink_map_set_view(swept, &(skink_lod_view){{-30.0 * far}, FOCAL_PIXELS});
        SWEPT(skink_map_work, swept, 0);
        record_pieces(swept);
    }
    skink_map_free(swept);
}

START_TEST(a_map_survives_each_refusal) {
    begin_far_world();
    distant.blocks[1].voxels[0].content = FAR_STONE;
    sweep_allocations(hold_two_blocks);
    end_far_world();
}

static skink_content *content_after(const skink_content *earlier) {
    skink_content_desc desc = distant.game.desc;
    desc.earlier = earlier;
    skink_content *later = NULL;
    MUST(skink_content_create(NULL, &desc, &later, NULL));
    MUST(skink_content_build(later, 0, NULL));
    return later;
}

// A content tells only what changed since the one that it follows.
START_TEST(meshes_outlast_only_the_content_that_follows_the_map_s) {
    start_strip((skink_map_desc){.budget_bytes = bytes_of_strip() - 1});
    settle(map, &shown);
    ck_assert(!has_voxels(STRIP_BLOCKS - 3));
    skink_content *child = content_after(distant.game.content);
    skink_content *sibling = content_after(distant.game.content);
    skink_content *nephew = content_after(sibling);
    MUST(skink_map_set_content(map, child, NULL));
    ck_assert_uint_eq(settle(map, &shown), 0);
    MUST(skink_map_set_content(map, nephew, NULL));
    ck_assert_uint_gt(skink_map_count(map).jobs_waiting, 0);
    skink_content_free(child);
    skink_content_free(sibling);
    skink_content_free(nephew);
    end_map();
}

TEST_SUITE(edits_that_race_jobs_leave_what_the_meshers_would_make, no_edit_leaves_a_near_mesh_stale,
           in_flight_each_block_is_always_shown_once,
           edits_beside_the_eye_do_not_hold_up_a_change_of_tiers,
           a_block_whose_first_job_is_out_changes_tier_cleanly,
           the_nearest_comes_first_about_its_own_origin, only_what_a_change_reaches_is_made_again,
           past_the_budget_the_farthest_lose_their_voxels_until_they_come_again,
           past_a_small_budget_the_farthest_go_altogether,
           a_still_map_keeps_little_and_meshes_what_is_wanted, a_crack_lies_in_its_blocks_piece,
           blocks_of_one_voxel_share_their_memory, misuse_is_refused, a_map_survives_each_refusal,
           meshes_outlast_only_the_content_that_follows_the_map_s)
