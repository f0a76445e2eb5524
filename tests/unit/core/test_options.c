// No options and a zeroed struct of them are alike.
#include "support/made_game.h"
#include "support/made_images.h"
#include "unit/suite.h"

#include <skink/skink.h>
#include <string.h>

static const skink_node nodes[] = {AIR_NODE, {"m:stone", TILES({"stone.png"})}};
static made_game game;
static skink_error error;

// All that takes options, made once with NULL for each and once with zeroed structs.
typedef struct products {
    skink_voxel voxels[SKINK_BLOCK_VOXELS];
    skink_media *media;
    skink_composer *composer;
    skink_material_table *table;
    skink_tracer *tracer;
    skink_sampler *sampler;
    skink_near_mesher *near_mesher;
    skink_lod_reducer *reducer;
    skink_lod_chain *chain;
    skink_lod_mesher *far_mesher;
    skink_mesh near;
    skink_mesh far;
    double depth;
    uint32_t array_count;
} products;

#define OPTIONS(type) (is_zeroed ? &(type){0} : NULL)
#define MAKE(call) ck_assert_msg((call) == SKINK_OK, "%s", error.message)

static skink_lod_block only_the_origin(void *chain, const int32_t block[3]) {
    return (skink_lod_block){block[0] || block[1] || block[2] ? NULL : chain, 2};
}

static void make_meshes(bool is_zeroed, products *made) {
    uint64_t seed = 1;
    for (size_t i = 0; i < SKINK_BLOCK_VOXELS; i++) {
        made->voxels[i].content = seeded_below(&seed, SKINK_BLOCK_SIDE) > i / 16 % 16;
    }
    const skink_light_table traits = skink_content_light_table(game.content);
    MAKE(skink_light_propagate(NULL, &traits, OPTIONS(skink_propagation_options),
                               &(skink_voxel_box){made->voxels, {16, 16, 16}}, &error));
    MAKE(skink_near_mesher_create(OPTIONS(skink_host), game.content, OPTIONS(skink_near_options),
                                  &made->near_mesher, &error));
    const skink_neighbourhood map = {.blocks[SKINK_NEIGHBOURHOOD_CENTRE] = made->voxels};
    MAKE(skink_near_mesh(made->near_mesher, &map, OPTIONS(skink_block_options), &made->near,
                         &error));
    MAKE(skink_lod_reducer_create(NULL, nodes, COUNT_OF(nodes), &made->reducer, &error));
    MAKE(skink_lod_reduce(made->reducer, made->voxels, OPTIONS(skink_lod_chain_options),
                          &made->chain, &error));
    MAKE(skink_lod_mesher_create(NULL, game.content, OPTIONS(skink_lod_options), &made->far_mesher,
                                 &error));
    MAKE(skink_lod_mesh(made->far_mesher, &(skink_lod_map){only_the_origin, made->chain},
                        &(skink_lod_region){.tier = 2}, OPTIONS(skink_mesh_space), &made->far,
                        &error));
}

static void make_the_rest(bool is_zeroed, products *made) {
    MAKE(skink_media_create(NULL, OPTIONS(skink_media_options), &made->media, &error));
    MAKE(skink_composer_create(NULL, made->media, OPTIONS(skink_composer_options), &made->composer,
                               &error));
    MAKE(skink_material_table_create(NULL, OPTIONS(skink_material_table_desc), &made->table,
                                     &error));
    MAKE(skink_tracer_create(NULL, OPTIONS(skink_tracer_options), &made->tracer, &error));
    const skink_light_table traits = skink_content_light_table(game.content);
    MAKE(skink_sampler_create(NULL, &traits, OPTIONS(skink_sampler_options), &made->sampler,
                              &error));
    skink_image bumps = bumps_image(64, 0.05);
    MAKE(skink_relief_depth(NULL, &bumps, OPTIONS(skink_relief_options), &made->depth, &error));
    skink_image_free(NULL, &bumps);
    static skink_layer layers[257];
    MAKE(skink_layers_bunch(NULL, layers, COUNT_OF(layers), OPTIONS(skink_bunch_options),
                            &made->array_count, &error));
}

START_TEST(no_options_and_zeroed_ones_give_the_same) {
    static products made[2];
    make_game((skink_content_desc){NODES(nodes)}, &game);
    for (int is_zeroed = 0; is_zeroed < 2; is_zeroed++) {
        make_meshes(is_zeroed, &made[is_zeroed]);
        make_the_rest(is_zeroed, &made[is_zeroed]);
    }
    ck_assert(made[0].near.surface_count > 0 && meshes_match(&made[0].near, &made[1].near));
    ck_assert(made[0].far.surface_count > 0 && meshes_match(&made[0].far, &made[1].far));
    ck_assert_uint_eq(skink_lod_chain_bytes(made[0].chain), skink_lod_chain_bytes(made[1].chain));
    ck_assert(made[0].depth > 0 && made[0].depth == made[1].depth);
    ck_assert(made[0].array_count == 2 && made[1].array_count == 2);
    static const skink_host zeroed;
    const skink_limits limits[] = {skink_host_limits(NULL), skink_host_limits(&zeroed)};
    ck_assert(
        !memcmp(&limits[0], &limits[1], offsetof(skink_limits, node_kinds) + sizeof(uint32_t)));
}

START_TEST(the_library_gives_the_version_of_its_headers) {
    ck_assert_str_eq(skink_version(), SKINK_VERSION);
}

START_TEST(the_default_limits_are_the_documented_ones) {
    const uint64_t mebi = 1024 * 1024;
    const skink_limits limits = skink_host_limits(NULL);
    ck_assert(limits.image_pixels == 64 * mebi && limits.image_side == 23000);
    ck_assert(limits.expression_bytes == mebi && limits.expression_depth == 64);
    ck_assert(limits.working_bytes == 1024 * mebi && limits.node_kinds == 65536);
    ck_assert(limits.media_bytes == 4096 * mebi && limits.content_bytes == 8192 * mebi);
}

TEST_SUITE(no_options_and_zeroed_ones_give_the_same, the_library_gives_the_version_of_its_headers,
           the_default_limits_are_the_documented_ones)
