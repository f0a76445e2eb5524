// What the default rules keep that Goanna's lose: trunks, walls, rare trees, plants and lamps.
#include "base/vec3.h"
#include "support/far_world.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <stdlib.h>

#define BOX(...) ((grid_box){__VA_ARGS__})
#define FOR_EACH_TIER(tier, first)                                                                 \
    for (uint8_t tier = first; (tier) <= (uint8_t)SKINK_COARSEST_TIER; (tier)++)

enum {
    SEEDS = 12,
    FLOOR = -16,
    TREE_SPACING = 9,
};

static skink_mesh meshes[FAR_JOBS];

static void finish(void) {
    free_far_meshes(meshes);
    end_far_world();
}

static int32_t draw_below(uint32_t *state, int32_t limit) {
    *state = *state * 1664525U + 1013904223U;
    return (int32_t)((*state >> 16) * (uint32_t)limit >> 16);
}

static skink_lod_sample sample_at(uint32_t tier, grid_point node) {
    skink_lod_sample sample;
    skink_lod_chain_sample(far_block_of(node)->chain, tier, voxel_index(node), &sample);
    return sample;
}

// It rolls across the boundary between two layers of blocks.
static int32_t ground_at(uint32_t seed, int32_t x, int32_t z) {
    return (int32_t)floor(5 * sin(x * 0.07 + seed) * cos(z * 0.05 - seed) - 3);
}

static void grow_ground(uint32_t seed) {
    FOR_EACH_POINT (node, far_nodes) {
        bool is_ground = node.y <= ground_at(seed, node.x, node.z);
        *far_voxel(node) = (skink_voxel){is_ground ? FAR_TURF : FAR_AIR, SKINK_SUN_LEVEL};
    }
}

static void grow_tree(grid_point foot, int32_t height, int32_t radius) {
    grid_point top = {foot.x, foot.y + height, foot.z};
    grid_box crown = box_overlap(box_grown((grid_box){top, top}, radius), far_nodes);
    FOR_EACH_POINT (node, crown) {
        if (hypot(hypot(node.x - top.x, node.z - top.z), node.y - top.y) < radius + 0.5) {
            far_voxel(node)->content = FAR_LEAVES;
        }
    }
    fill_far((grid_box){foot, top}, FAR_LOG);
}

static void grow_wood(uint32_t seed) {
    grow_ground(seed);
    uint32_t state = seed;
    for (int32_t z = -28; z < 26; z += TREE_SPACING) {
        for (int32_t x = -28; x < 26; x += TREE_SPACING) {
            grid_point foot = {x + draw_below(&state, 3), 0, z + draw_below(&state, 3)};
            foot.y = ground_at(seed, foot.x, foot.z) + 1;
            int32_t height = 5 + draw_below(&state, 5);
            grow_tree(foot, height, 2 + draw_below(&state, 2));
        }
    }
}

static bool *mark_of(grid_point node) {
    static bool marks[FAR_BLOCKS][SKINK_BLOCK_VOXELS];
    return &marks[far_block_of(node) - distant.blocks][voxel_index(node)];
}

// The filled nodes that no chain of others, corner to corner, joins to the map's floor.
static size_t count_floating(uint32_t tier) {
    size_t floating = 0;
    FOR_EACH_POINT (node, far_nodes) {
        *mark_of(node) = sample_at(tier, node).fill != SKINK_FILL_NONE;
        floating += *mark_of(node);
    }
    LIST(grid_point) waiting = {0};
    LIST_APPEND(&waiting, (grid_point){0, FLOOR, 0});
    while (waiting.count > 0) {
        grid_point from = waiting.items[--waiting.count];
        grid_box around = box_overlap(box_grown((grid_box){from, from}, 1), far_nodes);
        FOR_EACH_POINT (node, around) {
            if (*mark_of(node)) {
                *mark_of(node) = false;
                floating--;
                LIST_APPEND(&waiting, node);
            }
        }
    }
    free(waiting.items);
    return floating;
}

START_TEST(no_crown_floats_at_any_tier) {
    begin_far_world();
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        grow_wood(seed);
        set_far_tiers(1);
        FOR_EACH_TIER (tier, 1) {
            ck_assert_msg(count_floating(tier) == 0, "seed %u, tier %u", seed, tier);
        }
    }
    distant.rules = SKINK_LOD_RULES_GOANNA;
    set_far_tiers(1);
    ck_assert_uint_gt(count_floating(SKINK_COARSEST_TIER), 0);
    finish();
}
END_TEST

START_TEST(a_low_house_keeps_the_walls_under_its_sheer_roof) {
    begin_far_world();
    for (int32_t y = -4; y <= 1; y++) {
        fill_far(far_nodes, FAR_AIR);
        fill_far(BOX(far_nodes.min, {31, y - 1, 31}), FAR_TURF);
        const grid_box walls = {{5, y, 3}, {11, y + 1, 9}};
        fill_far(walls, FAR_STONE);
        fill_far(BOX({6, y, 4}, {10, y + 1, 8}), FAR_AIR);
        fill_far(BOX({4, y + 2, 2}, {12, y + 2, 10}), FAR_GLASS);
        set_far_tiers(1);
        FOR_EACH_TIER (tier, 2) {
            ck_assert_msg(count_floating(tier) == 0, "from %d, at tier %u", y, tier);
        }
    }
    finish();
}
END_TEST

START_TEST(the_rarer_kind_keeps_its_share_of_the_cells) {
    begin_far_world();
    uint32_t state = 1;
    size_t shown = 0;
    size_t cells = 0;
    for (int round = 0; round < SEEDS; round++) {
        fill_far(far_nodes, FAR_AIR);
        const grid_box layer = {{-32, 4, -32}, {31, 4, 31}};
        FOR_EACH_POINT (node, layer) {
            int32_t lot =
                draw_below(&state, 16); // a quarter is filled, and a quarter of that is log
            far_voxel(node)->content = lot == 0 ? FAR_LOG : lot < 4 ? FAR_STONE : FAR_AIR;
        }
        set_far_tiers(1);
        FOR_EACH_POINT (node, layer) {
            skink_lod_sample sample = sample_at(4, node);
            cells += sample.fill == SKINK_FILL_SOLID;
            shown += sample.sides[SKINK_FACE_TOP].content == FAR_LOG;
        }
    }
    ck_assert_double_eq_tol((double)shown / (double)cells, 0.25, 0.05);
    finish();
}
END_TEST

START_TEST(no_stone_shows_where_turf_crosses_between_blocks) {
    begin_far_world();
    fill_far(BOX(far_nodes.min, {31, -1, 31}), FAR_STONE);
    fill_far(BOX({0, 0, 0}, {0, 0, 1}), FAR_TURF); // half of a cell
    fill_far(BOX({1, -1, 0}, {1, -1, 1}), FAR_TURF);
    set_far_tiers(1);
    skink_lod_sample upper = sample_at(2, (grid_point){0, 0, 0});
    skink_lod_sample top = upper.fill ? upper : sample_at(2, (grid_point){0, -1, 0});
    ck_assert_uint_eq(top.sides[SKINK_FACE_TOP].content, FAR_TURF);
    finish();
}
END_TEST

START_TEST(snow_lies_on_a_crown) {
    begin_far_world();
    fill_far(BOX({1, 1, 1}, {6, 5, 6}), FAR_LEAVES);
    fill_far(BOX({1, 6, 1}, {6, 6, 6}), FAR_SNOW);
    set_far_tiers(1);
    FOR_EACH_TIER (tier, 1) {
        skink_lod_sample sample = sample_at(tier, (grid_point){1, 5, 3});
        ck_assert_uint_eq(sample.sides[SKINK_FACE_TOP].content, FAR_SNOW);
        ck_assert_uint_eq(sample.sides[SKINK_FACE_LEFT].content, FAR_LEAVES);
    }
    finish();
}
END_TEST

static vec3 corner(const far_triangle *triangle, int index) {
    return vec3_from(&triangle->surface->positions[3 * triangle->indices[index]]);
}

static double area_of(const far_triangle *triangle) {
    vec3 twice = vec3_cross(vec3_minus(corner(triangle, 1), corner(triangle, 0)),
                            vec3_minus(corner(triangle, 2), corner(triangle, 0)));
    return sqrt((double)vec3_dot(twice, twice)) / 2;
}

static bool is_plant(const far_triangle *triangle) {
    const float *normal = &triangle->surface->normals[3 * triangle->indices[0]];
    return normal[0] != 0 && normal[2] != 0;
}

static bool is_any(const far_triangle *triangle) {
    return triangle;
}

static double area_meshed(bool (*counts)(const far_triangle *)) {
    far_triangles list = list_far_triangles(meshes);
    double area = 0;
    for (const far_triangle *at = list.items; at < list.items + list.count; at++) {
        ck_assert(at->material->is_far == (distant.blocks[0].tier != SKINK_NEAR_TIER));
        area += counts(at) ? area_of(at) : 0;
    }
    free(list.items);
    return area;
}

static double area_at(uint8_t tier, bool (*counts)(const far_triangle *)) {
    set_far_tiers(tier);
    mesh_far_world(NULL, meshes);
    return area_meshed(counts);
}

START_TEST(a_crown_has_every_face_of_its_leaves_unless_it_is_hollow) {
    begin_far_world();
    fill_far(BOX({-1, -1, -1}, {3, 3, 3}), FAR_LEAVES); // in eight blocks
    ck_assert_double_eq_tol(area_at(1, is_any), 6 * 5 * 5 * 5, 1e-3);
    mesh_far_world(&(skink_lod_options){.hollow_crowns = true}, meshes);
    ck_assert_double_eq_tol(area_meshed(is_any), 6 * 5 * 5, 1e-3);
    distant.rules = SKINK_LOD_RULES_GOANNA;
    ck_assert_double_eq_tol(area_at(1, is_any), 6 * 5 * 5, 1e-3);
    finish();
}
END_TEST

// Of the faces that point up at that height, the least of one byte of their tint or their light.
static unsigned least_on_top(uint8_t tier, float height, bool of_light) {
    set_far_tiers(tier);
    mesh_far_world(NULL, meshes);
    far_triangles list = list_far_triangles(meshes);
    unsigned least = UINT8_MAX + 1;
    for (const far_triangle *at = list.items; at < list.items + list.count; at++) {
        size_t first = at->indices[0];
        unsigned byte = of_light ? at->surface->custom0[4 * first + SKINK_LIGHT_SKY]
                                 : at->surface->colors[4 * first + 1];
        bool counts = at->surface->normals[3 * first + 1] > 0 && corner(at, 0).y == height;
        least = counts && byte < least ? byte : least;
    }
    free(list.items);
    return least;
}

START_TEST(only_a_box_that_stands_for_ragged_leaves_is_shaded) {
    begin_far_world();
    const grid_box crown = {{1, 1, 1}, {6, 6, 6}};
    fill_far(crown, FAR_LEAVES);
    ck_assert_uint_eq(least_on_top(4, 6.5F, false), UINT8_MAX);
    FOR_EACH_POINT (node, crown) {
        far_voxel(node)->content = (node.x + node.y + node.z) % 2 ? FAR_LEAVES : FAR_AIR;
    }
    ck_assert_uint_eq(least_on_top(1, 6.5F, false), UINT8_MAX);
    ck_assert_uint_lt(least_on_top(4, 6.5F, false), 230);
    finish();
}
END_TEST

START_TEST(a_lake_and_its_bed_have_the_near_meshs_daylight) {
    begin_far_world();
    fill_far(BOX(far_nodes.min, {31, 1, 31}), FAR_STONE);
    const grid_box lake = {{-32, 2, -32}, {31, 5, 31}};
    FOR_EACH_POINT (node, lake) {
        *far_voxel(node) = (skink_voxel){FAR_WATER, (uint8_t)(SKINK_SUN_LEVEL - 6 + node.y)};
    }
    unsigned bed = least_on_top(SKINK_NEAR_TIER, 1.5F, true);
    unsigned surface = least_on_top(SKINK_NEAR_TIER, 5.5F, true);
    ck_assert_uint_eq(bed, skink_light_decode(11));
    ck_assert_uint_eq(surface, (skink_light_decode(14) + UINT8_MAX) / 2);
    ck_assert_uint_eq(least_on_top(1, 1.5F, true), bed);
    ck_assert_uint_eq(least_on_top(1, 5.5F, true), surface);
    ck_assert_uint_eq(least_on_top(5, 1.5F, true), bed);
    finish();
}
END_TEST

// Returns how many there are, each of two sheets of one square node.
static size_t grow_meadow(uint32_t seed) {
    grow_ground(seed);
    size_t count = 0;
    const grid_box columns = {{-32, 0, -32}, {31, 0, 31}};
    FOR_EACH_POINT (node, columns) {
        int32_t lot = draw_below(&seed, 10);
        grid_point top = {node.x, ground_at(1, node.x, node.z) + (lot == 0), node.z};
        if (lot < 2) {
            far_voxel(top)->content = lot == 0 ? FAR_GRASS : FAR_KELP;
            count++;
        }
    }
    return count;
}

static bool is_buried_or_aloft(const far_triangle *triangle) {
    vec3 low = corner(triangle, 0);
    vec3 high = low;
    for (int i = 1; i < 3; i++) {
        vec3 at = corner(triangle, i);
        low = (vec3){fminf(low.x, at.x), fminf(low.y, at.y), fminf(low.z, at.z)};
        high = (vec3){fmaxf(high.x, at.x), 0, fmaxf(high.z, at.z)};
    }
    if (!is_plant(triangle)) {
        return false;
    }
    grid_point foot =
        nearest_node((vector){(low.x + high.x) / 2, low.y + 0.5, (low.z + high.z) / 2});
    uint8_t tier = far_block_of(foot)->tier;
    return sample_at(tier, foot).fill != SKINK_FILL_NONE ||
           sample_at(tier, (grid_point){foot.x, foot.y - 1, foot.z}).fill == SKINK_FILL_NONE;
}

START_TEST(plants_keep_their_area_and_stand_on_the_ground) {
    begin_far_world();
    double area = 2.0 * (double)grow_meadow(1);
    ck_assert_double_eq_tol(area_at(SKINK_NEAR_TIER, is_plant), area, 0.01);
    FOR_EACH_TIER (tier, 1) {
        // Wider sheets overlap less, and so need up to a third less area.
        double kept = area_at(tier, is_plant) / area;
        ck_assert_msg(kept < 1.0001 && kept > (tier == 1 ? 0.9999 : 2.0 / 3), "%g at %u", kept,
                      tier);
        // A block does not know where the ground of the next has gone.
        ck_assert_double_le(area_at(tier, is_buried_or_aloft), tier == 1 ? 0 : area / 10);
    }
    distant.rules = SKINK_LOD_RULES_GOANNA;
    ck_assert_double_eq(area_at(1, is_plant), 0);
    finish();
}
END_TEST

static size_t count_lights(uint8_t tier, grid_point at) {
    set_far_tiers(tier);
    mesh_far_world(NULL, meshes);
    size_t count = 0;
    for (const skink_mesh *mesh = meshes; mesh < meshes + FAR_JOBS; mesh++) {
        for (size_t i = 0; i < mesh->light_count; i++) {
            const skink_light_source *light = &mesh->lights[i];
            count += light->content == FAR_LAMP && light->level == 14 &&
                     light->position[0] == at.x && light->position[1] == at.y &&
                     light->position[2] == at.z;
        }
    }
    return count;
}

START_TEST(a_region_lists_the_lamps_that_can_be_seen) {
    const grid_point outdoors = {-5, 9, 20};
    const grid_point in_cave = {5, -8, -20};
    const grid_point buried = {9, -8, 9};
    begin_far_world();
    fill_far(BOX(far_nodes.min, {31, 8, 31}), FAR_STONE);
    *far_voxel((grid_point){in_cave.x, in_cave.y + 1, in_cave.z}) = (skink_voxel){FAR_AIR, 0xDD};
    far_voxel(outdoors)->content = far_voxel(in_cave)->content = FAR_LAMP;
    far_voxel(buried)->content = FAR_LAMP;
    FOR_EACH_TIER (tier, 0) {
        ck_assert_uint_eq(count_lights(tier, outdoors), 1);
        ck_assert_uint_eq(count_lights(tier, in_cave), tier <= 1);
        ck_assert_uint_eq(count_lights(tier, buried), 0);
    }
    distant.rules = SKINK_LOD_RULES_GOANNA;
    ck_assert_uint_eq(count_lights(1, outdoors), 0);
    finish();
}
END_TEST

static void mesh_a_meadow(const skink_host *host) {
    skink_lod_mesher *mesher = NULL;
    skink_mesh mesh = {0};
    const skink_lod_region region = {{0, -1, 0}, 2};
    SWEPT_INTO(&mesher, skink_lod_mesher_create, host, distant.game.content, NULL);
    while (SWEPT_TRY(skink_lod_mesh, mesher, &distant.map, &region, NULL, &mesh)) {
        ck_assert(mesh.surface_count == 0 && mesh.light_count == 0);
    }
    ck_assert((mesh.light_count == 1) == sweep_goes_on());
    sweep_record_mesh(&mesh);
    skink_mesh_free(host, &mesh);
    skink_lod_mesher_free(mesher);
}

START_TEST(plants_and_lamps_survive_refusals_and_other_rules_are_refused) {
    begin_far_world();
    grow_meadow(1);
    fill_far(BOX({4, -5, 4}, {8, -1, 8}), FAR_AIR);
    far_voxel((grid_point){6, -3, 6})->content = FAR_LAMP;
    set_far_tiers(2);
    sweep_allocations(mesh_a_meadow);
    skink_lod_reducer *reducer = NULL;
    skink_lod_chain *chain = NULL;
    const skink_lod_chain_options options = {.rules = SKINK_LOD_RULES_GOANNA + 1};
    ck_assert_int_eq(skink_lod_reducer_create(NULL, NULL, 0, &reducer, NULL), SKINK_OK);
    ck_assert_int_eq(skink_lod_reduce(reducer, distant.blocks[0].voxels, &options, &chain, NULL),
                     SKINK_ERROR_ARGUMENT);
    skink_lod_reducer_free(reducer);
    finish();
}
END_TEST

TEST_SUITE(no_crown_floats_at_any_tier, a_low_house_keeps_the_walls_under_its_sheer_roof,
           the_rarer_kind_keeps_its_share_of_the_cells,
           no_stone_shows_where_turf_crosses_between_blocks, snow_lies_on_a_crown,
           a_crown_has_every_face_of_its_leaves_unless_it_is_hollow,
           only_a_box_that_stands_for_ragged_leaves_is_shaded,
           a_lake_and_its_bed_have_the_near_meshs_daylight,
           plants_keep_their_area_and_stand_on_the_ground,
           a_region_lists_the_lamps_that_can_be_seen,
           plants_and_lamps_survive_refusals_and_other_rules_are_refused)
