// The images in a folder that some renderer has filled.
#ifndef GATE_IMAGE_LIST_H
#define GATE_IMAGE_LIST_H

#include "support/name_table.h"

#include <stdint.h>

#define EVERY_SUBFOLDER SIZE_MAX

// Adds their paths from `folder`, down through `depth` subfolders. Kinds that Skink cannot read
// count too, lest they go unchecked. Hidden files do not, nor a PNG's planes.
bool list_images(const char *folder, size_t depth, name_table *images, failure *why);

#endif
