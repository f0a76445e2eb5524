// A map.sqlite, in either of Luanti's schemas: where its blocks are, and their stored bytes.
#ifndef LUANTI_MAP_DATABASE_H
#define LUANTI_MAP_DATABASE_H

#include "support/grid.h"

typedef struct map_database map_database;

// Writes nothing, in the file or beside it, and holds no lock between calls, so a server may have
// the map open. Every failure names the file.
map_database *map_database_open(const char *path, failure *why);
void map_database_close(map_database *database);

const char *map_database_path(const map_database *database);

// Appends the positions of the blocks stored within a box of blocks.
bool map_database_list(map_database *database, grid_box blocks, block_list *found, failure *why);

// `*bytes` is NULL if there is no such block. Release it with free().
bool map_database_read(map_database *database, grid_point block, uint8_t **bytes, size_t *size,
                       failure *why);

#endif
