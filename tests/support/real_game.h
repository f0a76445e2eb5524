// The two games under the test data, with every node prepared and their worlds in memory.
#ifndef TESTS_SUPPORT_REAL_GAME_H
#define TESTS_SUPPORT_REAL_GAME_H

#include "scene/voxel_region.h"

#include <skink/near.h>

enum {
    REAL_GAMES = 2
};

typedef struct real_game {
    const char *name;
    node_dump dump;
    media_library *media;
    arena models;
    node_kinds kinds;
    voxel_region region;
    skink_content *content;
    double content_seconds; // of CPU time, reading the media included
} real_game;

// Minetest Game's media is Debian's minetest-data.
bool has_real_games(void);

// Exits on a failure.
void read_real_game(int index, real_game *game);

// Replaces its content with one that follows it, for late media.
void rebuild_real_game(real_game *game);

void real_game_free(real_game *game);

#endif
