#include "support/far_world.h"

#include <check.h>

const grid_box far_nodes = {{-32, -16, -32}, {31, 15, 31}};
far_world distant;

#define LIT .paramtype = SKINK_PARAM_LIGHT

static const skink_box thin_layer = {{-0.5F, -0.5F, -0.5F}, {0.5F, -0.25F, 0.5F}};
static const skink_node_box snow_box = {.type = SKINK_BOX_FIXED, .fixed = {&thin_layer, 1}};

static const skink_node kinds[FAR_KINDS] = {
    AIR_NODE,
    {"t:stone", TILES({"stone.png"})},
    {"t:turf", TILES({"turf.png"}, {"bank.png"}), .color = {true, {90, 200, 60, 255}}},
    {"t:leaves", TILES({"holes.png"}), DRAWN_AS(ALLFACES), LIT},
    {"t:water", TILES({"water.png"}), DRAWN_AS(LIQUID), LIT, .liquid_type = SKINK_LIQUID_SOURCE},
    {"t:lamp", TILES({"lamp.png"}), LIT, .light_source = 14},
    {"t:snow", TILES({"snow.png"}), DRAWN_AS(NODEBOX), LIT, .node_box = &snow_box},
    {"t:log", SIX_TILES, PARAM2(FACEDIR)},
    {"t:tiles", TILES({"tiles.png", .align_style = SKINK_ALIGN_WORLD, .scale = 4}),
     OVERLAYS({"holes.png"})},
    {"ignore", DRAWN_AS(AIRLIKE)},
    {"t:grass", TILES({"holes.png"}), DRAWN_AS(PLANTLIKE), LIT},
    {"t:kelp", TILES({"stone.png"}), DRAWN_AS(PLANTLIKE_ROOTED), SPECIAL_TILES({"holes.png"})},
    {"t:glass", TILES({"holes.png"}), DRAWN_AS(GLASSLIKE), LIT},
};

static far_block *block_at(grid_point block) {
    return box_holds(blocks_of_nodes(far_nodes), block)
               ? &distant.blocks[block.x + 2 + 4 * (block.y + 1 + 2 * (block.z + 2))]
               : NULL;
}

static skink_lod_block find_block(void *user, const int32_t at[3]) {
    (void)user;
    const far_block *block = block_at((grid_point){at[0], at[1], at[2]});
    return block ? (skink_lod_block){block->chain, block->tier, block->freshness}
                 : (skink_lod_block){0};
}

far_block *far_block_of(grid_point node) {
    return block_at(block_of_node(node));
}

skink_voxel *far_voxel(grid_point node) {
    return &far_block_of(node)->voxels[voxel_index(node)];
}

void fill_far(grid_box box, uint16_t content) {
    FOR_EACH_POINT (node, box) {
        *far_voxel(node) = (skink_voxel){content, SKINK_SUN_LEVEL};
    }
}

void begin_far_world(void) {
    distant.nodes = kinds;
    distant.rules = SKINK_LOD_RULES_DEFAULT;
    distant.map = (skink_lod_map){find_block};
    static const skink_block_mapping named[] = {{"stone.png", "stone"}, {"bank.png", "dirt"}};
    make_game((skink_content_desc){NODES(kinds), .one_layer_list = true, .mappings = named,
                                   .mapping_count = 2},
              &distant.game);
    grid_box blocks = blocks_of_nodes(far_nodes);
    FOR_EACH_POINT (block, blocks) {
        *block_at(block) = (far_block){block};
    }
    fill_far(far_nodes, FAR_AIR);
}

void end_far_world(void) {
    for (size_t i = 0; i < FAR_BLOCKS; i++) {
        skink_lod_chain_free(NULL, distant.blocks[i].chain);
    }
    free_game(&distant.game);
}

static int32_t draw_below(uint32_t *state, int32_t limit) {
    *state = *state * 1664525U + 1013904223U;
    return (int32_t)((*state >> 8) % (uint32_t)limit);
}

void grow_far_hills(uint32_t seed, bool is_soft) {
    grid_box inside = box_grown(far_nodes, -1);
    fill_far(far_nodes, FAR_AIR);
    double phase = draw_below(&seed, 100);
    FOR_EACH_POINT (node, inside) {
        double height = 7 * sin(node.x * 0.11 + phase) * cos(node.z * 0.08 - phase);
        uint16_t above = is_soft && node.y <= -2 ? FAR_WATER : FAR_AIR;
        far_voxel(node)->content = node.y < height - 1 ? FAR_STONE
                                   : node.y < height   ? FAR_TURF
                                                       : above;
    }
    for (int i = 0; i < 60; i++) {
        grid_point low = {draw_below(&seed, 64) - 32, draw_below(&seed, 32) - 16,
                          draw_below(&seed, 64) - 32};
        grid_point high = {low.x + draw_below(&seed, 7), low.y + draw_below(&seed, 7),
                           low.z + draw_below(&seed, 7)};
        const uint16_t contents[] = {FAR_AIR, FAR_STONE, is_soft ? FAR_LEAVES : FAR_TURF};
        fill_far(box_overlap((grid_box){low, high}, inside), contents[i % 3]);
    }
    FOR_EACH_POINT (node, inside) {
        far_voxel(node)->param1 = (uint8_t)(node.y < -4 ? 0x53 : SKINK_SUN_LEVEL);
    }
}

void set_far_tiers(uint8_t tier) {
    skink_lod_reducer *reducer = NULL;
    ck_assert_int_eq(skink_lod_reducer_create(NULL, kinds, FAR_KINDS, &reducer, NULL), SKINK_OK);
    const skink_lod_chain_options options = {.rules = distant.rules};
    for (far_block *block = distant.blocks; block < distant.blocks + FAR_BLOCKS; block++) {
        skink_lod_chain_free(NULL, block->chain);
        ck_assert_int_eq(skink_lod_reduce(reducer, block->voxels, &options, &block->chain, NULL),
                         SKINK_OK);
        block->tier = tier;
    }
    skink_lod_reducer_free(reducer);
}

void scatter_far_tiers(uint32_t seed) {
    set_far_tiers(0);
    for (size_t i = 0; i < FAR_BLOCKS; i++) {
        distant.blocks[i].tier = (uint8_t)draw_below(&seed, SKINK_COARSEST_TIER + 1);
    }
}

static void mesh_near_blocks(const skink_mesh_space *space, skink_mesh *mesh) {
    skink_near_mesher *mesher = NULL;
    ck_assert_int_eq(skink_near_mesher_create(NULL, distant.game.content, NULL, &mesher, NULL),
                     SKINK_OK);
    skink_mesh_clear(mesh);
    skink_mesh part = {0};
    for (const far_block *block = distant.blocks; block < distant.blocks + FAR_BLOCKS; block++) {
        grid_point at = block->position;
        skink_neighbourhood around = {.position = {at.x, at.y, at.z}};
        grid_box neighbours = box_grown((grid_box){at, at}, 1);
        size_t index = 0;
        FOR_EACH_POINT (next, neighbours) {
            around.blocks[index++] = block_at(next) ? block_at(next)->voxels : NULL;
        }
        if (block->tier == SKINK_NEAR_TIER) {
            skink_block_options options = {*space};
            ck_assert_int_eq(skink_near_mesh(mesher, &around, &options, &part, NULL), SKINK_OK);
            ck_assert_int_eq(skink_mesh_add(NULL, &part, mesh, NULL), SKINK_OK);
        }
    }
    skink_mesh_free(NULL, &part);
    skink_near_mesher_free(mesher);
}

void mesh_far_job(skink_lod_mesher *mesher, size_t job, skink_mesh *mesh) {
    const skink_mesh_space space = {.left_handed = true};
    if (job == 0) {
        mesh_near_blocks(&space, mesh);
        return;
    }
    int corner = (int)(job - 1) % 8;
    skink_lod_region region = {{-(corner & 1), -(corner >> 1 & 1), -(corner >> 2)},
                               (uint32_t)(job - 1) / 8 + 1};
    skink_error error;
    ck_assert_msg(skink_lod_mesh(mesher, &distant.map, &region, &space, mesh, &error) == SKINK_OK,
                  "%s", error.message);
}

void mesh_far_world(const skink_lod_options *options, skink_mesh meshes[FAR_JOBS]) {
    skink_lod_mesher *mesher = NULL;
    ck_assert_int_eq(skink_lod_mesher_create(NULL, distant.game.content, options, &mesher, NULL),
                     SKINK_OK);
    for (size_t job = 0; job < FAR_JOBS; job++) {
        mesh_far_job(mesher, job, &meshes[job]);
    }
    skink_lod_mesher_free(mesher);
}

void free_far_meshes(skink_mesh meshes[FAR_JOBS]) {
    for (size_t job = 0; job < FAR_JOBS; job++) {
        skink_mesh_free(NULL, &meshes[job]);
    }
}

far_triangles list_far_triangles(const skink_mesh meshes[FAR_JOBS]) {
    far_triangles list = {0};
    for (const skink_mesh *mesh = meshes; mesh < meshes + FAR_JOBS; mesh++) {
        for (size_t i = 0; i < mesh->surface_count; i++) {
            const skink_material_surface *drawn = &mesh->surfaces[i];
            for (uint32_t first = 0; first < drawn->surface.index_count; first += 3) {
                LIST_APPEND(&list, (far_triangle){&drawn->material, &drawn->surface,
                                                  &drawn->surface.indices[first]});
            }
        }
    }
    return list;
}
