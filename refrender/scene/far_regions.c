#include "scene/far_regions.h"

#include <stdlib.h>

far_region_list list_far_regions(const voxel_region *region) {
    block_list places[SKINK_COARSEST_TIER + 1] = {0};
    for (size_t i = 0; i < region->blocks.count; i++) {
        grid_point block = region->blocks.items[i];
        uint32_t held = region->held[i].tier;
        if (region->held[i].chain && held != SKINK_NEAR_TIER) {
            skink_lod_region at = skink_lod_region_of((int32_t[]){block.x, block.y, block.z}, held);
            LIST_APPEND(&places[held],
                        (grid_point){at.position[0], at.position[1], at.position[2]});
        }
    }
    far_region_list list = {0};
    for (uint32_t held = 1; held <= SKINK_COARSEST_TIER; held++) {
        sort_without_repeats(&places[held]);
        for (size_t i = 0; i < places[held].count; i++) {
            grid_point at = places[held].items[i];
            LIST_APPEND(&list, (skink_lod_region){{at.x, at.y, at.z}, held});
        }
        free(places[held].items);
    }
    return list;
}

static skink_lod_block find_block(void *user, const int32_t at[3]) {
    const voxel_region *region = user;
    const held_block *held = voxel_region_find(region, (grid_point){at[0], at[1], at[2]});
    if (!held) {
        return (skink_lod_block){0};
    }
    return (skink_lod_block){held->chain, held->tier,
                             held->tier == SKINK_NEAR_TIER ? 0 : region->shape.tiers.freshness};
}

skink_lod_map far_map_of(const voxel_region *region) {
    return (skink_lod_map){find_block, (void *)region};
}
