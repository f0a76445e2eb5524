// A Luanti world's map, read a block at a time and never changed. For one thread at a time.
#ifndef LUANTI_WORLD_H
#define LUANTI_WORLD_H

#include "luanti/map_block.h"
#include "luanti/map_database.h"

#define WORLD_SETTINGS "world.mt"

enum {
    WORLD_IGNORE = 0 // the content of "ignore", Luanti's name for a place where there is no map
};

typedef struct world world;

// `path` is a world's folder or a map.sqlite. Every failure names the file, and the block if one
// is at fault.
world *world_open(const char *path, failure *why);
void world_close(world *map);

// What the voxels' contents stand for. It grows as blocks are read.
const name_table *world_names(const world *map);

// The stored blocks that hold any of `nodes`, in the order of compare_grid_points().
bool world_list_blocks(world *map, grid_box nodes, block_list *blocks, failure *why);

// A block that is not stored is all WORLD_IGNORE.
bool world_read_block(world *map, grid_point block, skink_voxel voxels[SKINK_BLOCK_VOXELS],
                      failure *why);

// From now on, each block that is read adds its entities to this list.
const stored_entities *world_keep_entities(world *map);

// From now on, a block that is corrupt, or lies in a corrupt part of a database, is not stored.
void world_pass_damage(world *map);

// Warns of those. It fails if they are all that was read.
bool world_report_damage(const world *map, failure *why);

#endif
