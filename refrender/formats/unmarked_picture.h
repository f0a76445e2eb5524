// Frames have no mark, nor had Skink 0.1.0's pictures, so they are known by their layout.
#ifndef FORMATS_UNMARKED_PICTURE_H
#define FORMATS_UNMARKED_PICTURE_H

#include <stdbool.h>
#include <stddef.h>

// Whether a file is a PNG of one IDAT chunk and nothing optional, at zlib's fastest level, with the
// filter "up" on every row. Other programs do not use that on the first row, which has none above.
bool is_unmarked_picture(const char *bytes, size_t size);

#endif
