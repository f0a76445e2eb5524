// Skink's pictures are known by their layout. Frames have no mark, and an editor may keep one.
#ifndef FORMATS_OWN_PICTURE_H
#define FORMATS_OWN_PICTURE_H

#include <stdbool.h>
#include <stddef.h>

// Whether a file is a PNG of one IDAT chunk and nothing optional but Skink's mark, at zlib's
// fastest level, with the filter "up" on every row. Other programs do not use that on the first
// row, which has none above.
bool is_untouched_picture(const char *bytes, size_t size);

#endif
