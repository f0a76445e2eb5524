// Where a scene's voxels come from: a world, or nodes that are placed by hand.
#ifndef SCENE_BLOCK_SOURCE_H
#define SCENE_BLOCK_SOURCE_H

#include "luanti/world.h"
#include "support/terrain.h"

typedef struct block_source {
    // These two are as world_list_blocks() and world_read_block().
    bool (*list)(void *owner, grid_box nodes, block_list *blocks, failure *why);
    bool (*read)(void *owner, grid_point block, skink_voxel *voxels, failure *why);
    void *owner;
    const name_table *names; // what the voxels' contents stand for; reading may add to it
    bool is_unlit;           // param1 holds no light yet
} block_source;

block_source blocks_of_world(world *map);

typedef struct placed_box {
    grid_box box;
    skink_voxel voxel;
} placed_box;

// Boxes of nodes under an open sky. Zeroed, it is empty.
typedef struct node_layout {
    LIST(placed_box) boxes; // a later one replaces what it overlaps
    name_table names;
    const terrain *land; // under the boxes; may be NULL
    uint16_t land_contents[TERRAIN_PARTS];
    terrain_column *columns;
} node_layout;

void place_nodes(node_layout *layout, grid_box box, const char *name, uint8_t param2);
void place_terrain(node_layout *layout, const terrain *land);
void node_layout_free(node_layout *layout);

// It has air round the nodes for as far as light spreads. Terrain alone brings its own light.
block_source blocks_of_layout(node_layout *layout);

enum {
    MAX_SCENE_BLOCKS = 1 << 16, // held in full: 1 GiB of voxels
    MAX_FAR_BLOCKS = 1 << 22,
};

bool check_block_count(uint64_t count, failure *why);

#endif
