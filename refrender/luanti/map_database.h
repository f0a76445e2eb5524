// A map in one of Luanti's back ends: where its blocks are, and their stored bytes. None writes to
// the map, and a server may have it open. Every failure names the map.
#ifndef LUANTI_MAP_DATABASE_H
#define LUANTI_MAP_DATABASE_H

#include "luanti/conf_file.h"
#include "support/grid.h"

typedef struct map_database map_database;

// Each back end's own struct starts with one. It is only asked about blocks that a map can hold.
struct map_database {
    const char *name;

    // Appends the positions of the blocks stored within a box of blocks. It goes on past damage.
    bool (*list)(map_database *database, grid_box blocks, block_list *found, failure *why);

    // Leaves `*bytes` as it is if there is no such block. Release it with free().
    bool (*read)(map_database *database, grid_point block, uint8_t **bytes, size_t *size,
                 failure *why);

    void (*close)(map_database *database);

    bool is_damaged; // the last failure was of a corrupt part, and the rest can still be read
};

// A map.sqlite, in either schema.
map_database *open_sqlite_map(const char *path, failure *why);

// A map.db folder.
map_database *open_leveldb_map(const char *path, failure *why);

// The one that a world.mt names.
map_database *open_postgres_map(const conf_file *world_mt, failure *why);

#endif
