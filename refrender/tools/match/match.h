// Finding the block of a Minecraft pack that each of a game's textures stands for.
#ifndef TOOLS_MATCH_MATCH_H
#define TOOLS_MATCH_MATCH_H

#include "luanti/texture_uses.h"
#include "tools/pack/minecraft_pack.h"

#define LEAST_SURE_CONFIDENCE 0.5

enum {
    MAX_CANDIDATES = 3
};

typedef struct candidate {
    const char *pack_path;
    double confidence;            // from 0 to 1
    const skink_image *thumbnail; // empty for a block of maps alone
} candidate;

typedef struct match {
    const char *game_texture;
    const skink_image *thumbnail;
    candidate candidates[MAX_CANDIDATES]; // at least one, the likeliest first
    size_t count;
} match;

typedef struct matches {
    LIST(match) list; // in order of name
    arena memory;
} matches;

// With any `uses`, only the textures of nodes are matched. It fails if nothing has a candidate.
// The matches must be freed even then.
bool match_textures(const minecraft_pack *pack, const media_library *game, const texture_uses *uses,
                    matches *found, failure *why);
void matches_free(matches *found);

static inline bool is_sure(const match *each) {
    return each->candidates[0].confidence >= LEAST_SURE_CONFIDENCE;
}

#endif
