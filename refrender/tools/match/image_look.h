// What can be told of a texture at a glance.
#ifndef TOOLS_MATCH_IMAGE_LOOK_H
#define TOOLS_MATCH_IMAGE_LOOK_H

#include "support/vector.h"

#include <skink/image.h>

// Zeroed, nothing is known.
typedef struct image_look {
    skink_image shape;     // the image's size, without its pixels
    skink_image thumbnail; // of its first frame; release its pixels with free()
    vector colour;
    double coverage; // the share of its texels that show
} image_look;

image_look look_at_image(const skink_image *image);

// From 0 to about 1. Hue counts for more than lightness, in which packs differ freely.
double colour_distance(const image_look *a, const image_look *b);

#endif
