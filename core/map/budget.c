// Keeping a map within its memory.
#include "map/map.h"

enum {
    SPARE_SHARE = 8 // one part in this many is freed besides, since each eviction sorts the blocks
};

static void report(const skink_map *map, const map_block *block) {
    if (map->desc.evicted) {
        map->desc.evicted(map->desc.user, position_of(block));
    }
}

void skink_evict_voxels(skink_map *map, map_block *block) {
    bool can_go = block->voxels && block->chain && block->reduction.state == TASK_DONE &&
                  block->tier != SKINK_NEAR_TIER && skink_block_chain(block) &&
                  !skink_touches_near_tier(map, block);
    if (can_go) {
        skink_block_hold(map, block, NULL, skink_hold_chain(block->chain));
        report(map, block);
    }
}

void skink_keep_budget(skink_map *map) {
    const uint64_t budget = map->desc.budget_bytes;
    if (budget == 0 || map->bytes <= budget) {
        return;
    }
    const uint64_t target = budget - budget / SPARE_SHARE;
    skink_tasks_sort(&map->blocks, map->queue.eye);
    for (size_t i = map->blocks.count; i > 0 && map->bytes > target; i--) {
        skink_evict_voxels(map, (map_block *)map->blocks.items[i - 1]);
    }
    while (map->blocks.count > 0 && map->bytes > target) {
        map_block *block = (map_block *)map->blocks.items[map->blocks.count - 1];
        if (block->voxels) {
            report(map, block);
        }
        skink_block_remove(map, block);
    }
}
