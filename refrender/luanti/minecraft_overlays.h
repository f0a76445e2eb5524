// The overlays of a Minecraft pack: folders that its pack.mcmeta lays over it, each for some
// versions of the game.
#ifndef LUANTI_MINECRAFT_OVERLAYS_H
#define LUANTI_MINECRAFT_OVERLAYS_H

#include "luanti/media_folder.h"

// Sets each file's `overlay`, for the format that its pack states as its own.
bool mark_overlays(media_folder *folder, failure *why);

#endif
