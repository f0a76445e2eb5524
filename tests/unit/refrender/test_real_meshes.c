#include "support/real_game.h"
#include "support/stage.h"
#include "unit/suite.h"

enum {
    SPACING = 4, // keeps the copies of a node from touching
    COPIES = 4 * 4 * 4,
};

static skink_near_mesher *mesher_of(const real_game *game) {
    skink_near_mesher *mesher = NULL;
    ck_assert_int_eq(skink_near_mesher_create(NULL, game->content, NULL, &mesher, NULL), SKINK_OK);
    return mesher;
}

static bool shows_placeholder(const skink_mesh *mesh) {
    bool shows = false;
    for (size_t part = 0; part < mesh->surface_count; part++) {
        const skink_surface *surface = &mesh->surfaces[part].surface;
        for (size_t i = 0; i < surface->vertex_count; i++) {
            shows |= surface->uv2s[2 * i] == 0 && mesh->surfaces[part].material.portal_layer == 0;
        }
    }
    return shows;
}

// MineClone's bamboo fence has boxes only for its connections.
static bool is_invisible_alone(const skink_node *node) {
    const skink_node_box *shape = node->drawtype == SKINK_DRAW_NODEBOX ? node->node_box : NULL;
    return node->drawtype == SKINK_DRAW_AIRLIKE ||
           (shape && shape->type == SKINK_BOX_CONNECTED &&
            shape->fixed.count + shape->disconnected.count + shape->disconnected_sides.count == 0);
}

// Copies of one node with many values of param2, in air.
static void fill_with_copies(uint16_t content, uint16_t air, skink_voxel *voxels) {
    for (int i = 0; i < SKINK_BLOCK_VOXELS; i++) {
        voxels[i] = (skink_voxel){air};
    }
    for (int i = 0; i < COPIES; i++) {
        int at = SPACING * (i % 4 + 16 * (i / 4 % 4) + 256 * (i / 16)) + 1 + 16 + 256;
        voxels[at] = (skink_voxel){content, 0, (uint8_t)(i * 37)};
    }
}

static void assert_every_node_meshes(real_game *game) {
    static skink_voxel voxels[SKINK_BLOCK_VOXELS];
    skink_neighbourhood map = {.blocks[SKINK_NEIGHBOURHOOD_CENTRE] = voxels};
    skink_near_mesher *mesher = mesher_of(game);
    skink_mesh mesh = {0};
    for (size_t id = 0; id < game->kinds.dump.nodes.count; id++) {
        const skink_node *node = &game->kinds.dump.nodes.items[id];
        fill_with_copies((uint16_t)id, kind_of(&game->kinds, "air"), voxels);
        ck_assert_int_eq(skink_near_mesh(mesher, &map, NULL, &mesh, NULL), SKINK_OK);
        ck_assert_msg((mesh.surface_count == 0) == is_invisible_alone(node), "%s", node->name);
        ck_assert_msg(!shows_placeholder(&mesh), "%s", node->name);
        ck_assert_uint_eq(mesh.light_count, node->light_source > 0 ? COPIES : 0);
        // A model's own normals need not agree with its winding.
        if (node->drawtype != SKINK_DRAW_MESH) {
            assert_consistent(&mesh, &(skink_mesh_space){0});
        }
    }
    skink_mesh_free(NULL, &mesh);
    skink_near_mesher_free(mesher);
}

// Two meshers with different pasts, and a mesh that has held other blocks beside a new one.
static void assert_order_is_nothing(const real_game *game) {
    skink_near_mesher *meshers[] = {mesher_of(game), mesher_of(game)};
    skink_mesh reused = {0};
    const block_list *blocks = &game->region.blocks;
    for (size_t i = 0; i < blocks->count; i++) {
        skink_neighbourhood map = voxel_region_around(&game->region, blocks->items[i]);
        ck_assert_int_eq(skink_near_mesh(meshers[0], &map, NULL, &reused, NULL), SKINK_OK);
        if (i % 3 == 0) {
            skink_mesh fresh = {0};
            ck_assert_int_eq(skink_near_mesh(meshers[1], &map, NULL, &fresh, NULL), SKINK_OK);
            ck_assert(meshes_match(&reused, &fresh) && !shows_placeholder(&fresh));
            skink_mesh_free(NULL, &fresh);
        }
    }
    skink_mesh_free(NULL, &reused);
    skink_near_mesher_free(meshers[0]);
    skink_near_mesher_free(meshers[1]);
}

START_TEST(every_node_and_every_block_of_both_games_meshes) {
    for (int i = 0; i < REAL_GAMES; i++) {
        real_game game;
        read_real_game(i, &game);
        assert_every_node_meshes(&game);
        assert_order_is_nothing(&game);
        real_game_free(&game);
    }
}

TEST_SUITE_IF(has_real_games(), every_node_and_every_block_of_both_games_meshes)
