// Single nodes of a map, for choosing where a camera stands.
#ifndef SCENE_MAP_PROBE_H
#define SCENE_MAP_PROBE_H

#include "luanti/node_dump.h"
#include "scene/block_source.h"

// Each is more in the way than the one before.
typedef enum opening {
    OPENING_AIR,
    OPENING_UNKNOWN, // the map is not stored there
    OPENING_LIQUID,
    OPENING_THIN, // as a plant or a torch is: it is seen past, but is no place to stand
    OPENING_NONE,
} opening;

typedef struct probed_block probed_block;

// Set the first three. Once reading has failed, the whole map is unknown.
typedef struct map_probe {
    const block_source *source;
    const node_dump *game;
    failure *why;
    bool has_failed;
    probed_block *cache;
} map_probe;

// False if anything failed.
bool map_probe_close(map_probe *map);

// As world_list_blocks(). Release the list with free().
block_list probe_blocks(map_probe *map, grid_box nodes);

// It lasts until the next call on the probe.
const skink_voxel *probe_block(map_probe *map, grid_point block);

skink_voxel probe_voxel(map_probe *map, grid_point node);

// NULL for air, ignore and an unknown node, unless the game defines them.
const skink_node *probed_kind(const map_probe *map, skink_voxel voxel);

opening opening_of(const map_probe *map, skink_voxel voxel);

#endif
