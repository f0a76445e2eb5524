// Where a world last saw a player.
#ifndef LUANTI_PLAYER_H
#define LUANTI_PLAYER_H

#include "support/failure.h"
#include "support/vector.h"

// As Luanti's debug line shows them: yaw turns left from +Z, and pitch is up.
typedef struct player_gaze {
    vector eye;
    double yaw_degrees;
    double pitch_degrees;
} player_gaze;

// From whichever back end the world keeps its players in.
bool read_player(const char *world_path, const char *name, player_gaze *gaze, failure *why);

#endif
