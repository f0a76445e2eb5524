// The blocks that a map holds.
#include "base/error.h"
#include "map/map.h"
#include "mesh/lod/chain.h"

#include <inttypes.h>

enum {
    FARTHEST_BLOCK = 1 << 20
};

static uint64_t bytes_of(const map_block *block) {
    return (block->voxels && !block->voxels->is_uniform ? sizeof *block->voxels : 0) +
           (block->chain ? block->chain->bytes : 0);
}

void skink_block_hold(skink_map *map, map_block *block, shared_voxels *voxels,
                      skink_lod_chain *chain) {
    map->bytes -= bytes_of(block);
    skink_drop_voxels(&map->host, block->voxels);
    skink_drop_chain(&map->host, block->chain);
    block->voxels = voxels;
    block->chain = chain;
    map->bytes += bytes_of(block);
}

skink_lod_chain *skink_block_chain(const map_block *block) {
    skink_lod_chain *chain = block->chain ? block->chain : block->voxels->chain;
    return chain && level_of(chain, block->tier ? block->tier : FINEST_TIER) ? chain : NULL;
}

void skink_block_review(skink_map *map, map_block *block) {
    if (is_drawn(block) && block->tier != SKINK_NEAR_TIER && !skink_block_chain(block)) {
        skink_enqueue(&map->queue, &block->reduction);
    }
}

void skink_block_change(skink_map *map, map_block *block, shared_voxels *voxels) {
    const skink_light_table traits = light_table_of(map);
    const block_change changed =
        block->voxels ? skink_voxels_difference(&traits, block->voxels, voxels, position_of(block))
                      : skink_whole_change(position_of(block));
    if (changed.voxels.size[AXIS_X] == 0) {
        skink_drop_voxels(&map->host, voxels);
        return;
    }
    map->needs_tiers |= !block->voxels && block->chain; // it was evicted, and may now come nearer
    skink_block_hold(map, block, voxels, NULL);
    block->kinds = skink_kinds_in(voxels);
    skink_dequeue(&map->queue, &block->reduction, TASK_DONE);
    skink_visit_pieces(map, block, &changed, skink_piece_outdate);
    skink_block_review(map, block);
}

// `piece` is the one that draws it from now on, or NULL.
static void set_use(skink_map *map, map_block *block, skink_block_use use, map_piece *piece) {
    if (is_drawn(block)) {
        skink_piece_outdate(map, skink_piece_leave(map, block));
    }
    block->use = use;
    if (piece) {
        piece->members++;
        skink_piece_outdate(map, piece);
    }
    skink_visit_pieces(map, block, NULL, skink_piece_outdate);
}

void skink_block_remove(skink_map *map, map_block *block) {
    const block_change whole = skink_whole_change(position_of(block));
    set_use(map, block, SKINK_BLOCK_UNDRAWN, NULL);
    skink_visit_pieces(map, block, &whole, skink_piece_outdate);
    skink_dequeue(&map->queue, &block->reduction, TASK_DONE);
    skink_block_hold(map, block, NULL, NULL);
    map->bytes -= sizeof *block;
    skink_task_remove(&map->host, &map->blocks, &block->reduction);
}

static skink_status check_block(const int32_t position[3], const skink_voxel *voxels,
                                skink_block_use use, skink_error *error) {
    if (!voxels || (unsigned)use > SKINK_BLOCK_UNDRAWN) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "a block needs voxels and a use");
    }
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (position[axis] < -FARTHEST_BLOCK || position[axis] > FARTHEST_BLOCK) {
            return SKINK_FAIL(error, SKINK_ERROR_LIMIT,
                              "block %" PRId32 ",%" PRId32 ",%" PRId32
                              " is past the limit of %d from the origin",
                              position[AXIS_X], position[AXIS_Y], position[AXIS_Z], FARTHEST_BLOCK);
        }
    }
    return SKINK_OK;
}

// It is undrawn and has no voxels.
static map_block *add_block(skink_map *map, const int32_t position[3], uint32_t tier,
                            skink_error *error) {
    skink_lod_region place = skink_lod_region_of(position, SKINK_NEAR_TIER);
    map_block *block = skink_map_add_task(map, &map->blocks, &place, sizeof *block, error);
    if (block) {
        block->use = SKINK_BLOCK_UNDRAWN;
        block->tier = tier;
        map->bytes += sizeof *block;
    }
    return block;
}

skink_status skink_map_insert(skink_map *map, const int32_t position[3],
                              const skink_voxel voxels[SKINK_BLOCK_VOXELS], skink_block_use use,
                              skink_error *error) {
    if (map->awaits_nodes) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "the server has yet to define its nodes");
    }
    skink_status status = check_block(position, voxels, use, error);
    if (status != SKINK_OK) {
        return status;
    }
    map_block *block = block_at_place(map, position);
    uint32_t tier = block ? block->tier : skink_tier_for(map, position, SKINK_NEAR_TIER);
    map_piece *piece =
        use == SKINK_BLOCK_UNDRAWN ? NULL : skink_piece_for(map, position, tier, error);
    shared_voxels *shared = piece || use == SKINK_BLOCK_UNDRAWN
                                ? skink_intern_voxels(&map->host, &map->uniform, voxels, error)
                                : NULL;
    block = block || !shared ? block : add_block(map, position, tier, error);
    if (!shared || !block) {
        skink_drop_voxels(&map->host, shared);
        return SKINK_ERROR_MEMORY;
    }
    if (use != block->use) {
        set_use(map, block, use, piece);
    }
    skink_block_change(map, block, shared);
    skink_keep_budget(map);
    return SKINK_OK;
}

void skink_map_remove(skink_map *map, const int32_t position[3]) {
    map_block *block = block_at_place(map, position);
    if (block) {
        skink_block_remove(map, block);
    }
}

const skink_voxel *skink_map_voxels(const skink_map *map, const int32_t position[3]) {
    const map_block *block = block_at_place(map, position);
    return block && block->voxels ? block->voxels->voxels : NULL;
}

skink_neighbourhood skink_map_neighbourhood(const skink_map *map, const int32_t position[3]) {
    skink_neighbourhood around = {
        .position = {position[AXIS_X], position[AXIS_Y], position[AXIS_Z]}};
    map_block *blocks[SKINK_NEIGHBOURHOOD_BLOCKS];
    skink_blocks_around(map, position, blocks);
    for (size_t i = 0; i < SKINK_NEIGHBOURHOOD_BLOCKS; i++) {
        around.blocks[i] = blocks[i] && blocks[i]->voxels ? blocks[i]->voxels->voxels : NULL;
    }
    return around;
}

void skink_blocks_around(const skink_map *map, const int32_t position[3],
                         map_block *blocks[SKINK_NEIGHBOURHOOD_BLOCKS]) {
    for (unsigned i = 0; i < SKINK_NEIGHBOURHOOD_BLOCKS; i++) {
        const unsigned steps[] = {i % 3, i / 3 % 3, i / 9};
        int32_t beside[AXIS_COUNT];
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            beside[axis] = (int32_t)((uint32_t)position[axis] + steps[axis] - 1); // it may wrap
        }
        blocks[i] = block_at_place(map, beside);
    }
}
