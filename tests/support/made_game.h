// Media and models made up from their names, and content built on them.
//
// Any image is there, 16 pixels square and opaque, unless its name begins with one of these:
//   missing   there is none           broken    it cannot be decoded
//   holes     some texels are clear   big       it is 32 pixels square
//   strip     four square frames      tall      5,000 frames of one pixel
//   palette   red, green and blue     mapped    it has an `_n` of 64 pixels
// The model "wedge" has two parts of one triangle, which show tiles 0 and 1. "stray" has an index
// out of range, "empty" no parts, "unreadable" fails to load, and any other is missing.
#ifndef TESTS_SUPPORT_MADE_GAME_H
#define TESTS_SUPPORT_MADE_GAME_H

#include "support/nodes.h"

#include <skink/near.h>

#define AIR_NODE                                                                                   \
    { "air", DRAWN_AS(AIRLIKE), .paramtype = SKINK_PARAM_LIGHT, .sunlight_propagates = true }
#define NODES(array) .nodes = (array), .node_count = COUNT_OF(array)
#define PARAM2(type) .paramtype2 = SKINK_PARAM2_##type
#define SIX_TILES                                                                                  \
    TILES({"top.png"}, {"bottom.png"}, {"right.png"}, {"left.png"}, {"back.png"}, {"front.png"})

enum {
    GAME_LOG_BYTES = 4096
};

// Zeroed, it is empty.
typedef struct made_game {
    skink_media *media;
    skink_content *content;
    skink_content_desc desc; // that the content was made from
    size_t models_asked_for;
    char warnings[GAME_LOG_BYTES]; // one a line
} made_game;

// Makes the game's media, and fills in the description's media and callbacks.
void furnish_game(const skink_host *host, skink_content_desc *desc, made_game *game);

// Furnishes the game and creates its content, but builds nothing. Free the game even if this fails.
skink_status start_game(const skink_host *host, skink_content_desc desc, made_game *game,
                        skink_error *error);

// Complete, or the test fails.
void make_game(skink_content_desc desc, made_game *game);

void free_game(made_game *game);

// The same bytes in every array, and the same materials and lights.
bool meshes_match(const skink_mesh *a, const skink_mesh *b);

#endif
