// The highest point of a skin's relief, which is lifted to its face.
#ifndef SKINK_TEXTURE_CREST_H
#define SKINK_TEXTURE_CREST_H

#include "skink/relief.h"

// Of the heights in a part of `map` that lie under texels which are drawn.
uint8_t skink_highest_drawn(const skink_image *albedo, const skink_image *map,
                            const skink_pixel_rect *face);

#endif
