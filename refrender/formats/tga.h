// Truevision's TGA, as Luanti reads it. stb_image drops the alpha of a 16-bit colour, and makes up
// the rest of a file that ends early.
#ifndef FORMATS_TGA_H
#define FORMATS_TGA_H

#include "support/byte_reader.h"

#include <skink/image.h>

#define TGA_ENDS_EARLY "the file ends early"

typedef struct tga_file {
    uint32_t width, height;
    unsigned type;
    unsigned descriptor;
    size_t pixel_bits, palette_bits;
    byte_reader palette, pixels;
} tga_file;

// False if the bytes are no TGA, which has no signature.
bool tga_open(const uint8_t *bytes, size_t size, tga_file *tga);

// Why its pixels cannot be read, or NULL.
const char *tga_fault(const tga_file *tga);

// Into an image of its size. False if the file ends early.
bool tga_read_pixels(tga_file *tga, skink_image *image);

#endif
