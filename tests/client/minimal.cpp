// A client in one page: from node definitions and media to a lit, meshed block, through the public
// headers alone. It exits with 0 if the mesh is what the scene should give.
#include <skink/skink.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

static skink_error error;

static void check(skink_status status) {
    if (status != SKINK_OK) {
        std::fprintf(stderr, "%s\n", error.message);
        std::exit(EXIT_FAILURE);
    }
}

// A real client decodes the file that the server sent. This one has a single grey image.
static skink_status load(void *, const skink_host *host, const skink_media_key *key,
                         skink_media_file *file, skink_error *why) {
    if (key->kind != SKINK_IMAGE_ALBEDO || key->source != SKINK_MEDIA_GAME) {
        return SKINK_ERROR_MISSING;
    }
    skink_status status = skink_image_create(host, 16, 16, &file->image, why);
    for (size_t i = 0; status == SKINK_OK && i < 16 * 16 * SKINK_PIXEL_BYTES; i++) {
        file->image.rgba[i] = i % SKINK_PIXEL_BYTES == 3 ? 255 : 128;
    }
    return status;
}

int main() {
    enum : uint16_t {
        AIR,
        STONE,
        LAMP
    };
    const skink_tile stone = {.name = "stone.png"};
    const skink_tile lamp = {.name = "stone.png^[colorize:yellow"};
    const skink_node nodes[] = {
        {.name = "air", .drawtype = SKINK_DRAW_AIRLIKE, .paramtype = SKINK_PARAM_LIGHT},
        {.name = "game:stone", .tiles = {{&stone, 1}}},
        {.name = "game:lamp", .tiles = {{&lamp, 1}}, .light_source = 14},
    };

    skink_media *media = nullptr;
    const skink_media_options sources = {.load = load};
    check(skink_media_create(nullptr, &sources, &media, &error));
    skink_content *content = nullptr;
    const skink_content_desc game = {.nodes = nodes, .node_count = 3, .media = media};
    check(skink_content_create(nullptr, &game, &content, &error));
    while (skink_content_progress(content) < 1) {
        check(skink_content_build(content, 1, &error)); // a few steps a frame
    }
    skink_media_free(media);

    // A floor under the sun, with a lamp on it.
    std::vector<skink_voxel> block(SKINK_BLOCK_VOXELS, {AIR, SKINK_SUN_LEVEL, 0});
    for (int z = 0; z < SKINK_BLOCK_SIDE; z++) {
        std::fill_n(&block[z * 256], SKINK_BLOCK_SIDE, skink_voxel{STONE, 0, 0});
    }
    block[8 * 256 + 1 * 16 + 8].content = LAMP;
    skink_neighbourhood map = {};
    map.blocks[SKINK_NEIGHBOURHOOD_CENTRE] = block.data();

    skink_near_mesher *mesher = nullptr;
    skink_mesh mesh = {};
    check(skink_near_mesher_create(nullptr, content, nullptr, &mesher, &error));
    check(skink_near_mesh(mesher, &map, nullptr, &mesh, &error));
    const bool is_right = mesh.surface_count == 2 && mesh.light_count == 1 &&
                          mesh.surfaces[0].surface.vertex_count == 255 * 4 &&
                          mesh.surfaces[0].surface.custom0[SKINK_LIGHT_SKY] == 255 &&
                          mesh.surfaces[1].material.route == SKINK_ROUTE_EMISSIVE &&
                          mesh.surfaces[1].surface.vertex_count == 5 * 4;

    skink_mesh_free(nullptr, &mesh);
    skink_near_mesher_free(mesher);
    skink_content_free(content);
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
