#include "formats/own_picture.h"

#include "formats/image_file.h"
#include "formats/png_format.h"
#include "support/memory.h"

#include <arpa/inet.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH_AT = 16,
    HEIGHT_AT = 20,
    COLOUR_TYPE_AT = 25,
    DATA_SIZE_AT = 33,
    DATA_NAME_AT = 37,
    DATA_AT = 41,
    BYTES_AFTER_DATA = 16, // its checksum, and IEND
    MOST_PIXELS = 1 << 26,
};

static const char fastest_data[] = "IDAT\x78\x01";

static size_t word_at(const char *bytes, size_t offset) {
    uint32_t word = 0;
    memcpy(&word, bytes + offset, sizeof word);
    return ntohl(word);
}

static bool filters_each_row_up(const char *data, size_t size, size_t row_bytes, size_t height) {
    uint8_t *rows = allocate(height, row_bytes);
    struct libdeflate_decompressor *inflater = or_exit(libdeflate_alloc_decompressor());
    bool does = libdeflate_zlib_decompress(inflater, data, size, rows, height * row_bytes, NULL) ==
                LIBDEFLATE_SUCCESS;
    for (size_t y = 0; does && y < height; y++) {
        does = rows[y * row_bytes] == FILTER_UP;
    }
    libdeflate_free_decompressor(inflater);
    free(rows);
    return does;
}

static size_t mark_bytes(const char *bytes, size_t size) {
    static const char mark[] = "tEXtSoftware\0" PICTURE_SOFTWARE;
    bool has = size >= DATA_NAME_AT + sizeof mark &&
               memcmp(bytes + DATA_NAME_AT, mark, sizeof mark - 1) == 0;
    return has ? word_at(bytes, DATA_SIZE_AT) + CHUNK_FRAME_BYTES : 0;
}

bool is_untouched_picture(const char *bytes, size_t size) {
    size_t mark = mark_bytes(bytes, size);
    if (size < mark + DATA_AT + BYTES_AFTER_DATA ||
        memcmp(bytes + mark + DATA_NAME_AT, fastest_data, strlen(fastest_data)) != 0) {
        return false;
    }
    size_t width = word_at(bytes, WIDTH_AT);
    size_t height = word_at(bytes, HEIGHT_AT);
    size_t data_size = word_at(bytes, mark + DATA_SIZE_AT);
    size_t channels = bytes[COLOUR_TYPE_AT] == COLOUR_RGB ? RGB_BYTES : SKINK_PIXEL_BYTES;
    return size == mark + DATA_AT + data_size + BYTES_AFTER_DATA && width > 0 && height > 0 &&
           width * height <= MOST_PIXELS &&
           filters_each_row_up(bytes + mark + DATA_AT, data_size, 1 + width * channels, height);
}
