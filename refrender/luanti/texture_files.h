// One texture and its companions, read from beside each other with no game or pack around them.
#ifndef LUANTI_TEXTURE_FILES_H
#define LUANTI_TEXTURE_FILES_H

#include "luanti/media.h"

// A kind that is absent is empty. `_n` is green up.
typedef struct texture_images {
    skink_image kinds[SKINK_IMAGE_KIND_COUNT];
} texture_images;

// `path` names any of the three. The images must be freed even if this fails.
bool texture_files_read(const char *path, normal_y direction, texture_images *images, failure *why);

void texture_images_free(texture_images *images);

// Turns an `_n` green up, with a warning if its heights contradict the direction that it is read
// in.
void turn_green_up(const char *path, bool green_down, skink_image *normal);

#endif
