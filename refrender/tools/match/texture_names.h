// The names that a game gives each of its textures.
#ifndef TOOLS_MATCH_TEXTURE_NAMES_H
#define TOOLS_MATCH_TEXTURE_NAMES_H

#include "luanti/media.h"
#include "luanti/texture_uses.h"
#include "tools/match/phrase.h"

typedef struct named_texture {
    phrase by_file;
    phrase by_node; // its node's description, and the face. Empty where that would say too little
    bool is_no_side;
    const media_file *file;
    const texture_use *use; // NULL without node definitions
} named_texture;

typedef LIST(named_texture) named_textures;

// The albedos that the game would use, in order of name. With any `uses`, only those on nodes.
named_textures name_textures(const media_library *game, const texture_uses *uses,
                             vocabulary *known);

#endif
