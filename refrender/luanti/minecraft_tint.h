// Minecraft keeps grass, leaves and water grey, and colours them as it draws. Some Luanti games do
// so too, and the others need the colour in the image.
#ifndef LUANTI_MINECRAFT_TINT_H
#define LUANTI_MINECRAFT_TINT_H

#include "luanti/media_folder.h"
#include "support/vector.h"

#include <skink/image.h>

// Of what shows, each part from 0 to 1 as it is stored.
vector mean_colour_of(const skink_image *image);

// Art that is grey, where Minecraft's would be coloured, is taken to be tinted by its game.
bool is_grey(const skink_image *image);

bool is_tinted_by_minecraft(const char *path);

// Gives the albedo of the block at `path` the colour that it has on Minecraft's plains.
bool tint_as_minecraft(const media_folder *pack, const char *path, skink_image *albedo,
                       failure *why);

#endif
