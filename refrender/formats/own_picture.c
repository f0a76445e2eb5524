#include "formats/own_picture.h"

#include "formats/image_file.h"
#include "formats/png_file.h"

#include <libdeflate.h>
#include <stdlib.h>

enum {
    SECOND_CHUNK_AT = SIGNATURE_BYTES + CHUNK_FRAME_BYTES + HEADER_BYTES,
    MOST_PIXELS = 1 << 26,
};

static const char fastest_stream[] = "\x78\x01";

static bool filters_each_row_up(const png_file *png) {
    size_t channels = png->colour_type == COLOUR_RGB ? RGB_BYTES : SKINK_PIXEL_BYTES;
    size_t row_bytes = 1 + png->width * channels;
    uint8_t *rows = allocate(png->height, row_bytes);
    struct libdeflate_decompressor *inflater = or_exit(libdeflate_alloc_decompressor());
    bool does =
        libdeflate_zlib_decompress(inflater, png->data.items->next, png->data.items->left, rows,
                                   png->height * row_bytes, NULL) == LIBDEFLATE_SUCCESS;
    for (size_t y = 0; does && y < png->height; y++) {
        does = rows[y * row_bytes] == FILTER_UP;
    }
    libdeflate_free_decompressor(inflater);
    free(rows);
    return does;
}

static size_t mark_bytes(const char *bytes, size_t size) {
    static const char mark[] = "tEXtSoftware\0" PICTURE_SOFTWARE;
    byte_reader file = {(const uint8_t *)bytes, size};
    take_bytes(&file, SECOND_CHUNK_AT);
    size_t length = take_big_endian(&file, WORD_BYTES);
    const uint8_t *start = take_bytes(&file, sizeof mark - 1);
    return start && memcmp(start, mark, sizeof mark - 1) == 0 ? length + CHUNK_FRAME_BYTES : 0;
}

// Its header, perhaps the mark, one chunk of data and its end fill the whole file.
bool is_untouched_picture(const char *bytes, size_t size) {
    png_file png = {0};
    bool is = is_png(bytes, size) && !png_open(bytes, size, &png) &&
              size == SECOND_CHUNK_AT + mark_bytes(bytes, size) + png.data.items->left +
                          2 * CHUNK_FRAME_BYTES &&
              memcmp(png.data.items->next, fastest_stream, strlen(fastest_stream)) == 0 &&
              (uint64_t)png.width * png.height <= MOST_PIXELS && filters_each_row_up(&png);
    png_close(&png);
    return is;
}
