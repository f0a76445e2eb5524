// What a real client hears from its server: node definitions, media files and lit mapblocks.
#pragma once

#include <skink/skink.h>

#include <array>
#include <span>
#include <string>
#include <vector>

using Position = std::array<int32_t, 3>;
using Voxels = std::array<skink_voxel, SKINK_BLOCK_VOXELS>;

struct File {
    std::string name;
    std::vector<uint8_t> bytes;
};

std::span<const skink_node> node_definitions();

// The folder's images, in an order that the seed picks.
std::vector<File> media_files(const std::string &folder, unsigned seed);

// A meadow, with a lake, trees and hills beyond it.
class World {
  public:
    static constexpr Position BLOCKS = {14, 3, 14};

    World();
    void set_node(Position node, const std::string &name);
    void spread_light();
    Voxels block(Position position) const;

  private:
    void grow_column(int32_t x, int32_t z);
    void plant_tree(int32_t x, int32_t z);
    skink_voxel &at(Position node);

    std::vector<skink_voxel> voxels;
};
