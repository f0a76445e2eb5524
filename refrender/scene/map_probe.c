#include "scene/map_probe.h"

#include <stdlib.h>
#include <string.h>

enum {
    CACHE_SIDE = 4, // blocks
    CACHE_BLOCKS = CACHE_SIDE * CACHE_SIDE * CACHE_SIDE,
};

struct probed_block {
    bool is_read;
    grid_point position;
    skink_voxel voxels[SKINK_BLOCK_VOXELS];
};

bool map_probe_close(map_probe *map) {
    free(map->cache);
    return !map->has_failed;
}

block_list probe_blocks(map_probe *map, grid_box nodes) {
    block_list blocks = {0};
    map->has_failed =
        map->has_failed || !map->source->list(map->source->owner, nodes, &blocks, map->why);
    blocks.count = map->has_failed ? 0 : blocks.count;
    return blocks;
}

const skink_voxel *probe_block(map_probe *map, grid_point block) {
    const int mask = CACHE_SIDE - 1;
    map->cache = map->cache ? map->cache : allocate(CACHE_BLOCKS, sizeof *map->cache);
    probed_block *held =
        &map->cache[((block.z & mask) * CACHE_SIDE + (block.y & mask)) * CACHE_SIDE +
                    (block.x & mask)];
    if (!held->is_read || compare_grid_points(&held->position, &block) != 0) {
        held->is_read = true;
        held->position = block;
        map->has_failed = map->has_failed ||
                          !map->source->read(map->source->owner, block, held->voxels, map->why);
        if (map->has_failed) {
            memset(held->voxels, 0, sizeof held->voxels);
        }
    }
    return held->voxels;
}

skink_voxel probe_voxel(map_probe *map, grid_point node) {
    return probe_block(map, block_of_node(node))[voxel_index(node)];
}

const skink_node *probed_kind(const map_probe *map, skink_voxel voxel) {
    return node_dump_find(map->game, map->source->names->names.items[voxel.content]);
}

opening opening_of(const map_probe *map, skink_voxel voxel) {
    const char *name = map->source->names->names.items[voxel.content];
    if (strcmp(name, "ignore") == 0 || strcmp(name, "air") == 0) {
        return strcmp(name, "air") == 0 ? OPENING_AIR : OPENING_UNKNOWN;
    }
    const skink_node *kind = probed_kind(map, voxel);
    switch (kind ? kind->drawtype : SKINK_DRAW_NORMAL) {
    case SKINK_DRAW_AIRLIKE:
        return OPENING_AIR;
    case SKINK_DRAW_LIQUID:
    case SKINK_DRAW_FLOWINGLIQUID:
        return kind->light_source > 0 ? OPENING_NONE : OPENING_LIQUID;
    case SKINK_DRAW_TORCHLIKE:
    case SKINK_DRAW_SIGNLIKE:
    case SKINK_DRAW_PLANTLIKE:
    case SKINK_DRAW_RAILLIKE:
    case SKINK_DRAW_FIRELIKE:
        return OPENING_THIN;
    default:
        return OPENING_NONE;
    }
}
