#include "support/grid.h"
#include "support/made_game.h"
#include "support/made_images.h"
#include "unit/suite.h"

#include <skink/map.h>
#include <stdlib.h>

#define LIT .paramtype = SKINK_PARAM_LIGHT

enum {
    AIR,
    STONE,
    GLASS,
    TORCH = 4,
    SIDE = 2 * SKINK_BLOCK_SIDE,
};

static const skink_node nodes[] = {
    AIR_NODE,
    {"m:stone"},
    {"m:glass", DRAWN_AS(GLASSLIKE), LIT, .sunlight_propagates = true},
    {"m:leaves", DRAWN_AS(ALLFACES), LIT},
    {"m:torch", DRAWN_AS(TORCHLIKE), LIT, .sunlight_propagates = true, .light_source = 13},
    {"m:ember", DRAWN_AS(PLANTLIKE), LIT, .light_source = 3},
    {"m:glowstone", .light_source = 9},
    {"m:veil", DRAWN_AS(AIRLIKE), .sunlight_propagates = true},
};

static const grid_box bounds = {{-16, -16, -16}, {15, 15, 15}};
static skink_voxel whole[SIDE][SIDE][SIDE];
static skink_map *map;

static skink_voxel *voxel_at(grid_point node) {
    return &whole[node.z + SIDE / 2][node.y + SIDE / 2][node.x + SIDE / 2];
}

static void propagate(void) {
    skink_light_traits traits[COUNT_OF(nodes)];
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        traits[i] = skink_node_light_traits(&nodes[i], false);
    }
    skink_light_propagate(NULL, &(skink_light_table){traits, COUNT_OF(nodes)}, NULL,
                          &(skink_voxel_box){whole[0][0], {SIDE, SIDE, SIDE}}, NULL);
}

// Under a roof.
static void start_map(void) {
    FOR_EACH_POINT (node, bounds) {
        *voxel_at(node) = (skink_voxel){node.y == 2 ? STONE : AIR};
    }
    propagate();
    ck_assert(!skink_map_create(NULL, &(skink_map_desc){NODES(nodes)}, &map, NULL));
    FOR_EACH_POINT (block, blocks_of_nodes(bounds)) {
        skink_voxel voxels[SKINK_BLOCK_VOXELS];
        FOR_EACH_POINT (node, nodes_of_block(block)) {
            voxels[voxel_index(node)] = *voxel_at(node);
        }
        ck_assert(!skink_map_insert(map, (int32_t[]){block.x, block.y, block.z}, voxels, 0, NULL));
    }
}

static size_t count_differences(void) {
    size_t count = 0;
    FOR_EACH_POINT (block, blocks_of_nodes(bounds)) {
        const skink_voxel *held = skink_map_voxels(map, (int32_t[]){block.x, block.y, block.z});
        FOR_EACH_POINT (node, nodes_of_block(block)) {
            const skink_voxel *own = voxel_at(node);
            count += held->content != own->content || held->param1 != own->param1 ||
                     held->param2 != own->param2;
            held++;
        }
    }
    return count;
}

static void edit(grid_point node, uint16_t content) {
    *voxel_at(node) = (skink_voxel){content, 0x5A, 7};
    ck_assert(!skink_map_set_node(map, (int32_t[]){node.x, node.y, node.z}, *voxel_at(node), NULL));
    propagate();
    ck_assert_msg(count_differences() == 0, "after %s at %d,%d,%d", nodes[content].name, node.x,
                  node.y, node.z);
}

START_TEST(after_any_edit_the_light_is_as_if_it_had_spread_afresh) {
    start_map();
    uint64_t seed = 2;
    for (int i = 0; i < 600; i++) {
        grid_point node = {(int32_t)seeded_below(&seed, 3) - 1, (int32_t)seeded_below(&seed, 7) - 2,
                           (int32_t)seeded_below(&seed, 3) - 1};
        edit(node, (uint16_t)(i % 2 ? AIR : seeded_below(&seed, COUNT_OF(nodes))));
    }
    skink_map_free(map);
}

START_TEST(at_the_top_of_the_map_the_sun_is_as_it_was) {
    start_map();
    edit((grid_point){15, 15, -16}, TORCH);
    edit((grid_point){15, 15, -16}, AIR);
    edit((grid_point){15, 15, -16}, STONE);
    skink_map_free(map);
}

// What a new block holds is then the same in every run.
static void *allocate_zeroed(void *user, size_t bytes) {
    (void)user;
    return calloc(bytes, 1);
}

static void release(void *user, void *block) {
    (void)user;
    free(block);
}

// A dark tunnel along the x axis through three blocks. Each one's first node has `stale` light.
static void start_tunnel(uint8_t stale) {
    static skink_voxel voxels[SKINK_BLOCK_VOXELS];
    fill_voxels(voxels, SKINK_BLOCK_VOXELS, (skink_voxel){STONE});
    fill_voxels(voxels, SKINK_BLOCK_SIDE, (skink_voxel){AIR});
    voxels[0].param1 = stale;
    const skink_host host = {{allocate_zeroed, release}};
    ck_assert(!skink_map_create(&host, &(skink_map_desc){NODES(nodes)}, &map, NULL));
    for (int32_t x = -1; x <= 1; x++) {
        ck_assert(!skink_map_insert(map, (int32_t[]){x, 0, 0}, voxels, 0, NULL));
    }
}

static void set_in_tunnel(int32_t x, uint16_t content) {
    ck_assert(!skink_map_set_node(map, (int32_t[]){x, 0, 0}, (skink_voxel){content}, NULL));
}

static uint8_t light_at(int32_t x) {
    const grid_point node = {x};
    return skink_map_voxels(map, (int32_t[]){block_of_node(node).x, 0, 0})[voxel_index(node)]
        .param1;
}

START_TEST(a_torch_lights_the_blocks_on_both_sides_of_its_own) {
    start_tunnel(0);
    set_in_tunnel(7, TORCH);
    for (int32_t x = -16; x < 32; x++) {
        const int level = 13 - abs(x - 7);
        ck_assert_int_eq(light_at(x), level > 0 ? 0x11 * level : 0);
    }
    skink_map_free(map);
}

START_TEST(stored_light_stays_out_of_an_edits_reach_and_in_a_node_that_lights_alike) {
    start_tunnel(0x75);
    set_in_tunnel(8, STONE);
    set_in_tunnel(0, GLASS);
    ck_assert(light_at(0) == 0x75 && light_at(1) == 0);
    skink_map_free(map);
}

TEST_SUITE(after_any_edit_the_light_is_as_if_it_had_spread_afresh,
           at_the_top_of_the_map_the_sun_is_as_it_was,
           a_torch_lights_the_blocks_on_both_sides_of_its_own,
           stored_light_stays_out_of_an_edits_reach_and_in_a_node_that_lights_alike)
