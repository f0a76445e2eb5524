#include "server.h"

#include "host.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>

namespace {

constexpr int32_t SIDE = SKINK_BLOCK_SIDE;
constexpr Position NODES = {World::BLOCKS[0] * SIDE, World::BLOCKS[1] * SIDE,
                            World::BLOCKS[2] * SIDE};
constexpr int32_t MEADOW_LEVEL = 23;
constexpr int32_t MEADOW_END = 52; // along z
constexpr int32_t LAKE_LEVEL = 21;

enum Content : uint16_t {
    AIR,
    TURF,
    SAND,
    WATER,
    TRUNK,
    LEAVES,
    FLOWER,
};

const skink_tile turf[] = {{.name = "gallery_turf.png^[multiply:#7cbd4b"},
                           {.name = "default_dirt.png"}};
const skink_tile sand = {.name = "default_sand.png"};
const skink_tile water = {
    .name = "gallery_water.png",
    .animation = {.type = SKINK_ANIMATION_SHEET_2D, .frames_w = 2, .frames_h = 2}};
const skink_tile bark = {.name = "gallery_bark.png"};
const skink_tile leaves = {.name = "default_leaves.png"};
const skink_tile flower = {.name = "gallery_flower.png", .double_sided = true};
const skink_tile lamp = {.name = "mcl_nether_glowstone.png"};
const skink_tile red = {.name = "[png:iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADE"
                                "lEQVR42mP4z8AAAAMBAQD3A0FDAAAAAElFTkSuQmCC"};
// A picture whose name would pass for a companion's, as "letter_n.png" would.
const skink_tile lilac = {.name = "default_stone_n.png^[noalpha^[multiply:#ff00ff"};

const skink_node nodes[] = {
    {.name = "air",
     .drawtype = SKINK_DRAW_AIRLIKE,
     .paramtype = SKINK_PARAM_LIGHT,
     .sunlight_propagates = true},
    {.name = "game:turf", .tiles = {{turf, 2}}},
    {.name = "game:sand", .tiles = {{&sand, 1}}},
    {.name = "game:water",
     .drawtype = SKINK_DRAW_LIQUID,
     .paramtype = SKINK_PARAM_LIGHT,
     .alpha_mode = SKINK_ALPHA_BLEND,
     .tiles = {{&water, 1}},
     .liquid_type = SKINK_LIQUID_SOURCE,
     .liquid_source = "game:water"},
    {.name = "game:trunk", .tiles = {{&bark, 1}}},
    {.name = "game:leaves",
     .drawtype = SKINK_DRAW_ALLFACES,
     .paramtype = SKINK_PARAM_LIGHT,
     .tiles = {{&leaves, 1}}},
    {.name = "game:flower",
     .drawtype = SKINK_DRAW_PLANTLIKE,
     .paramtype = SKINK_PARAM_LIGHT,
     .tiles = {{&flower, 1}},
     .sunlight_propagates = true},
    {.name = "game:lamp", .tiles = {{&lamp, 1}}, .light_source = 10},
    {.name = "game:red", .tiles = {{&red, 1}}},
    {.name = "game:lilac", .tiles = {{&lilac, 1}}},
};

int32_t ground_level(int32_t x, int32_t z) {
    double inland = std::clamp((z - MEADOW_END) / 40.0, 0.0, 1.0);
    double waves = skink_sin_turns(x / 90.0) + skink_cos_turns(z / 130.0) + z / 150.0;
    return MEADOW_LEVEL + static_cast<int32_t>(inland * waves * 5);
}

size_t index_of(Position node) {
    return static_cast<size_t>((node[2] * NODES[1] + node[1]) * NODES[0] + node[0]);
}

} // namespace

std::span<const skink_node> node_definitions() {
    return nodes;
}

std::vector<File> media_files(const std::string &folder, unsigned seed) {
    std::vector<File> files;
    for (const auto &entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() == ".png") {
            std::ifstream stream(entry.path(), std::ios::binary);
            files.push_back({entry.path().filename(), {std::istreambuf_iterator(stream), {}}});
        }
    }
    std::shuffle(files.begin(), files.end(), std::mt19937(seed));
    return files;
}

World::World() : voxels(NODES[0] * NODES[1] * NODES[2]) {
    for (int32_t z = 0; z < NODES[2]; z++) {
        for (int32_t x = 0; x < NODES[0]; x++) {
            grow_column(x, z);
        }
    }
    for (int32_t z = 36; z < NODES[2] - 4; z += 23) {
        for (int32_t x = 4 + z % 11; x < NODES[0] - 4; x += 29) {
            plant_tree(x, z);
        }
    }
}

void World::grow_column(int32_t x, int32_t z) {
    int32_t ground = ground_level(x, z);
    for (int32_t y = 0; y <= std::max(ground, LAKE_LEVEL); y++) {
        at({x, y, z}).content = y > ground ? WATER : ground <= LAKE_LEVEL ? SAND : TURF;
    }
    if (ground > LAKE_LEVEL && (x * 7 + z * z) % 97 == 0) {
        at({x, ground + 1, z}).content = FLOWER;
    }
}

void World::plant_tree(int32_t x, int32_t z) {
    int32_t ground = ground_level(x, z);
    if (ground <= LAKE_LEVEL) {
        return;
    }
    for (int32_t i = 0; i < 5 * 5 * 3; i++) {
        at({x - 2 + i % 5, ground + 4 + i / 25, z - 2 + i / 5 % 5}).content = LEAVES;
    }
    for (int32_t y = ground + 1; y < ground + 6; y++) {
        at({x, y, z}).content = TRUNK;
    }
}

skink_voxel &World::at(Position node) {
    return voxels.at(index_of(node));
}

void World::set_node(Position node, const std::string &name) {
    const skink_node *found = std::ranges::find(nodes, name, &skink_node::name);
    if (found == std::end(nodes)) {
        throw std::runtime_error("no node is named " + name);
    }
    at(node) = {static_cast<uint16_t>(found - nodes), 0, 0};
}

void World::spread_light() {
    std::vector<skink_light_traits> traits;
    for (const skink_node &node : nodes) {
        traits.push_back(skink_node_light_traits(&node, false));
    }
    const skink_light_table table = {traits.data(), traits.size()};
    const skink_voxel_box box = {voxels.data(), {NODES[0], NODES[1], NODES[2]}};
    call(skink_light_propagate, nullptr, &table, nullptr, &box);
}

Voxels World::block(Position position) const {
    Voxels block;
    for (int32_t row = 0; row < SIDE * SIDE; row++) {
        Position first = {position[0] * SIDE, position[1] * SIDE + row % SIDE,
                          position[2] * SIDE + row / SIDE};
        std::copy_n(&voxels[index_of(first)], SIDE, &block[static_cast<size_t>(row * SIDE)]);
    }
    return block;
}
