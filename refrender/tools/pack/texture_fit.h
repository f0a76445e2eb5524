// Bringing a pack's texture to a whole multiple of a game's art.
#ifndef TOOLS_PACK_TEXTURE_FIT_H
#define TOOLS_PACK_TEXTURE_FIT_H

#include "luanti/texture_files.h"
#include "luanti/texture_uses.h"

// 0 for an image that is no strip of squares.
uint32_t square_frames(const skink_image *image);

// By its nodes or, if `use` is NULL, by the look of its art.
bool is_tinted_by_game(const texture_use *use, const skink_image *art);

// Whether each image has the art's shape, or both are one square or a strip of them.
bool image_fits_art(const skink_image *image, const skink_image *art);
bool texture_fits_art(const texture_images *images, const skink_image *art);

// Replaces each image of a texture that fits. All get the art's shape, at the greatest whole
// multiple of its size that neither the largest of them nor `most_multiple` is short of. An
// albedo that `is_laid_down` gets the art's own size, as Luanti would crop a larger one.
bool fit_texture_to_art(texture_images *images, const skink_image *art, uint32_t most_multiple,
                        bool is_laid_down, failure *why);

#endif
