#include "terrain.h"

#include <cstring>
#include <future>
#include <utility>

namespace {

constexpr int32_t SIDE = SKINK_BLOCK_SIDE;

Piece piece_of(Position block, uint32_t tier) {
    const skink_lod_region region = skink_lod_region_of(block.data(), tier);
    return {tier, std::to_array(region.position)};
}

// The nodes of a block that differ. With nothing to compare them with, that is all of them.
skink_node_range changes(Position block, const Voxels *before, const Voxels &after) {
    const Position first = {block[0] * SIDE, block[1] * SIDE, block[2] * SIDE};
    if (!before) {
        return {{first[0], first[1], first[2]}, {SIDE, SIDE, SIDE}};
    }
    skink_node_range changed = {};
    for (int32_t i = 0; i < SKINK_BLOCK_VOXELS; i++) {
        if (std::memcmp(before->data() + i, after.data() + i, sizeof(skink_voxel)) != 0) {
            const skink_node_range node = {
                {first[0] + i % SIDE, first[1] + i / SIDE % SIDE, first[2] + i / SIDE / SIDE},
                {1, 1, 1}};
            changed = skink_node_ranges_join(&changed, &node);
        }
    }
    return changed;
}

void free_chain(skink_lod_chain *chain) {
    skink_lod_chain_free(&host, chain);
}

} // namespace

Terrain::Terrain(const skink_content *content, const skink_lod_view &from,
                 const skink_mesh_space &in, size_t threads)
    : view(from), space(in) {
    const auto nodes = node_definitions();
    while (workers.size() < threads) {
        workers.push_back({
            make(skink_lod_reducer_free, skink_lod_reducer_create, &host, nodes.data(),
                 nodes.size()),
            make(skink_near_mesher_free, skink_near_mesher_create, &host, content, nullptr),
            make(skink_lod_mesher_free, skink_lod_mesher_create, &host, content, nullptr),
        });
    }
}

void Terrain::receive(Position position, const Voxels &voxels) {
    const bool is_new = !blocks.contains(position);
    Block &block = blocks[position];
    if (!is_new && std::memcmp(block.voxels.data(), voxels.data(), sizeof voxels) == 0) {
        return;
    }
    const skink_node_range changed = changes(position, is_new ? nullptr : &block.voxels, voxels);
    for (const auto &[piece, mesh] : pieces) {
        if (skink_node_ranges_meet(&mesh.reach, &changed)) {
            outdated.insert(piece);
        }
    }
    block.voxels = voxels;
    block.tier = skink_lod_tier(&view, position.data(), block.tier);
    const Piece own = piece_of(position, block.tier);
    if (pieces.try_emplace(own).second) {
        outdated.insert(own);
    }
    unreduced.insert(position);
}

// Each worker's thread takes the next job until none is left. No job needs a lock.
void Terrain::share_out(size_t job_count, auto job) {
    std::atomic<size_t> next = 0;
    std::vector<std::future<void>> threads;
    for (Worker &worker : workers) {
        threads.push_back(std::async(std::launch::async, [&] {
            for (size_t i = next++; i < job_count; i = next++) {
                job(worker, i);
            }
        }));
    }
    for (std::future<void> &thread : threads) {
        thread.get();
    }
}

std::set<Piece> Terrain::update() {
    const std::vector<Position> changed(unreduced.begin(), unreduced.end());
    share_out(changed.size(), [&](Worker &worker, size_t i) {
        Block &block = blocks.at(changed[i]);
        block.chain =
            make(free_chain, skink_lod_reduce, worker.reducer.get(), block.voxels.data(), nullptr);
    });
    unreduced.clear();

    const std::vector<Piece> jobs(outdated.begin(), outdated.end());
    share_out(jobs.size(), [&](Worker &worker, size_t i) {
        if (jobs[i].tier == SKINK_NEAR_TIER) {
            mesh_near(worker, jobs[i].position, pieces.at(jobs[i]));
        } else {
            mesh_far(worker, jobs[i], pieces.at(jobs[i]));
        }
    });
    return std::exchange(outdated, {});
}

void Terrain::mesh_near(Worker &worker, Position position, Mesh &mesh) const {
    const auto [x, y, z] = position;
    skink_neighbourhood around = {.position = {x, y, z}};
    for (int32_t i = 0; i < SKINK_NEIGHBOURHOOD_BLOCKS; i++) {
        auto found = blocks.find({x + i % 3 - 1, y + i / 3 % 3 - 1, z + i / 9 - 1});
        around.blocks[i] = found == blocks.end() ? nullptr : found->second.voxels.data();
    }
    const skink_block_options options = {.space = space};
    skink_mesh_clear(&mesh);
    call(skink_near_mesh, worker.near.get(), &around, &options, &mesh);
}

void Terrain::mesh_far(Worker &worker, Piece piece, Mesh &mesh) {
    auto find = [](void *user, const int32_t at[3]) -> skink_lod_block {
        const auto &known = static_cast<const Terrain *>(user)->blocks;
        auto found = known.find({at[0], at[1], at[2]});
        if (found == known.end()) {
            return {};
        }
        return {found->second.chain.get(), static_cast<uint8_t>(found->second.tier)};
    };
    const skink_lod_map map = {.find = find, .user = this};
    const auto [x, y, z] = piece.position;
    const skink_lod_region region = {{x, y, z}, piece.tier};
    call(skink_lod_mesh, worker.far.get(), &map, &region, &space, &mesh);
}
