// Which file names promise an image.
#ifndef FORMATS_IMAGE_NAME_H
#define FORMATS_IMAGE_NAME_H

#include <stdbool.h>

// The extensions of images, with their dots, in the order that Luanti tries them. NULL ends them.
extern const char *const image_extensions[];

bool is_image_name(const char *name);

// "stone.png", for the name or the path of any of that texture's files. Release it with free().
char *albedo_name(const char *file);

#endif
