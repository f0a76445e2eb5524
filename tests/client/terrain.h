// The map as the client knows it, and its meshes, which worker threads keep up to date.
#pragma once

#include "host.h"
#include "server.h"

#include <map>
#include <set>

struct Mesh : skink_mesh {
    Mesh() : skink_mesh() {
    }
    Mesh(const Mesh &) = delete;
    ~Mesh() {
        skink_mesh_free(&host, this);
    }
};

// What one mesh shows: a near block at tier 0, or a region of far blocks at any other.
struct Piece {
    uint32_t tier;
    Position position;
    auto operator<=>(const Piece &) const = default;
};

class Terrain {
  public:
    Terrain(const skink_content *content, const skink_lod_view &view, const skink_mesh_space &space,
            size_t threads);

    // Takes a block that is new or sent again, and notes what its changes outdate.
    void receive(Position position, const Voxels &voxels);

    // Meshes what is outdated, and says what that was.
    std::set<Piece> update();

    const std::map<Piece, Mesh> &meshes() const {
        return pieces;
    }

  private:
    struct Block {
        Voxels voxels;
        uint32_t tier = SKINK_NEAR_TIER;
        Owned<skink_lod_chain> chain = {nullptr, nullptr};
    };

    // What one thread works with. All of them share the content and the blocks.
    struct Worker {
        Owned<skink_lod_reducer> reducer;
        Owned<skink_near_mesher> near;
        Owned<skink_lod_mesher> far;
    };

    void share_out(size_t job_count, auto job);
    void mesh_near(Worker &worker, Position position, Mesh &mesh) const;
    void mesh_far(Worker &worker, Piece piece, Mesh &mesh);

    skink_lod_view view;
    skink_mesh_space space;
    std::vector<Worker> workers;
    std::map<Position, Block> blocks;
    std::map<Piece, Mesh> pieces;
    std::set<Position> unreduced;
    std::set<Piece> outdated;
};
