// What a region draws of one block: plants and other small shapes, lamps, and flat colours.
#include "mesh/lod/chain.h"
#include "support/grid.h"
#include "support/made_game.h"
#include "unit/suite.h"

#include <skink/maths.h>

#define BOX(...) ((grid_box){__VA_ARGS__})
#define LIT .paramtype = SKINK_PARAM_LIGHT
#define SHAPE(type) TILES({"holes.png"}), DRAWN_AS(type), LIT
#define BOXED(...)                                                                                 \
    SHAPE(NODEBOX), .node_box = &(skink_node_box) {                                                \
        SKINK_BOX_FIXED, {                                                                         \
            (skink_box[]){__VA_ARGS__}, 1                                                          \
        }                                                                                          \
    }
#define H 0.5F

enum {
    AIR,
    STONE,
    GLASS,
    WATER,
    LAMP,
    LAVA,
    LEAVES,
    TILING, // aligned to the world, over one node and over four
    PAVING,
    KELP,
    GRASS, // from here, the shapes that tier 1 draws
    SIGN,
    TORCH,
    FIRE,
    SNOW,
    UPTURNED_SNOW,
    MAT,
    SHELF,
    LANTERN,
    STATUE, // and those that it does not
    PORTAL,
    FENCE,
    SHEET,
    KINDS
};

static const skink_node kinds[KINDS] = {
    AIR_NODE,
    {"t:stone", TILES({"stone.png"}), .color = {true, {90, 200, 250, 255}}},
    {"t:glass", SHAPE(GLASSLIKE)},
    {"t:water", SHAPE(LIQUID)},
    {"t:lamp", TILES({"lamp.png"}), .light_source = 1},
    {"t:lava", SHAPE(LIQUID), .light_source = 13},
    {"t:leaves", SHAPE(ALLFACES), .color = {true, {90, 200, 250, 255}}},
    {"t:tiling", TILES({"tiles.png", .align_style = SKINK_ALIGN_WORLD, .scale = 1}),
     PARAM2(FACEDIR)},
    {"t:paving", TILES({"tiles.png", .align_style = SKINK_ALIGN_WORLD, .scale = 4}),
     PARAM2(FACEDIR)},
    {"t:kelp", TILES({"stone.png"}), DRAWN_AS(PLANTLIKE_ROOTED), SPECIAL_TILES({"holes.png"})},
    {"t:grass", SHAPE(PLANTLIKE)},
    {"t:sign", SHAPE(SIGNLIKE), PARAM2(WALLMOUNTED)},
    {"t:torch", SHAPE(TORCHLIKE), PARAM2(WALLMOUNTED)},
    {"t:fire", SHAPE(FIRELIKE)},
    {"t:snow", BOXED({{-H, -H, -H}, {H, -0.25F, H}})},
    {"t:upturned_snow", BOXED({{H, -0.25F, H}, {-H, -H, -H}})},
    {"t:mat", BOXED({{-H, -H, -H}, {0.4F, -0.25F, H}})},
    {"t:shelf", BOXED({{-H, -0.4F, -H}, {H, -0.25F, H}})},
    {"t:lantern", SHAPE(MESH), .mesh = "64"},
    {"t:statue", SHAPE(MESH), .mesh = "65"},
    {"t:portal", BOXED({{-H, -H, -0.1F}, {H, H, 0.1F}}), .light_source = 11, .passable = true,
     .alpha_mode = SKINK_ALPHA_BLEND},
    {"t:fence", SHAPE(FENCELIKE)},
    {"t:sheet", BOXED({{-H, -H, 0}, {H, H, 0}})},
};

static const grid_box block = {{0}, {LAST, LAST, LAST}};
static const int32_t position[] = {-3, 5, 7};
static const skink_mesh_space space = {{-3 * SIDE, 5 * SIDE, 7 * SIDE}, .left_handed = true};
static skink_voxel voxels[SKINK_BLOCK_VOXELS];
static made_game game;
static skink_lod_chain *chain;
static skink_mesh mesh;
static int32_t copies_above; // of the block, in the map

// A model has as many triangles as its name says, in two parts.
static skink_status load_model(void *user, const char *name, skink_model *model,
                               skink_error *error) {
    static const skink_model_vertex corners[] = {{{0, H, 0}}, {{H, 0, 0}, .uv = {1}}, {{0}}};
    static uint32_t indices[3 * 64];
    static skink_model_part parts[2];
    (void)user;
    (void)error;
    for (uint32_t i = 0; i < COUNT_OF(indices); i++) {
        indices[i] = i % 3;
    }
    parts[0] = (skink_model_part){corners, indices, 3, 3 * 60};
    parts[1] = (skink_model_part){corners, indices, 3, strcmp(name, "64") == 0 ? 3 * 4 : 3 * 5, 1};
    *model = (skink_model){parts, 2};
    return SKINK_OK;
}

static void fill(grid_box box, uint16_t content) {
    FOR_EACH_POINT (at, box) {
        voxels[voxel_index(at)] = (skink_voxel){content, SKINK_SUN_LEVEL};
    }
}

static void put(int x, int y, int z, skink_voxel voxel) {
    voxels[voxel_index((grid_point){x, y, z})] = voxel;
}

static void begin_with(skink_content_desc desc) {
    desc.one_layer_list = true;
    furnish_game(NULL, &desc, &game);
    desc.callbacks.load_model = load_model;
    ck_assert_int_eq(skink_content_create(NULL, &desc, &game.content, NULL), SKINK_OK);
    ck_assert_int_eq(skink_content_build(game.content, 0, NULL), SKINK_OK);
    fill(block, AIR);
}

static void begin(void) {
    begin_with((skink_content_desc){NODES(kinds)});
}

static void finish(void) {
    skink_lod_chain_free(NULL, chain);
    chain = NULL;
    skink_mesh_free(NULL, &mesh);
    free_game(&game);
}

static const chain_level *reduce(uint8_t tier) {
    skink_lod_reducer *reducer = NULL;
    const skink_lod_chain_options options = {tier, tier};
    skink_lod_chain_free(NULL, chain);
    ck_assert_int_eq(skink_lod_reducer_create(NULL, kinds, KINDS, &reducer, NULL), SKINK_OK);
    ck_assert_int_eq(skink_lod_reduce(reducer, voxels, &options, &chain, NULL), SKINK_OK);
    skink_lod_reducer_free(reducer);
    return level_of(chain, tier);
}

static skink_lod_block find_block(void *user, const int32_t at[3]) {
    bool is_there = at[0] == position[0] && at[2] == position[2] && at[1] >= position[1] &&
                    at[1] <= position[1] + copies_above;
    return (skink_lod_block){is_there ? chain : NULL, *(const uint8_t *)user,
                             SKINK_STORED_FRESHNESS};
}

static uint32_t count_vertices(void) {
    uint32_t count = 0;
    for (size_t i = 0; i < mesh.surface_count; i++) {
        count += mesh.surfaces[i].surface.vertex_count;
    }
    return count;
}

// Returns how many vertices the mesh has.
static uint32_t mesh_with(uint8_t tier, skink_lod_options options) {
    skink_lod_mesher *mesher = NULL;
    const skink_lod_map map = {find_block, &tier};
    const skink_lod_region region = skink_lod_region_of(position, tier);
    reduce(tier);
    ck_assert_int_eq(skink_lod_mesher_create(NULL, game.content, &options, &mesher, NULL),
                     SKINK_OK);
    ck_assert_int_eq(skink_lod_mesh(mesher, &map, &region, &space, &mesh, NULL), SKINK_OK);
    skink_lod_mesher_free(mesher);
    return count_vertices();
}

static uint32_t mesh_at(uint8_t tier) {
    return mesh_with(tier, (skink_lod_options){0});
}

// The last surface, which is the one with holes if there is such a one.
static const skink_surface *shapes(void) {
    ck_assert_uint_gt(mesh.surface_count, 0);
    return &mesh.surfaces[mesh.surface_count - 1].surface;
}

START_TEST(the_finest_tier_draws_small_shapes_as_the_near_mesh_does) {
    begin();
    skink_near_mesher *mesher = NULL;
    skink_mesh near = {0};
    skink_neighbourhood map = {.position = {position[0], position[1], position[2]}};
    map.blocks[SKINK_NEIGHBOURHOOD_CENTRE] = voxels;
    ck_assert_int_eq(skink_near_mesher_create(NULL, game.content, NULL, &mesher, NULL), SKINK_OK);
    for (uint16_t content = GRASS; content < (uint16_t)STATUE; content++) {
        put(3, 9, 5, (skink_voxel){content, 0, 3});
        ck_assert_int_eq(skink_near_mesh(mesher, &map, &(skink_block_options){space}, &near, NULL),
                         SKINK_OK);
        const skink_surface *expected = &near.surfaces->surface;
        ck_assert_uint_eq(mesh_at(1), expected->vertex_count);
        ck_assert(mesh.surfaces->material.is_far);
        ck_assert_mem_eq(shapes()->positions, expected->positions, 12 * expected->vertex_count);
        ck_assert_mem_eq(shapes()->uvs, expected->uvs, 8 * expected->vertex_count);
    }
    skink_mesh_free(NULL, &near);
    skink_near_mesher_free(mesher);
    finish();
}

START_TEST(carved_models_portals_and_fences_are_not_drawn_nor_any_shape_in_flat_colours) {
    begin();
    for (uint16_t content = STATUE; content < (uint16_t)KINDS; content++) {
        put(content - STATUE, 9, 5, (skink_voxel){content});
    }
    ck_assert_uint_eq(mesh_at(1), 0);
    put(3, 3, 3, (skink_voxel){GRASS});
    ck_assert_uint_eq(mesh_with(1, (skink_lod_options){.flat_colors = true}), 0);
    finish();
}

START_TEST(what_the_content_lacks_is_a_flat_placeholder_if_solid_and_else_not_drawn) {
    const skink_node others[] = {kinds[AIR],
                                 kinds[STONE], [GRASS] = kinds[GRASS], [SIGN] = kinds[STONE]};
    begin_with((skink_content_desc){NODES(others)});
    put(3, 3, 3, (skink_voxel){SIGN});
    ck_assert_uint_eq(mesh_at(1), 0);
    finish();
    begin_with((skink_content_desc){NODES(kinds), .needed = (const char *[]){"air"}, 1});
    put(3, 3, 3, (skink_voxel){GRASS});
    put(5, 5, 5, (skink_voxel){STONE});
    ck_assert_uint_eq(mesh_at(1), 6 * 4);
    ck_assert(mesh.surfaces->material.is_flat_color);
    finish();
}

START_TEST(a_layer_that_covers_the_floor_it_lies_on_only_colours_it) {
    begin();
    for (uint16_t bed = STONE; bed <= (uint16_t)WATER; bed++) {
        for (uint16_t content = SNOW; content <= (uint16_t)SHELF; content++) {
            put(3, 8, 5, (skink_voxel){bed});
            put(3, 9, 5, (skink_voxel){content});
            ck_assert_int_eq(reduce(1)->kept_count, bed == WATER || content >= MAT);
        }
    }
    finish();
}

static void assert_shapes_lit(uint8_t night, uint8_t day) {
    const uint8_t expected[] = {skink_light_decode(night), skink_light_decode(day), UINT8_MAX,
                                SKINK_STORED_FRESHNESS};
    for (uint32_t i = 0; i < shapes()->vertex_count; i++) {
        ck_assert_mem_eq(&shapes()->custom0[4 * i], expected, sizeof expected);
    }
}

START_TEST(a_shape_has_the_light_of_its_node_and_a_rooted_plant_that_of_the_node_above) {
    const uint16_t contents[] = {GRASS, LANTERN, KELP};
    begin();
    for (size_t i = 0; i < COUNT_OF(contents); i++) {
        put(3, 9, 5, (skink_voxel){contents[i], (uint8_t)(0x47 + i)});
        put(3, 10, 5, (skink_voxel){AIR, 0x29});
        mesh_at(1);
        assert_shapes_lit(contents[i] == KELP ? 2 : 4, contents[i] == KELP ? 9 : (uint8_t)(7 + i));
    }
    put(3, 10, 5, (skink_voxel){STONE}); // which has no light
    put(3, LAST, 5, (skink_voxel){AIR, 0x29});
    mesh_at(1);
    assert_shapes_lit(0, SKINK_SUN_LEVEL);
    finish();
}

START_TEST(a_plant_rooted_in_the_ceiling_has_the_next_blocks_light_or_else_its_own_cells) {
    begin();
    put(3, LAST, 5, (skink_voxel){KELP});
    put(3, 0, 5, (skink_voxel){AIR, 0x18});
    copies_above = 1;
    mesh_at(1);
    assert_shapes_lit(1, 8);
    copies_above = 0;
    fill(BOX({0, LAST, 0}, {LAST, LAST, LAST}), KELP);
    FOR_EACH_POINT (at, BOX({0, LAST - 1, 0}, {LAST, LAST - 1, LAST})) {
        put(at.x, at.y, at.z, (skink_voxel){AIR, 0x36});
    }
    mesh_at(2);
    assert_shapes_lit(3, 6);
    finish();
}

START_TEST(one_plant_in_a_cells_width_is_kept_and_widened_less_what_it_overlaps) {
    begin();
    fill(BOX({0}, {LAST, 0, LAST}), GRASS);
    for (uint8_t tier = 2; tier <= (uint8_t)SKINK_COARSEST_TIER; tier++) {
        uint32_t share = tier < 4 ? 1U << (tier - 1) : 8;
        ck_assert_uint_eq(mesh_at(tier), 2 * 4 * SIDE * SIDE / share);
        const skink_layer *layers = skink_content_layers(game.content, &(size_t){0});
        double coverage = layers[(size_t)shapes()->uv2s[0]].averages.coverage;
        double width = 1 + (share - 1) * (1 - coverage / 4);
        for (size_t first = 0; first < shapes()->vertex_count; first += 4 * 7) {
            const float *from = &shapes()->positions[3 * first];
            const float *to = from + 2 * 3;
            const float *uvs = &shapes()->uvs[2 * first];
            ck_assert_double_eq_tol(fabsf(uvs[2 * 2] - uvs[0]), width, 1e-4);
            ck_assert_double_eq_tol(hypotf(to[0] - from[0], to[2] - from[2]), width, 1e-4);
            for (int axis = AXIS_X; axis <= AXIS_Z; axis += AXIS_Z) { // about its node's centre
                ck_assert_double_eq_tol(remainder(to[axis] + from[axis], 2), 0, 1e-4);
            }
        }
    }
    finish();
}

START_TEST(a_field_keeps_plants_in_every_row) {
    begin();
    fill(BOX({0}, {LAST, 1, LAST}), GRASS);
    const chain_level *level = reduce(3);
    int in_row[4] = {0};
    for (int i = 0; i < level->kept_count; i++) {
        in_row[level->kept[i].at[AXIS_X] % 4]++;
    }
    for (size_t i = 0; i < COUNT_OF(in_row); i++) {
        ck_assert_double_eq_tol(in_row[i], level->kept_count / 4.0, 16);
    }
    finish();
}

// The ground is level but for one column in each cell of tier 3, on which these nodes stand.
static void assert_moved(int level_height, uint16_t content, int from, int to) {
    fill(block, AIR);
    fill(BOX({0}, {LAST, level_height - 1, LAST}), STONE);
    FOR_EACH_CELL (cell, 4) {
        int x = cell.low[AXIS_X] + 1;
        int z = cell.low[AXIS_Z] + 2;
        fill(BOX({x, 0, z}, {x, from, z}), STONE);
        fill(BOX({x, from, z}, {x, LAST, z}), AIR);
        put(x, from, z, (skink_voxel){content, SKINK_SUN_LEVEL});
    }
    const chain_level *level = reduce(3);
    ck_assert_int_ge(level->kept_count, 4);
    for (int i = 0; i < level->kept_count; i++) {
        ck_assert_int_eq(level->kept[i].at[AXIS_Y], to);
    }
}

START_TEST(plants_follow_the_coarse_ground_and_lamps_rise_out_of_it) {
    begin();
    assert_moved(5, GRASS, 3, 5);
    assert_moved(5, GRASS, 7, 5);
    assert_moved(5, GRASS, 9, 9); // on a post
    assert_moved(0, GRASS, 2, 0);
    assert_moved(SIDE, GRASS, 9, SIDE);
    assert_moved(5, KELP, 2, 4);
    assert_moved(5, KELP, 6, 4);
    assert_moved(0, KELP, 1, 0);
    assert_moved(5, PORTAL, 3, 5);
    assert_moved(5, PORTAL, 7, 7);
    assert_moved(5, LAMP, 3, 3);
    finish();
}

START_TEST(a_lamp_under_water_shows_only_at_the_finest_tier_and_lava_only_at_its_surface) {
    begin();
    fill(block, WATER);
    put(3, 3, 3, (skink_voxel){LAMP});
    ck_assert_int_eq(reduce(1)->kept_count, 1);
    ck_assert_int_eq(reduce(2)->kept_count, 0);
    fill(block, AIR);
    fill(BOX({3, 3, 3}, {5, 5, 5}), LAVA);
    ck_assert_int_eq(reduce(1)->kept_count, 3 * 3 * 3 - 1);
    ck_assert_int_eq(reduce(2)->kept_count, 3 * 3 * 3 - 1);
    finish();
}

START_TEST(a_flat_colour_is_the_layers_mean_under_its_tint) {
    begin();
    put(3, 3, 3, (skink_voxel){STONE});
    mesh_with(1, (skink_lod_options){.flat_colors = true});
    skink_side side;
    ck_assert(skink_content_side(game.content, (skink_voxel){STONE}, 0, SKINK_TILES_BASE, &side));
    const float *mean = skink_content_layers(game.content, &(size_t){0})[side.layer].averages.color;
    for (int i = 0; i < 3; i++) {
        double linear = mean[i] * skink_srgb_to_linear(side.tint[i] / 255.0);
        ck_assert_int_eq(shapes()->colors[i], lround(255 * skink_linear_to_srgb(linear)));
    }
    ck_assert_uint_eq(shapes()->colors[3], side.tint[3]);
    finish();
}

START_TEST(the_boxes_of_a_ragged_crown_lose_its_shade_from_their_tint) {
    const uint8_t tint[] = {90, 200, 250, 255};
    begin();
    for (int width = 3; width <= 8; width++) {
        FOR_EACH_POINT (at, BOX({0}, {width - 1, width - 1, width - 1})) {
            put(at.x, at.y, at.z, (skink_voxel){(at.x + at.y + at.z) % 2 ? AIR : LEAVES});
        }
        mesh_at(4);
        double shade = level_of(chain, 4)->crown_shade / 255.0;
        ck_assert_double_gt(shade, 0);
        for (size_t i = 0; i < sizeof tint; i++) {
            ck_assert_int_eq(shapes()->colors[i], lround(tint[i] * (1 - shade)));
        }
    }
    finish();
}

START_TEST(a_world_aligned_face_lies_in_the_first_tile_and_does_not_turn_with_its_node) {
    begin();
    for (int i = 0; i < 8; i++) {
        float uvs[2 * 6 * 4];
        uint16_t content = i < 4 ? TILING : PAVING;
        fill(block, AIR);
        put(i, i, i, (skink_voxel){content});
        ck_assert_uint_eq(mesh_at(1), 6 * 4);
        memcpy(uvs, shapes()->uvs, sizeof uvs);
        for (size_t j = 0; j < COUNT_OF(uvs); j++) {
            ck_assert(uvs[j] >= 0 && uvs[j] <= 1);
        }
        put(i, i, i, (skink_voxel){content, 0, 5});
        mesh_at(1);
        ck_assert_mem_eq(shapes()->uvs, uvs, sizeof uvs);
    }
    finish();
}

TEST_SUITE(the_finest_tier_draws_small_shapes_as_the_near_mesh_does,
           carved_models_portals_and_fences_are_not_drawn_nor_any_shape_in_flat_colours,
           what_the_content_lacks_is_a_flat_placeholder_if_solid_and_else_not_drawn,
           a_layer_that_covers_the_floor_it_lies_on_only_colours_it,
           a_shape_has_the_light_of_its_node_and_a_rooted_plant_that_of_the_node_above,
           a_plant_rooted_in_the_ceiling_has_the_next_blocks_light_or_else_its_own_cells,
           one_plant_in_a_cells_width_is_kept_and_widened_less_what_it_overlaps,
           a_field_keeps_plants_in_every_row,
           plants_follow_the_coarse_ground_and_lamps_rise_out_of_it,
           a_lamp_under_water_shows_only_at_the_finest_tier_and_lava_only_at_its_surface,
           a_flat_colour_is_the_layers_mean_under_its_tint,
           the_boxes_of_a_ragged_crown_lose_its_shade_from_their_tint,
           a_world_aligned_face_lies_in_the_first_tile_and_does_not_turn_with_its_node)
