// Models from the least that there can be to those that fill a block past its limit of vertices.
#include "support/stage.h"
#include "unit/suite.h"

#include <stdlib.h>

enum {
    BLOCK_VERTICES = 1 << 23,
    NODE_VERTICES = BLOCK_VERTICES / SKINK_BLOCK_VOXELS,
    MOST_IN_MODEL = 2 * NODE_VERTICES,
    LARGEST_ALLOCATION = 32 << 20, // bytes: far too few for a block at the limit
};

// The name is a count of vertices and one of triangles. All of them are at the node's centre.
static skink_status load_model(void *user, const char *name, skink_model *model,
                               skink_error *error) {
    static const skink_model_vertex vertices[MOST_IN_MODEL];
    static const uint32_t indices[3 * MOST_IN_MODEL];
    static skink_model_part part;
    (void)user;
    (void)error;
    char *triangles = NULL;
    part = (skink_model_part){vertices, indices, (uint32_t)strtoul(name, &triangles, 10)};
    part.index_count = 3 * (uint32_t)strtoul(triangles, NULL, 10);
    *model = (skink_model){&part, 1};
    return SKINK_OK;
}

static void *allocate_small(void *user, size_t bytes) {
    (void)user;
    return bytes <= LARGEST_ALLOCATION ? malloc(bytes) : NULL;
}

static void release(void *user, void *block) {
    (void)user;
    free(block);
}

static const skink_host host = {.allocator = {allocate_small, release}};

#define MODEL(name, ...)                                                                           \
    { "m:" name, TILES({"a.png"}), DRAWN_AS(MESH), .mesh = __VA_ARGS__ }

enum {
    POINT = 1,
    SHARING,    // counts as its share of the limit, by its triangles
    FAIR,       // the same by its vertices, in another material
    GREEDY,     // one more
    EXORBITANT, // twice as many
};

static void set_model_stage(void) {
    const skink_node nodes[] = {AIR_NODE,
                                MODEL("point", "1 2"),
                                MODEL("sharing", "1 4096"),
                                MODEL("fair", "2048 1", .light_source = 1),
                                MODEL("greedy", "2049 1", .light_source = 1),
                                MODEL("exorbitant", "4096 1")};
    skink_content_desc desc = {NODES(nodes)};
    furnish_game(NULL, &desc, &stage.game);
    desc.callbacks.load_model = load_model;
    ck_assert(!skink_content_create(NULL, &desc, &stage.game.content, NULL));
    ck_assert(!skink_content_build(stage.game.content, 0, NULL));
    ck_assert(!skink_near_mesher_create(&host, stage.game.content,
                                        &(skink_near_options){.unlit = true}, &stage.mesher, NULL));
    empty_stage();
}

static skink_status mesh_full_block(uint16_t first, uint16_t others, skink_error *error) {
    for (int i = 0; i < SKINK_BLOCK_VOXELS; i++) {
        stage.voxels[SKINK_NEIGHBOURHOOD_CENTRE][i].content = i == 0 ? first : others;
    }
    return skink_near_mesh(stage.mesher, &stage.map, NULL, &stage.mesh, error);
}

START_TEST(a_model_of_one_vertex_is_lit_and_keeps_all_its_triangles) {
    set_model_stage();
    show_alone(POINT, 0);
    const skink_surface *point = &stage.mesh.surfaces->surface;
    const skink_vertex_light neutral = skink_light_neutral();
    ck_assert(point->vertex_count == 1 && point->index_count == 2 * 3);
    ck_assert_mem_eq(point->custom0, neutral.custom0, sizeof neutral.custom0);
}

// A block within the limit goes on to ask for its memory, which this host refuses.
START_TEST(the_limit_is_on_all_materials_together_with_two_triangles_counting_as_a_vertex) {
    set_model_stage();
    skink_error error;
    ck_assert_int_eq(mesh_full_block(GREEDY, SHARING, &error), SKINK_ERROR_LIMIT);
    ck_assert_str_eq(error.message, "a mapblock is past the limit of 8388608 vertices");
    ck_assert_int_eq(mesh_full_block(FAIR, SHARING, NULL), SKINK_ERROR_MEMORY);
    ck_assert_int_eq(mesh_full_block(FAIR, FAIR, NULL), SKINK_ERROR_MEMORY);
}

START_TEST(a_block_past_the_limit_is_refused_before_its_light_takes_memory) {
    set_model_stage();
    ck_assert_int_eq(mesh_full_block(EXORBITANT, EXORBITANT, NULL), SKINK_ERROR_LIMIT);
    ck_assert_uint_eq(stage.mesh.surface_count, 0);
}

TEST_SUITE(a_model_of_one_vertex_is_lit_and_keeps_all_its_triangles,
           the_limit_is_on_all_materials_together_with_two_triangles_counting_as_a_vertex,
           a_block_past_the_limit_is_refused_before_its_light_takes_memory)
