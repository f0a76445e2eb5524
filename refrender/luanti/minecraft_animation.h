// An image's .mcmeta, which says in what order and for how long Minecraft shows its frames.
#ifndef LUANTI_MINECRAFT_ANIMATION_H
#define LUANTI_MINECRAFT_ANIMATION_H

#include "luanti/media_folder.h"

#include <skink/image.h>

enum {
    TALLEST_STRIP = 16384 // pixels: what most GPUs take
};

// A companion without one follows its albedo's, unless `pack` is NULL. NULL if there is none.
// Release it with free().
char *find_mcmeta(const media_folder *pack, const media_file *file);

// Luanti plays a strip from the top at an even pace, so this makes an animated image such a strip
// of `frames` frames, or of as many as fit. With 0, it has as many as keep the timing. Any other
// image stays as it is.
bool play_as_minecraft(const media_folder *pack, const media_file *file, uint32_t frames,
                       skink_image *image, failure *why);

#endif
