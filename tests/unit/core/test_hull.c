#include "support/light_scene.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <skink/hull.h>
#include <string.h>

enum {
    CUBE = SKINK_HULL_BLOCKS * SKINK_BLOCK_SIDE,
};

static const grid_box cube = {{0, 0, 0}, {CUBE - 1, CUBE - 1, CUBE - 1}};
static light_scene scene;
static skink_hull_map map;

static void build(grid_box nodes, content_rule rule) {
    scene = make_light_scene(nodes, rule);
    FOR_EACH_POINT (block, box_grown(blocks_of_nodes(cube), 1)) {
        map.blocks[block.z + 1][block.y + 1][block.x + 1] =
            scene_neighbourhood(&scene, block).blocks[SKINK_NEIGHBOURHOOD_CENTRE];
    }
}

static bool has_face(grid_point node, skink_face face) {
    const float *n = face_normals[face];
    skink_light_traits beyond = scene_traits(
        &scene, (grid_point){node.x + (int)n[0], node.y + (int)n[1], node.z + (int)n[2]});
    return scene_traits(&scene, node).solid && !beyond.solid && !beyond.absent;
}

static grid_box box_of(const skink_hull_quad *quad) {
    const uint8_t *at = quad->lowest;
    return (grid_box){
        {at[0], at[1], at[2]},
        {at[0] + quad->size[0] - 1, at[1] + quad->size[1] - 1, at[2] + quad->size[2] - 1}};
}

static size_t count_faults(const skink_hull *hull) {
    static uint8_t covers[SKINK_FACE_COUNT][CUBE][CUBE][CUBE];
    memset(covers, 0, sizeof covers);
    size_t faults = 0;
    for (const skink_hull_quad *quad = hull->quads; quad < hull->quads + hull->count; quad++) {
        faults += quad > hull->quads && quad[-1].face > quad->face;
        FOR_EACH_POINT (node, box_of(quad)) {
            covers[quad->face][node.z][node.y][node.x]++;
            faults += scene_voxel(&scene, node)->content != quad->content;
        }
    }
    FOR_EACH_POINT (node, cube) {
        for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
            faults += covers[face][node.z][node.y][node.x] != has_face(node, face);
        }
    }
    return faults;
}

static uint16_t rubble(grid_point node) {
    static const uint16_t contents[] = {AIR, AIR, WATER, STONE, STONE, STONE, ICE, IGNORE};
    return contents[scatter(node, 1) % COUNT_OF(contents)];
}

static uint16_t boulders(grid_point node) {
    return rubble((grid_point){(node.x + 20) / 7, (node.y + 20) / 3, (node.z + 20) / 5});
}

static uint16_t lone_cube(grid_point node) {
    return box_holds(cube, node) ? STONE : AIR;
}

START_TEST(each_open_face_is_covered_once_by_its_own_content) {
    const content_rule rules[] = {rubble, boulders, rough_terrain};
    const grid_box known[] = {box_grown(cube, 1), cube, {{16, -16, 0}, {47, 31, 79}}};
    skink_hull_mesher *mesher = NULL;
    ck_assert_int_eq(skink_hull_mesher_create(NULL, &made_traits, NULL, &mesher, NULL), SKINK_OK);
    for (size_t i = 0; i < COUNT_OF(rules) * COUNT_OF(known); i++) {
        build(known[i / COUNT_OF(rules)], rules[i % COUNT_OF(rules)]);
        skink_hull hull;
        ck_assert_int_eq(skink_hull_mesh(mesher, &map, &hull, NULL), SKINK_OK);
        ck_assert_uint_gt(hull.count, 0);
        ck_assert_uint_eq(count_faults(&hull), 0);
        light_scene_free(&scene);
    }
    skink_hull_mesher_free(mesher);
}

START_TEST(a_whole_cube_is_six_quads) {
    build(box_grown(cube, 1), lone_cube);
    skink_hull_mesher *mesher = NULL;
    skink_hull hull;
    ck_assert_int_eq(skink_hull_mesher_create(NULL, &made_traits, NULL, &mesher, NULL), SKINK_OK);
    ck_assert_int_eq(skink_hull_mesh(mesher, &map, &hull, NULL), SKINK_OK);
    ck_assert_uint_eq(hull.count, SKINK_FACE_COUNT);
    ck_assert_uint_eq(count_faults(&hull), 0);
    skink_hull_mesher_free(mesher);
    light_scene_free(&scene);
}

static void mesh_the_hull(const skink_host *host) {
    skink_hull_mesher *mesher;
    skink_hull hull;
    SWEPT_INTO(&mesher, skink_hull_mesher_create, host, &made_traits, NULL);
    SWEPT_INTO(&hull, skink_hull_mesh, mesher, &map);
    for (size_t i = 0; i < hull.count; i++) {
        SWEEP_RECORD(hull.quads[i].lowest);
        SWEEP_RECORD(hull.quads[i].size);
        SWEEP_RECORD(hull.quads[i].face);
        SWEEP_RECORD(hull.quads[i].content);
    }
    skink_hull_mesher_free(mesher);
}

START_TEST(it_survives_each_failed_allocation) {
    build(cube, rubble);
    sweep_allocations(mesh_the_hull);
    light_scene_free(&scene);
}

START_TEST(a_table_without_items_is_refused) {
    skink_hull_mesher *mesher = NULL;
    ck_assert_int_eq(
        skink_hull_mesher_create(NULL, &(skink_light_table){.count = 1}, NULL, &mesher, NULL),
        SKINK_ERROR_ARGUMENT);
}

TEST_SUITE(each_open_face_is_covered_once_by_its_own_content, a_whole_cube_is_six_quads,
           it_survives_each_failed_allocation, a_table_without_items_is_refused)
