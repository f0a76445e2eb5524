// The faces that show a skin, in the pixels of one of its images.
#ifndef SKINK_TEXTURE_SKIN_FACES_H
#define SKINK_TEXTURE_SKIN_FACES_H

#include "skink/entity.h"
#include "skink/relief.h"

typedef struct rect_list {
    skink_pixel_rect *items;
    size_t count;
} rect_list;

// Each once, though mirrored limbs share theirs, and the larger first, so that a face inside
// another has the last word on its own pixels. Release `items` with skink_release(); it is NULL if
// memory ran out.
rect_list skink_skin_faces(const skink_host *host, const skink_skin_desc *desc,
                           const skink_image *map, skink_error *error);

#endif
