// Reads a PNG. It follows libpng, and so Luanti, in which faults it passes over.
#ifndef FORMATS_PNG_FILE_H
#define FORMATS_PNG_FILE_H

#include "formats/png_format.h"
#include "support/byte_reader.h"
#include "support/memory.h"

#include <skink/image.h>

enum {
    PNG_DEEP_BITS = 16,
    PALETTE_ROOM = 256,
};

typedef struct png_file {
    uint32_t width, height;
    uint32_t depth; // bits a sample
    uint32_t colour_type;
    bool is_interlaced;
    uint8_t palette[PALETTE_ROOM][SKINK_PIXEL_BYTES]; // also for greys of up to 8 bits
    size_t palette_count;
    bool has_transparency;
    uint16_t clear_colour[RGB_BYTES];
    double gamma; // 0 where none is given
    bool is_srgb;
    LIST(byte_reader) data; // of each IDAT, in the file's own bytes
    char fault[32];
} png_file;

bool is_png(const void *bytes, size_t size);

// Each of these two gives the cause of a failure, or NULL. Close the file either way.
const char *png_open(const void *bytes, size_t size, png_file *png);

// Fills an image of the file's size. `samples` is NULL, or has room for four a pixel of a 16-bit
// file. The image then has them rounded, and otherwise has their high bytes.
const char *png_read_pixels(const png_file *png, const skink_image *image, uint16_t *samples);

void png_close(png_file *png);

#endif
