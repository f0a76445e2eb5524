// An image's .mcmeta, which says in what order and for how long Minecraft shows its frames.
#ifndef LUANTI_MINECRAFT_ANIMATION_H
#define LUANTI_MINECRAFT_ANIMATION_H

#include "support/failure.h"

#include <skink/image.h>

// That of the image at `path`. A companion without one follows its albedo's. NULL if there is none.
// Release it with free().
char *find_mcmeta(const char *path);

// Luanti plays a strip from the top at an even pace, so this makes an animated image such a strip
// of `frames` frames. With 0, it has as many as keep the timing. Any other image stays as it is.
bool play_as_minecraft(const char *path, uint32_t frames, skink_image *image, failure *why);

#endif
