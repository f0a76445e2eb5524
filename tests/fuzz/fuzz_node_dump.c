// A node dump. A server's definitions are untrusted too, so what is read is then built and meshed.
#include "fuzz/support.h"
#include "luanti/node_dump.h"

#include <math.h>
#include <skink/lod.h>

enum {
    WORKING_BYTES = 1 << 16,
    PLACED_NODES = 24,
    PARAM2_STRIDE = 37,
};

static skink_status load_triangle(void *user, const char *name, skink_model *model,
                                  skink_error *error) {
    static const skink_model_vertex vertices[] = {{{0, 1, 0}}, {{1, 0, 0}}, {{0, 0, 1}}};
    static const uint32_t indices[] = {0, 1, 2};
    static const skink_model_part part = {vertices, indices, 3, 3};
    (void)user, (void)error;
    *model = (skink_model){&part, 1};
    return *name == 'm' ? SKINK_OK : SKINK_ERROR_MISSING;
}

static void check_mesh(const skink_mesh *mesh) {
    for (size_t i = 0; i < mesh->surface_count; i++) {
        const skink_surface *surface = &mesh->surfaces[i].surface;
        for (size_t at = 0; at < surface->index_count; at++) {
            REQUIRE(surface->indices[at] < surface->vertex_count);
        }
        for (size_t at = 0; at < 3 * (size_t)surface->vertex_count; at++) {
            REQUIRE(isfinite(surface->positions[at]) && isfinite(surface->normals[at]));
        }
    }
}

static skink_lod_block find_block(void *chain, const int32_t block[3]) {
    return (skink_lod_block){block[0] || block[1] || block[2] ? NULL : chain, 1};
}

static void mesh_far(const skink_content_desc *game, const skink_content *content,
                     const skink_voxel *voxels, skink_mesh *mesh) {
    skink_lod_reducer *reducer = NULL;
    skink_lod_chain *chain = NULL;
    skink_lod_mesher *mesher = NULL;
    REQUIRE(skink_lod_reducer_create(NULL, game->nodes, game->node_count, &reducer, NULL) ==
            SKINK_OK);
    REQUIRE(skink_lod_reduce(reducer, voxels, NULL, &chain, NULL) == SKINK_OK);
    REQUIRE(skink_lod_mesher_create(NULL, content, NULL, &mesher, NULL) == SKINK_OK);
    REQUIRE(skink_lod_mesh(mesher, &(skink_lod_map){find_block, chain},
                           &(skink_lod_region){.tier = 1}, NULL, mesh, NULL) == SKINK_OK);
    skink_lod_mesher_free(mesher);
    skink_lod_chain_free(NULL, chain);
    skink_lod_reducer_free(reducer);
}

// A small heap of every kind and of the unknown one, in a block of air.
static void mesh_a_block(const skink_content_desc *game, const skink_content *content,
                         uint8_t param2) {
    static skink_voxel voxels[SKINK_BLOCK_VOXELS];
    for (size_t i = 0; i < PLACED_NODES; i++) {
        size_t at = (i / 8 * SKINK_BLOCK_SIDE + i / 4 % 2) * SKINK_BLOCK_SIDE + i % 4;
        voxels[at] = (skink_voxel){(uint16_t)(i % (game->node_count + 1)), (uint8_t)i,
                                   (uint8_t)(param2 + i * PARAM2_STRIDE)};
    }
    skink_neighbourhood map = {.blocks[SKINK_NEIGHBOURHOOD_CENTRE] = voxels};
    skink_near_mesher *mesher = NULL;
    skink_mesh mesh = {0};
    REQUIRE(skink_near_mesher_create(NULL, content, NULL, &mesher, NULL) == SKINK_OK);
    REQUIRE(skink_near_mesh(mesher, &map, NULL, &mesh, NULL) == SKINK_OK);
    check_mesh(&mesh);
    mesh_far(game, content, voxels, &mesh);
    check_mesh(&mesh);
    skink_mesh_free(NULL, &mesh);
    skink_near_mesher_free(mesher);
}

static void build_game(const node_dump *dump, uint8_t param2) {
    static skink_media *media;
    media = media ? media : make_media();
    skink_node *nodes = allocate(1 + dump->nodes.count, sizeof *nodes);
    nodes[0] = (skink_node){"air", .drawtype = SKINK_DRAW_AIRLIKE};
    for (size_t i = 0; i < dump->nodes.count; i++) {
        nodes[1 + i] = dump->nodes.items[i];
    }
    skink_content_desc desc = {nodes, 1 + dump->nodes.count, .media = media,
                               .callbacks.load_model = load_triangle};
    skink_content *content = NULL;
    skink_host host = {.limits.working_bytes = WORKING_BYTES};
    REQUIRE(skink_content_create(&host, &desc, &content, NULL) == SKINK_OK);
    REQUIRE(skink_content_build(content, 0, NULL) == SKINK_OK);
    mesh_a_block(&desc, content, param2);
    skink_content_free(content);
    free(nodes);
}

bool try_input(const uint8_t *bytes, size_t size) {
    const char *path = serve_as_file("nodes.json", bytes, size);
    node_dump dump;
    refused_nodes left_out = {0};
    failure why = {0};
    bool ok = node_dump_salvage_file(path, &dump, &left_out, &why) || refused(&why, path);
    for (size_t i = 0; i < dump.nodes.count; i++) {
        REQUIRE(node_dump_find(&dump, dump.nodes.items[i].name) == &dump.nodes.items[i]);
    }
    for (size_t i = 0; i < dump.aliases.count; i++) {
        node_dump_find(&dump, dump.aliases.items[i].name);
    }
    if (ok) {
        build_game(&dump, (uint8_t)size);
    }
    free(left_out.items);
    node_dump_free(&dump);
    return ok && left_out.count == 0;
}
