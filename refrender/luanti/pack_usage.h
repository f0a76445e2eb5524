// Whether the media, the pack, the texture map and the nodes that a command was given have anything
// to do with each other. A failure says why not, and suggests a near miss.
#ifndef LUANTI_PACK_USAGE_H
#define LUANTI_PACK_USAGE_H

#include "luanti/media.h"
#include "luanti/node_dump.h"
#include "support/name_table.h"
#include "support/near_miss.h"

// Each of the sources' folders adds an image to the game. A pack need not dress every mod.
bool check_media_is_of_game(const media_sources *sources, const media_library *library,
                            failure *why);

// That, and the pack dresses the game, as does a row of any texture map.
bool check_pack_dresses_media(const media_sources *sources, const media_library *library,
                              failure *why);

// Some tile of the nodes names an image of the media.
bool check_nodes_use_media(const media_library *library, const node_dump *nodes, failure *why);

// For a name that the game lacks, and for a path that a pack lacks.
near_miss nearest_in_game(const media_library *library, const char *name);
near_miss nearest_in_pack(const media_folder *pack, const char *path);

// The images that a tile's expression names, and that all the nodes' tiles do.
void add_images_of_tile(const char *tile, name_table *images);
name_table list_tile_images(const node_dump *nodes);

#endif
