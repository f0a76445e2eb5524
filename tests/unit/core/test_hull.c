#include "support/light_scene.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <skink/hull.h>
#include <string.h>

enum {
    SIDE = SKINK_BLOCK_SIDE,
    CUBE = SKINK_HULL_BLOCKS * SIDE,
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

// NULL in unknown map.
static const skink_voxel *voxel_of(grid_point node) {
    const unsigned x = (unsigned)(node.x + SIDE);
    const unsigned y = (unsigned)(node.y + SIDE);
    const unsigned z = (unsigned)(node.z + SIDE);
    const skink_voxel *block = map.blocks[z / SIDE][y / SIDE][x / SIDE];
    return block ? &block[x % SIDE + SIDE * (y % SIDE + SIDE * (z % SIDE))] : NULL;
}

static skink_light_traits traits_of(const skink_light_table *traits, grid_point node) {
    const skink_voxel *voxel = voxel_of(node);
    return !voxel                           ? (skink_light_traits){.absent = true}
           : voxel->content < traits->count ? traits->items[voxel->content]
                                            : (skink_light_traits){.solid = true};
}

// A bit for each.
static unsigned open_faces(const skink_light_table *traits, grid_point node) {
    const bool is_solid = traits_of(traits, node).solid;
    unsigned faces = 0;
    for (unsigned face = 0; is_solid && face < SKINK_FACE_COUNT; face++) {
        const float *n = face_normals[face];
        skink_light_traits beyond = traits_of(
            traits, (grid_point){node.x + (int)n[0], node.y + (int)n[1], node.z + (int)n[2]});
        faces |= (unsigned)(!beyond.solid && !beyond.absent) << face;
    }
    return faces;
}

static grid_box box_of(const skink_hull_quad *quad) {
    const uint8_t *at = quad->lowest;
    return (grid_box){
        {at[0], at[1], at[2]},
        {at[0] + quad->size[0] - 1, at[1] + quad->size[1] - 1, at[2] + quad->size[2] - 1}};
}

static size_t count_faults(const skink_light_table *traits, const skink_hull *hull) {
    static uint8_t covered[CUBE][CUBE][CUBE]; // a bit for each face
    memset(covered, 0, sizeof covered);
    size_t faults = 0;
    for (const skink_hull_quad *quad = hull->quads; quad < hull->quads + hull->count; quad++) {
        faults += quad > hull->quads && quad[-1].face > quad->face;
        FOR_EACH_POINT (node, box_of(quad)) {
            faults += covered[node.z][node.y][node.x] >> quad->face & 1;
            covered[node.z][node.y][node.x] |= (uint8_t)(1U << quad->face);
            faults += voxel_of(node)->content != quad->content;
        }
    }
    FOR_EACH_POINT (node, cube) {
        faults += covered[node.z][node.y][node.x] != open_faces(traits, node);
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
        ck_assert_uint_eq(count_faults(&made_traits, &hull), 0);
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
    ck_assert_uint_eq(count_faults(&made_traits, &hull), 0);
    skink_hull_mesher_free(mesher);
    light_scene_free(&scene);
}

// Each block is unknown, all content 0, or a jumble. One of the contents is past every table.
static void build_patchwork(void) {
    static const uint16_t contents[] = {0, 0, 1, 2, UINT16_MAX};
    static skink_voxel blocks[4][SKINK_BLOCK_VOXELS];
    for (int i = SKINK_BLOCK_VOXELS; i < 4 * SKINK_BLOCK_VOXELS; i++) {
        blocks[i / SKINK_BLOCK_VOXELS][i % SKINK_BLOCK_VOXELS].content =
            contents[scatter((grid_point){i, 0, 0}, 1) % COUNT_OF(contents)];
    }
    FOR_EACH_POINT (block, box_grown(blocks_of_nodes(cube), 1)) {
        uint32_t choice = scatter(block, 2) % 6;
        map.blocks[block.z + 1][block.y + 1][block.x + 1] = choice < 4 ? blocks[choice] : NULL;
    }
    map.blocks[0][0][1] = map.blocks[1][0][1] = blocks[0]; // where the reading starts
    map.blocks[1][1][1] = blocks[1];
}

START_TEST(content_0_may_be_open_solid_or_absent) {
    const skink_light_traits kinds[] = {
        {0}, {.solid = true}, {.absent = true}, {0}, {.solid = true}};
    build_patchwork();
    for (size_t first = 0; first < 3; first++) {
        const skink_light_table traits = {kinds + first, 3};
        skink_hull_mesher *mesher = NULL;
        skink_hull hull;
        ck_assert_int_eq(skink_hull_mesher_create(NULL, &traits, NULL, &mesher, NULL), SKINK_OK);
        ck_assert_int_eq(skink_hull_mesh(mesher, &map, &hull, NULL), SKINK_OK);
        ck_assert_uint_eq(count_faults(&traits, &hull), 0);
        skink_hull_mesher_free(mesher);
    }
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
    build_patchwork();
    sweep_allocations(mesh_the_hull);
}

START_TEST(a_table_without_items_is_refused) {
    skink_hull_mesher *mesher = NULL;
    ck_assert_int_eq(
        skink_hull_mesher_create(NULL, &(skink_light_table){.count = 1}, NULL, &mesher, NULL),
        SKINK_ERROR_ARGUMENT);
}

TEST_SUITE(content_0_may_be_open_solid_or_absent, each_open_face_is_covered_once_by_its_own_content,
           a_whole_cube_is_six_quads, it_survives_each_failed_allocation,
           a_table_without_items_is_refused)
