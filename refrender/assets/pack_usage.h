// Whether the media, the pack, the texture map and the nodes that a command was given have anything
// to do with each other. A failure says why not, and suggests a near miss.
#ifndef ASSETS_PACK_USAGE_H
#define ASSETS_PACK_USAGE_H

#include "assets/media.h"
#include "assets/node_dump.h"
#include "support/name_table.h"
#include "support/near_miss.h"

// Each of the sources' folders holds an image.
bool check_media_has_art(const media_sources *sources, const media_library *library, failure *why);

// Each of them gives a texture that is `wanted`.
bool check_media_is_wanted(const media_sources *sources, const media_library *library,
                           const name_table *wanted, failure *why);

// The pack dresses the media, as does a row of any texture map. Each of the media's folders gives
// a texture that is dressed, or that a tile of `nodes` names. `nodes` may be NULL.
bool check_pack_dresses_media(const media_sources *sources, const media_library *library,
                              const node_dump *nodes, failure *why);

// For a name that the game lacks, and for a path that a pack lacks.
near_miss nearest_in_game(const media_library *library, const char *name);
near_miss nearest_in_pack(const media_folder *pack, const char *path);

// The images that the nodes' tiles name.
name_table list_tile_images(const node_dump *nodes);

#endif
