// Texture maps: which of a Minecraft pack's textures dresses which of a game's.
#ifndef LUANTI_TEXTURE_MAP_H
#define LUANTI_TEXTURE_MAP_H

#include "support/memory.h"

typedef struct texture_map_row {
    const char *game_texture; // "default_wood.png"
    const char *pack_path;    // "block/oak_planks.png"
    const char *block;        // "oak_planks"
    size_t line;
} texture_map_row;

// Zeroed, it is empty.
typedef struct texture_map {
    LIST(texture_map_row) rows; // one a game texture, in order of its name
    arena text;
} texture_map;

// A CSV file whose header has `game_texture` and either `pack_path` or `pack_block`. Of two rows
// for one game texture the later wins.
bool texture_map_read(const char *path, texture_map *map, failure *why);

// NULL if no row dresses that texture.
const texture_map_row *texture_map_find(const texture_map *map, const char *game_texture);

void texture_map_free(texture_map *map);

#endif
