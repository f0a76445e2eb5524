// The list of a game's textures that keep their own albedo, and take only `_n` and `_s`.
#ifndef ASSETS_PACK_MAPS_ONLY_H
#define ASSETS_PACK_MAPS_ONLY_H

#include "assets/media.h"
#include "support/name_table.h"

// Gives the names of the map's game textures that the file lists. It fails on a line that matches
// none of them. The table must be freed even then.
bool read_maps_only(const char *path, const texture_map *map, const media_library *game,
                    name_table *textures, failure *why);

#endif
