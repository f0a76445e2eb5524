// Media: a game's images and a texture pack over them, as the rest of the library sees them.
#ifndef SKINK_MEDIA_H
#define SKINK_MEDIA_H

#include "skink/image.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct skink_media skink_media;

typedef struct skink_media_image {
    const skink_image *image; // owned by the media; held to the texture size; `_n` is green up
    uint32_t art_width;       // of the game's own albedo: 0 where it is unknown
    uint32_t art_height;
    double relief_depth; // nodes, of an `_n` before the cap reduced it: 0 if it was not reduced
    uint64_t reserved[4];
} skink_media_image;

// Finds the image of one kind that belongs to the albedo `name`: the normal map of "stone.png" is
// the file "stone_n.png". SKINK_ERROR_MISSING means that there is none.
SKINK_API skink_status skink_media_find(skink_media *media, const char *name, skink_image_kind kind,
                                        skink_media_image *found, skink_error *error);

#ifdef __cplusplus
}
#endif
#endif
