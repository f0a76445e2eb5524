// A small client, which docs/embedding.md walks through.
//
//   client MEDIA_FOLDER MEDIA_SEED SLICE_MICROSECONDS THREADS
//
// It joins a made-up server, then obeys its standard input, and answers in lines of JSON:
//   set X Y Z NODE   the server changes a node
//   mesh             its blocks arrive, and what they outdate is meshed
//   draw FILE        a frame is written
#include "drawing.h"
#include "materials.h"

#include <cinttypes>
#include <cstdio>
#include <iostream>

namespace {

constexpr Position EYE = {112, 34, 4};

// FNV-1a, so that runs can be compared.
struct Hash {
    uint64_t value = 0xCBF29CE484222325;

    template <class Item> void add(const Item *items, size_t count) {
        const auto *bytes = reinterpret_cast<const uint8_t *>(items);
        for (size_t i = 0; i < count * sizeof(Item); i++) {
            value = (value ^ bytes[i]) * 0x100000001B3;
        }
    }
};

uint64_t hash_of(const skink_content *content) {
    Hash hash;
    size_t count = 0;
    const skink_layer *layers = skink_content_layers(content, &count);
    for (const skink_layer &layer : std::span(layers, count)) {
        for (const auto &mips : layer.mips) {
            for (const skink_image &image : std::span(mips, layer.level_count)) {
                hash.add(image.rgba, size_t{image.width} * image.height * SKINK_PIXEL_BYTES);
            }
        }
    }
    return hash.value;
}

uint64_t hash_of(const Terrain &terrain) {
    Hash hash;
    for (const auto &[piece, mesh] : terrain.meshes()) {
        for (const auto &[material, surface] : std::span(mesh.surfaces, mesh.surface_count)) {
            const size_t count = surface.vertex_count;
            hash.add(surface.positions, 3 * count);
            hash.add(surface.normals, 3 * count);
            hash.add(surface.tangents, 4 * count);
            hash.add(surface.uvs, 2 * count);
            hash.add(surface.uv2s, 2 * count);
            hash.add(surface.colors, 4 * count);
            hash.add(surface.custom0, 4 * count);
            hash.add(surface.custom2, 4 * count);
            hash.add(surface.indices, surface.index_count);
        }
    }
    return hash.value;
}

void mesh(World &world, Terrain &terrain) {
    world.spread_light();
    const auto [across, high, deep] = World::BLOCKS;
    for (int32_t i = 0; i < across * high * deep; i++) {
        const Position position = {i % across, i / across % high, i / across / high};
        terrain.receive(position, world.block(position));
    }
    const char *comma = "";
    std::printf(R"({"meshed": [)");
    for (const auto &[tier, at] : terrain.update()) {
        std::printf("%s[%u, %d, %d, %d]", comma, tier, at[0], at[1], at[2]);
        comma = ", ";
    }
    std::printf("], \"hash\": %" PRIu64 "}\n", hash_of(terrain));
}

void play(const skink_content *content, size_t threads) {
    const skink_lod_view view = {
        .eye = {EYE[0], EYE[1], EYE[2]}, .focal_pixels = FOCAL_PIXELS, .lod_distance = 3};
    const skink_mesh_space space = {.origin = {EYE[0], EYE[1], EYE[2]}, .counter_clockwise = true};
    World world;
    Terrain terrain(content, view, space, threads);
    Position node;
    for (std::string command, name; std::cin >> command;) {
        if (command == "set" && std::cin >> node[0] >> node[1] >> node[2] >> name) {
            world.set_node(node, name);
        } else if (command == "mesh") {
            mesh(world, terrain);
        } else if (command == "draw" && std::cin >> name) {
            draw(content, terrain, name);
        } else {
            throw std::runtime_error("cannot understand '" + command + "'");
        }
    }
}

void join(char **arguments) {
    Materials materials;
    for (File &file : media_files(arguments[1], std::stoul(arguments[2]))) {
        materials.receive(std::move(file));
    }
    size_t slices = 1;
    while (!materials.warm(std::chrono::microseconds(std::stol(arguments[3])))) {
        slices++; // here a client draws its loading screen
    }
    std::printf("{\"slices\": %zu, \"hash\": %" PRIu64 "}\n", slices, hash_of(materials.content()));
    play(materials.content(), std::stoul(arguments[4]));
}

} // namespace

int main(int count, char **arguments) try {
    if (count != 5) {
        throw std::runtime_error(
            "usage: client MEDIA_FOLDER MEDIA_SEED SLICE_MICROSECONDS THREADS");
    }
    join(arguments);
    std::printf("{\"allocated\": %zu, \"released\": %zu}\n", blocks_allocated.load(),
                blocks_released.load());
} catch (const std::exception &failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return EXIT_FAILURE;
}
