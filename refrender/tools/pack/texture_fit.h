// Bringing a pack's texture to a whole multiple of a game's art.
#ifndef TOOLS_PACK_TEXTURE_FIT_H
#define TOOLS_PACK_TEXTURE_FIT_H

#include "luanti/texture_files.h"

// Whether each image has the art's shape, or both are one square or a strip of them.
bool texture_fits_art(const texture_images *images, const skink_image *art);

// Replaces each image of a texture that fits. All get the art's shape, at the greatest whole
// multiple of its size that neither the largest of them nor `most_multiple` is short of.
bool fit_texture_to_art(texture_images *images, const skink_image *art, uint32_t most_multiple,
                        failure *why);

#endif
