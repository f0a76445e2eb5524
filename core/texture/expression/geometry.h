// Moving pixels without changing them. Each result comes with its size set and is wholly written.
#ifndef SKINK_EXPRESSION_GEOMETRY_H
#define SKINK_EXPRESSION_GEOMETRY_H

#include "texture/expression/pixel.h"

typedef enum sampling {
    SAMPLE_AS_LUANTI, // a float stepped along each axis, whose drift shows in the result
    SAMPLE_CENTRES,
} sampling;

void skink_fill_pixels(skink_image *result, pixel color);
void skink_scale_pixels(const skink_image *source, sampling how, skink_image *result);
void skink_crop_pixels(const skink_image *source, uint32_t x, uint32_t y, skink_image *result);

// The result's sides are multiples of the source's.
void skink_repeat_pixels(const skink_image *source, skink_image *result);

// A transform is 0 to 7: that many quarter turns anticlockwise, after a flip in x from 4 up.
static inline bool transform_swaps_axes(unsigned transform) {
    return transform % 2 == 1;
}

unsigned skink_transform_product(unsigned first, unsigned second);
void skink_transform_pixels(const skink_image *source, unsigned transform, skink_image *result);

// Turns the vectors of a normal map whose pixels have been transformed.
void skink_turn_normals(skink_image *normals, unsigned transform);

enum {
    CUBE_SIDE_PER_TEXEL = 9 // pixels of an inventory cube's canvas to each texel of a face's side
};

// Stores the top (0), left (1) or right (2) face, whose side is a multiple of 4, in its place.
void skink_draw_cube_face(const skink_image *texels, unsigned face, skink_image *canvas);

#endif
