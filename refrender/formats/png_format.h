// What PNG's reader and writer share. Both leave the compression to libdeflate, which is several
// times as fast as the zlib under libpng, and so are left with a few chunks and the row filters.
#ifndef FORMATS_PNG_FORMAT_H
#define FORMATS_PNG_FORMAT_H

#define PNG_SIGNATURE "\x89PNG\r\n\x1A\n"

enum {
    SIGNATURE_BYTES = sizeof PNG_SIGNATURE - 1,
    WORD_BYTES = 4, // of a number, and of a chunk's name
    HEADER_BYTES = 13,
    CHUNK_FRAME_BYTES = 3 * WORD_BYTES, // length, name and checksum
    RGB_BYTES = 3,
};

// The bits of a colour type.
enum {
    COLOUR_INDEXED = 1,
    COLOUR_RGB = 2,
    COLOUR_ALPHA = 4,
};

typedef enum row_filter {
    FILTER_NONE,
    FILTER_SUB,
    FILTER_UP,
    FILTER_AVERAGE,
    FILTER_PAETH,
} row_filter;

#endif
