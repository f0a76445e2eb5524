// What a map counts against its budget, what it gives up to keep it, and that it frees all it took.
#include "map/voxels.h"
#include "mesh/mesh.h"
#include "support/far_world.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <skink/map.h>
#include <stdlib.h>

static skink_map *map;
static size_t live_blocks;
static skink_voxel air[SKINK_BLOCK_VOXELS];
static skink_voxel ground[SKINK_BLOCK_VOXELS];

static void *allocate_counted(void *user, size_t bytes) {
    ++*(size_t *)user;
    return malloc(bytes);
}

static void release_counted(void *user, void *block) {
    --*(size_t *)user;
    free(block);
}

static const skink_host counting_host = {{allocate_counted, release_counted, &live_blocks}};

static void begin(void) {
    begin_far_world();
    for (size_t i = 0; i < SKINK_BLOCK_VOXELS; i++) {
        ground[i].content = i / SKINK_BLOCK_SIDE % SKINK_BLOCK_SIDE < 8 ? FAR_STONE : FAR_AIR;
    }
}

// In place of the last one.
static void start_map(skink_map_desc desc) {
    skink_map_free(map);
    desc.nodes = distant.nodes;
    desc.node_count = FAR_KINDS;
    ck_assert(!skink_map_create(&counting_host, &desc, &map, NULL));
    ck_assert(!skink_map_set_content(map, distant.game.content, NULL));
}

static void end(void) {
    skink_map_free(map);
    map = NULL;
    ck_assert_uint_eq(live_blocks, 0);
    end_far_world();
}

static uint64_t bytes(void) {
    return skink_map_count(map).bytes;
}

// On the x axis. Returns what that adds to the count.
static uint64_t insert(int32_t x, const skink_voxel *voxels, skink_block_use use) {
    const uint64_t before = bytes();
    ck_assert(!skink_map_insert(map, (int32_t[]){x, 0, 0}, voxels, use, NULL));
    return bytes() - before;
}

static const skink_voxel *voxels_at(int32_t x) {
    return skink_map_voxels(map, (int32_t[]){x, 0, 0});
}

static void remove_block(int32_t x) {
    skink_map_remove(map, (int32_t[]){x, 0, 0});
}

static skink_lod_region last_drawn;

// Does all jobs, and returns the bytes of the meshes that come of them.
static uint64_t mesh_all(void) {
    ck_assert(!skink_map_work(map, 0, NULL));
    uint64_t sum = 0;
    for (skink_piece piece = {0}; skink_map_next_piece(map, &piece);) {
        sum += skink_mesh_bytes(&piece.mesh);
        last_drawn = piece.mesh.surface_count > 0 ? piece.region : last_drawn;
    }
    return sum;
}

START_TEST(voxels_count_unless_all_are_alike) {
    static skink_voxel padded[1 + SKINK_BLOCK_VOXELS + 1] = {
        {FAR_STONE}, [1 + SKINK_BLOCK_VOXELS] = {FAR_STONE}};
    skink_voxel *voxels = padded + 1;
    begin();
    start_map((skink_map_desc){0});
    const uint64_t record = insert(0, voxels, SKINK_BLOCK_UNDRAWN);
    ck_assert_uint_lt(record, 256);
    voxels[SKINK_BLOCK_VOXELS - 1].param2 = 1;
    ck_assert_uint_eq(insert(1, voxels, SKINK_BLOCK_UNDRAWN), record + sizeof(shared_voxels));
    for (size_t i = 0; i < SKINK_BLOCK_VOXELS; i++) {
        voxels[i].param2 = i % 2;
    }
    voxels[SKINK_BLOCK_VOXELS] = voxels[0];
    ck_assert_uint_eq(insert(2, voxels, SKINK_BLOCK_UNDRAWN), record + sizeof(shared_voxels));
    for (int kind = 1; kind <= UNIFORM_BLOCKS; kind++) {
        fill_voxels(voxels, SKINK_BLOCK_VOXELS, (skink_voxel){(uint16_t)kind});
        ck_assert((insert(-kind, voxels, SKINK_BLOCK_UNDRAWN) == record) ==
                  (kind < UNIFORM_BLOCKS));
    }
    end();
}

START_TEST(a_near_mesh_counts_until_its_block_goes) {
    begin();
    start_map((skink_map_desc){0});
    const uint64_t unmeshed = insert(0, ground, SKINK_BLOCK_LIVE);
    const uint64_t mesh = mesh_all();
    ck_assert(mesh > 0 && bytes() == unmeshed + mesh);
    remove_block(0);
    ck_assert(mesh_all() == 0 && bytes() == 0);
    end();
}

static size_t bytes_of_chain(const skink_voxel *voxels) {
    skink_lod_reducer *reducer = NULL;
    skink_lod_chain *chain = NULL;
    ck_assert(!skink_lod_reducer_create(NULL, distant.nodes, FAR_KINDS, &reducer, NULL));
    ck_assert(!skink_lod_reduce(reducer, voxels, NULL, &chain, NULL));
    const size_t size = skink_lod_chain_bytes(chain);
    skink_lod_chain_free(NULL, chain);
    skink_lod_reducer_free(reducer);
    return size;
}

START_TEST(a_far_block_counts_its_own_chain_and_its_share_of_the_mesh) {
    begin();
    start_map((skink_map_desc){.fixed_tier = 1});
    insert(0, ground, SKINK_BLOCK_LIVE);
    const uint64_t of_air = insert(1, air, SKINK_BLOCK_LIVE);
    const uint64_t unmeshed = bytes();
    const uint64_t mesh = mesh_all();
    const uint64_t meshed = bytes();
    ck_assert(mesh > 0 && meshed == unmeshed + bytes_of_chain(ground) + mesh);
    remove_block(1);
    ck_assert_uint_eq(bytes(), meshed - of_air - mesh / 2);
    end();
}

START_TEST(past_the_budget_an_eighth_of_it_is_freed_from_the_farthest_block_in) {
    begin();
    start_map((skink_map_desc){0});
    start_map((skink_map_desc){.budget_bytes = 72 * insert(0, air, SKINK_BLOCK_UNDRAWN)});
    for (int32_t x = 72; x >= 0; x--) {
        ck_assert_uint_eq(skink_map_count(map).blocks, 72 - x);
        insert(x, air, SKINK_BLOCK_UNDRAWN);
    }
    ck_assert(skink_map_count(map).blocks == 63 && voxels_at(62) && !voxels_at(72));
    start_map((skink_map_desc){.budget_bytes = 1});
    ck_assert_uint_eq(insert(0, air, SKINK_BLOCK_UNDRAWN), 0);
    end();
}

// Tiers start at 32, 67, 133, 267 and 533 nodes.
static uint32_t tier_from(double x, double y) {
    skink_map_set_view(map, &(skink_lod_view){{x, y, 8}, 100});
    mesh_all();
    return last_drawn.tier;
}

static uint64_t start_lone_block(skink_map_desc desc, double eye_x, double eye_y) {
    start_map(desc);
    tier_from(eye_x, eye_y);
    insert(0, ground, SKINK_BLOCK_LIVE);
    mesh_all();
    return bytes();
}

START_TEST(without_voxels_a_block_comes_back_to_the_tier_that_it_was_reduced_at) {
    begin();
    const uint64_t whole = start_lone_block((skink_map_desc){0}, -100, 8);
    start_lone_block((skink_map_desc){.budget_bytes = whole - 1}, -100, 8);
    ck_assert(skink_map_count(map).blocks == 1 && !voxels_at(0) && last_drawn.tier == 2);
    ck_assert_uint_eq(tier_from(-300, 8), 4);
    ck_assert_uint_eq(tier_from(-40, 8), 2);
    end();
}

// From x = -48.5 and 63.5, the nearest of the block's 26 neighbours is just 32 nodes away.
START_TEST(a_still_block_keeps_its_voxels_while_a_neighbour_could_be_near) {
    static const struct {
        double x, y;
        bool keeps;
    } eyes[] = {{-48.5, -0.75, true}, {-48.5, -0.25, true}, {63.5, 15.25, true},
                {63.5, 15.75, true},  {-48.6, 8, false},    {63.6, 8, false}};
    begin();
    for (size_t i = 0; i < COUNT_OF(eyes); i++) {
        start_lone_block((skink_map_desc){.is_still = true}, eyes[i].x, eyes[i].y);
        ck_assert((voxels_at(0) != NULL) == eyes[i].keeps);
    }
    end();
}

// Takes out every job that there is before it finishes any.
static void work_all_at_once(void) {
    skink_job *jobs[16];
    size_t count = 0;
    while (!skink_map_next_job(map, &jobs[count], NULL) && jobs[count]) {
        ck_assert(!skink_job_run(jobs[count], 0, NULL) && ++count < COUNT_OF(jobs));
    }
    while (count > 0) {
        skink_map_finish_job(map, jobs[--count]);
    }
}

// The blocks are the first and the last that the piece at the origin reads.
START_TEST(a_map_frees_all_that_it_and_its_jobs_hold) {
    begin();
    for (uint32_t tier = 0; tier < 2; tier++) {
        start_map((skink_map_desc){.fixed_tier = tier});
        for (int32_t i = -1; i <= 2; i++) {
            ck_assert(!skink_map_insert(map, (int32_t[]){i, i, i}, ground, 0, NULL));
        }
        insert(5, air, SKINK_BLOCK_LIVE);
        insert(6, air, SKINK_BLOCK_LIVE);
        work_all_at_once();
        work_all_at_once();
    }
    end();
}

static void add_and_replace(const skink_host *host) {
    skink_map *swept = NULL;
    SWEPT_INTO(&swept, skink_map_create, host, &(skink_map_desc){distant.nodes, FAR_KINDS});
    SWEPT(skink_map_insert, swept, (int32_t[]){0, 0, 0}, ground, SKINK_BLOCK_UNDRAWN);
    SWEPT(skink_map_insert, swept, (int32_t[]){0, 0, 0}, air, SKINK_BLOCK_LIVE);
    if (sweep_goes_on()) {
        const skink_map_counts counts = skink_map_count(swept);
        SWEEP_RECORD(counts);
    }
    skink_map_free(swept);
}

START_TEST(adding_and_replacing_a_block_survive_each_refusal) {
    begin();
    sweep_allocations(add_and_replace);
    end();
}

TEST_SUITE(voxels_count_unless_all_are_alike, a_near_mesh_counts_until_its_block_goes,
           a_far_block_counts_its_own_chain_and_its_share_of_the_mesh,
           past_the_budget_an_eighth_of_it_is_freed_from_the_farthest_block_in,
           without_voxels_a_block_comes_back_to_the_tier_that_it_was_reduced_at,
           a_still_block_keeps_its_voxels_while_a_neighbour_could_be_near,
           a_map_frees_all_that_it_and_its_jobs_hold,
           adding_and_replacing_a_block_survive_each_refusal)
