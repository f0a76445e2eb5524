// A mesh's reach: all that an edit must touch to outdate it, and little else.
#include "support/made_game.h"
#include "support/made_images.h"
#include "unit/suite.h"

enum {
    SIDE = SKINK_BLOCK_SIDE,
    AIR = 0,
    STONE = 1,
    KELP = 3,
    FENCE = 6,
    TRIALS = 120,
};

static const skink_node nodes[] = {
    AIR_NODE,
    {"m:stone", TILES({"stone.png"})},
    {"m:tree", TILES({"holes.png"}), DRAWN_AS(PLANTLIKE), .visual_scale = 5},
    {"m:kelp", TILES({"a.png"}), SPECIAL_TILES({"holes.png"}), DRAWN_AS(PLANTLIKE_ROOTED),
     PARAM2(LEVELED)},
    {"m:statue", TILES({"a.png"}), DRAWN_AS(MESH), .mesh = "wedge", PARAM2(FACEDIR),
     .visual_scale = 9},
    {"m:lava", TILES({"lava.png"}), DRAWN_AS(LIQUID), .light_source = 13,
     .liquid_type = SKINK_LIQUID_SOURCE, .liquid_source = "m:lava", GROUPS({"lava", 1})},
    {"m:fence", TILES({"a.png"}), DRAWN_AS(FENCELIKE), .paramtype = SKINK_PARAM_LIGHT},
};

static skink_voxel voxels[SKINK_NEIGHBOURHOOD_BLOCKS][SKINK_BLOCK_VOXELS];
static skink_neighbourhood map = {.position = {-3, 0, 70}};
static made_game game;
static skink_near_mesher *mesher;

static void set_up(bool unlit) {
    make_game((skink_content_desc){NODES(nodes)}, &game);
    ck_assert(!skink_near_mesher_create(NULL, game.content, &(skink_near_options){.unlit = unlit},
                                        &mesher, NULL));
    for (size_t block = 0; block < SKINK_NEIGHBOURHOOD_BLOCKS; block++) {
        map.blocks[block] = voxels[block];
    }
}

static skink_mesh mesh_centre(void) {
    skink_mesh mesh = {0};
    ck_assert(!skink_near_mesh(mesher, &map, NULL, &mesh, NULL));
    return mesh;
}

static void fill_outside(const skink_node_range *kept, skink_voxel filling) {
    for (int32_t block = 0; block < SKINK_NEIGHBOURHOOD_BLOCKS; block++) {
        for (int32_t i = 0; i < SKINK_BLOCK_VOXELS; i++) {
            const skink_node_range node = {
                {(map.position[0] + block % 3 - 1) * SIDE + i % SIDE,
                 (map.position[1] + block / 3 % 3 - 1) * SIDE + i / SIDE % SIDE,
                 (map.position[2] + block / 9 - 1) * SIDE + i / SIDE / SIDE},
                {1, 1, 1}};
            if (!skink_node_ranges_meet(kept, &node)) {
                voxels[block][i] = filling;
            }
        }
    }
}

static void clear_map(void) {
    fill_outside(&(skink_node_range){0}, (skink_voxel){AIR, SKINK_SUN_LEVEL, 0});
}

static void put(uint32_t x, uint32_t y, uint32_t z, uint32_t content, uint32_t param2) {
    voxels[SKINK_NEIGHBOURHOOD_CENTRE][(z * SIDE + y) * SIDE + x] =
        (skink_voxel){(uint16_t)content, 0, (uint8_t)param2};
}

// In open air every ray runs its whole length, so a wall that is too near would shade some vertex.
static bool walls_change(const skink_mesh *mesh, const skink_node_range *inside_walls) {
    fill_outside(inside_walls, (skink_voxel){STONE});
    skink_mesh walled = mesh_centre();
    bool has_changed = !meshes_match(mesh, &walled);
    skink_mesh_free(NULL, &walled);
    return has_changed;
}

static void assert_reach(const skink_mesh *mesh, const skink_node_range *about_centre) {
    for (int axis = 0; axis < 3; axis++) {
        ck_assert_int_eq(mesh->reach.lowest[axis] - map.position[axis] * SIDE,
                         about_centre->lowest[axis]);
        ck_assert_uint_eq(mesh->reach.size[axis], about_centre->size[axis]);
    }
}

static void assert_centre_reaches(const skink_node_range *about_centre) {
    skink_mesh mesh = mesh_centre();
    assert_reach(&mesh, about_centre);
    skink_mesh_free(NULL, &mesh);
}

START_TEST(nothing_outside_the_reach_changes_a_mesh) {
    set_up(false);
    uint64_t seed = 1;
    size_t changed_from_inside = 0;
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        clear_map();
        uint32_t at[4];
        for (size_t i = 0; i < COUNT_OF(at); i++) {
            at[i] = seeded_below(&seed, SIDE);
        }
        put(at[0], at[1], at[2], 1 + trial % (COUNT_OF(nodes) - 1), at[3] * 15);
        skink_mesh mesh = mesh_centre();
        ck_assert_msg(!walls_change(&mesh, &mesh.reach), "trial %u", trial);
        skink_node_range less = mesh.reach;
        for (int axis = 0; axis < 3; axis++) {
            less.lowest[axis] += 2;
            less.size[axis] -= 4;
        }
        changed_from_inside += walls_change(&mesh, &less);
        skink_mesh_free(NULL, &mesh);
    }
    ck_assert_uint_eq(changed_from_inside, TRIALS);
}

START_TEST(the_reach_is_the_touching_nodes_and_the_trace_from_each_face) {
    set_up(false);
    clear_map();
    assert_centre_reaches(&(skink_node_range){{-1, -1, -1}, {18, 18, 18}});
    put(0, 8, 15, STONE, 0);
    assert_centre_reaches(&(skink_node_range){{-7, -1, -1}, {24, 18, 24}});
}

START_TEST(a_gathered_mesh_reaches_as_far_as_its_blocks_until_it_is_cleared) {
    set_up(true);
    clear_map();
    put(0, 0, 0, STONE, 0);
    skink_mesh mesh = mesh_centre();
    map.position[0] += 2;
    skink_mesh part = mesh_centre();
    ck_assert(!skink_mesh_add(NULL, &part, &mesh, NULL));
    skink_mesh_free(NULL, &part);
    assert_reach(&mesh, &(skink_node_range){{-33, -1, -1}, {50, 18, 18}});
    skink_mesh_clear(&mesh);
    const skink_node_range all = {{INT32_MIN, INT32_MIN, INT32_MIN},
                                  {UINT32_MAX, UINT32_MAX, UINT32_MAX}};
    ck_assert(!skink_node_ranges_meet(&mesh.reach, &all));
    skink_mesh_free(NULL, &mesh);
}

START_TEST(ranges_meet_only_where_they_share_a_node_and_join_without_overflow) {
    const skink_node_range box = {{-2, 0, 5}, {4, 1, 1}};
    ck_assert(skink_node_ranges_meet(&box, &(skink_node_range){{1, 0, 5}, {9, 9, 9}}));
    ck_assert(!skink_node_ranges_meet(&box, &(skink_node_range){{2, 0, 5}, {9, 9, 9}}));
    ck_assert(!skink_node_ranges_meet(&box, &(skink_node_range){{0, 0, 0}, {9, 9, 5}}));
    skink_node_range joined =
        skink_node_ranges_join(&box, &(skink_node_range){{9, 9, 9}, {1, 0, 1}});
    ck_assert(joined.lowest[1] == 0 && joined.size[0] == 4 && joined.size[2] == 1);
    joined = skink_node_ranges_join(&(skink_node_range){{INT32_MIN}, {1, 1, 1}},
                                    &(skink_node_range){{INT32_MAX}, {9, 1, 1}});
    ck_assert(joined.lowest[0] == INT32_MIN && joined.size[0] == UINT32_MAX);
}

START_TEST(one_face_reaches_only_from_its_own_node) {
    set_up(false);
    fill_outside(&(skink_node_range){0}, (skink_voxel){STONE});
    voxels[SKINK_NEIGHBOURHOOD_CENTRE + 1][(8 * SIDE + 8) * SIDE].content = AIR;
    assert_centre_reaches(&(skink_node_range){{-1, -1, -1}, {24, 18, 18}});
}

START_TEST(a_shape_reaches_from_its_vertices_but_never_out_of_the_neighbourhood) {
    set_up(false);
    clear_map();
    put(0, 8, 15, FENCE, 0);
    assert_centre_reaches(&(skink_node_range){{-7, -1, -1}, {24, 18, 24}});
    clear_map();
    put(8, 15, 8, KELP, UINT8_MAX); // almost a block tall
    assert_centre_reaches(&(skink_node_range){{-1, -1, -1}, {18, 1 + 2 * SIDE, 18}});
}

TEST_SUITE(nothing_outside_the_reach_changes_a_mesh,
           the_reach_is_the_touching_nodes_and_the_trace_from_each_face,
           a_gathered_mesh_reaches_as_far_as_its_blocks_until_it_is_cleared,
           ranges_meet_only_where_they_share_a_node_and_join_without_overflow,
           one_face_reaches_only_from_its_own_node,
           a_shape_reaches_from_its_vertices_but_never_out_of_the_neighbourhood)
