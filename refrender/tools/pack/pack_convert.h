// Dressing a Luanti game from a Minecraft pack.
#ifndef TOOLS_PACK_PACK_CONVERT_H
#define TOOLS_PACK_PACK_CONVERT_H

#include "luanti/texture_uses.h"
#include "tools/pack/minecraft_pack.h"

typedef struct conversion {
    const media_sources *sources; // `texture_size` is a multiple of 16
    const texture_map *map;       // with rows: the sources' own, or else one that was matched
    const texture_uses *uses;     // empty without node definitions
    const char *maps_only;        // a file of the stems whose albedo stays the game's; may be NULL
    const char *mod_name;         // NULL makes a texture pack
    const char *out;
    bool allows_unused; // a file or a row that seems misnamed
} conversion;

typedef struct conversion_counts {
    size_t textures;
    size_t images;
    size_t rows_skipped;
} conversion_counts;

// `game` holds the sources' folders, and their pack if that is a folder. The result appears whole
// or not at all.
bool pack_convert(const conversion *request, const minecraft_pack *pack, const media_library *game,
                  conversion_counts *counts, failure *why);

#endif
