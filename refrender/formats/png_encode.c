#include "formats/image_file.h"

#include "formats/png_format.h"
#include "support/memory.h"

#include <arpa/inet.h>
#include <libdeflate.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    QUICK_LEVEL = 1,
    TRIAL_LEVEL = 4,
    TEXTURE_LEVEL = 6,
    SMALL_LEVEL = 10,
    CHUNK_COUNT = 4,
};

#define COMPANION_MARK ", companion"
static const char software[] = "Software\0" PICTURE_SOFTWARE COMPANION_MARK;

typedef struct encoder {
    const skink_image *image;
    size_t pixel_bytes;
    size_t row_bytes;
    uint8_t *filtered; // each row after the byte that names its filter
    size_t filtered_bytes;
} encoder;

static bool is_opaque(const skink_image *image) {
    uint32_t common_bits = UINT32_MAX; // whole pixels at a time, which the compiler vectorises
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        uint32_t pixel = 0;
        memcpy(&pixel, image->rgba + i * SKINK_PIXEL_BYTES, sizeof pixel);
        common_bits &= pixel;
    }
    uint8_t common[SKINK_PIXEL_BYTES];
    memcpy(common, &common_bits, sizeof common);
    return common[RGB_BYTES] == UINT8_MAX;
}

// Writes one byte past the row.
static void pack_row(const encoder *png, size_t y, uint8_t *restrict row) {
    size_t width = png->image->width;
    size_t step = png->pixel_bytes;
    const uint8_t *rgba = png->image->rgba + y * width * SKINK_PIXEL_BYTES;
    for (size_t x = 0; x < width; x++) {
        memcpy(row + x * step, rgba + x * SKINK_PIXEL_BYTES, SKINK_PIXEL_BYTES);
    }
}

static int paeth(int left, int above, int corner) {
    int to_left = abs(above - corner);
    int to_above = abs(left - corner);
    int to_corner = abs(left + above - 2 * corner);
    int other = to_above <= to_corner ? above : corner;
    return to_left <= to_above && to_left <= to_corner ? left : other;
}

// Both rows have a pixel of zeros before them.
static void filter_row(const encoder *png, int filter, const uint8_t *row, const uint8_t *above,
                       uint8_t *restrict out) {
    size_t length = png->row_bytes;
    const uint8_t *left = row - png->pixel_bytes;
    const uint8_t *corner = above - png->pixel_bytes;
    *out++ = (uint8_t)filter;
    if (filter == FILTER_NONE) {
        memcpy(out, row, length);
    } else if (filter == FILTER_PAETH) {
        for (size_t i = 0; i < length; i++) {
            out[i] = (uint8_t)(row[i] - paeth(left[i], above[i], corner[i]));
        }
    } else {
        const uint8_t *guess = filter == FILTER_SUB ? left : above;
        for (size_t i = 0; i < length; i++) {
            out[i] = (uint8_t)(row[i] - guess[i]);
        }
    }
}

static void filter_image(const encoder *png, int filter) {
    size_t stride = png->row_bytes + 2 * SKINK_PIXEL_BYTES;
    uint8_t *two_rows = allocate(2, stride);
    for (size_t y = 0; y < png->image->height; y++) {
        uint8_t *row = two_rows + y % 2 * stride + SKINK_PIXEL_BYTES;
        const uint8_t *above = two_rows + (y + 1) % 2 * stride + SKINK_PIXEL_BYTES;
        pack_row(png, y, row);
        filter_row(png, filter, row, above, png->filtered + y * (png->row_bytes + 1));
    }
    free(two_rows);
}

static size_t compress_rows(const encoder *png, int filter, int level, uint8_t *out, size_t room) {
    filter_image(png, filter);
    struct libdeflate_compressor *compressor = or_exit(libdeflate_alloc_compressor(level));
    size_t size =
        libdeflate_zlib_compress(compressor, png->filtered, png->filtered_bytes, out, room);
    libdeflate_free_compressor(compressor);
    return size;
}

// Pixel art packs best unfiltered and smooth shading filtered, and only a trial tells them apart.
static int best_filter(const encoder *png, int level, uint8_t *scratch, size_t room) {
    static const int filters[] = {FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_PAETH};
    int best = filters[0];
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        size_t size = compress_rows(png, filters[i], level, scratch, room);
        if (size < least) {
            least = size;
            best = filters[i];
        }
    }
    return best;
}

static size_t compress_image(const encoder *png, png_effort effort, uint8_t *out, size_t room) {
    if (effort != PNG_SMALL && effort != PNG_TEXTURE) {
        return compress_rows(png, FILTER_UP, QUICK_LEVEL, out, room);
    }
    int filter = best_filter(png, effort == PNG_SMALL ? TRIAL_LEVEL : QUICK_LEVEL, out, room);
    return compress_rows(png, filter, effort == PNG_SMALL ? SMALL_LEVEL : TEXTURE_LEVEL, out, room);
}

static void put_word(uint8_t *at, uint32_t value) {
    uint32_t big_endian = htonl(value);
    memcpy(at, &big_endian, sizeof big_endian);
}

static uint8_t *chunk_data(uint8_t *chunk) {
    return chunk + 2 * WORD_BYTES;
}

// Frames data that is already in place, and returns where the next chunk starts.
static uint8_t *close_chunk(uint8_t *chunk, const char name[WORD_BYTES], size_t size) {
    put_word(chunk, (uint32_t)size);
    memcpy(chunk + WORD_BYTES, name, WORD_BYTES);
    put_word(chunk_data(chunk) + size, libdeflate_crc32(0, chunk + WORD_BYTES, WORD_BYTES + size));
    return chunk + CHUNK_FRAME_BYTES + size;
}

static uint8_t *put_header(const encoder *png, uint8_t *chunk) {
    uint8_t *header = chunk_data(chunk);
    put_word(header, png->image->width);
    put_word(header + WORD_BYTES, png->image->height);
    uint8_t colour_type = COLOUR_RGB | (png->pixel_bytes == RGB_BYTES ? 0 : COLOUR_ALPHA);
    const uint8_t format[] = {CHAR_BIT, colour_type, 0, 0, 0}; // the usual methods, no interlace
    memcpy(header + 2 * WORD_BYTES, format, sizeof format);
    return close_chunk(chunk, "IHDR", HEADER_BYTES);
}

uint8_t *png_encode(const skink_image *image, png_effort effort, size_t *file_size) {
    encoder png = {image, is_opaque(image) ? RGB_BYTES : SKINK_PIXEL_BYTES};
    png.row_bytes = image->width * png.pixel_bytes;
    png.filtered_bytes = (png.row_bytes + 1) * image->height;
    png.filtered = allocate(png.filtered_bytes, 1);
    size_t room = libdeflate_zlib_compress_bound(NULL, png.filtered_bytes);
    uint8_t *file = allocate(SIGNATURE_BYTES + CHUNK_COUNT * CHUNK_FRAME_BYTES + HEADER_BYTES +
                                 sizeof software + room,
                             1);

    memcpy(file, PNG_SIGNATURE, SIGNATURE_BYTES);
    uint8_t *chunk = put_header(&png, file + SIGNATURE_BYTES);
    if (effort == PNG_PICTURE || effort == PNG_COMPANION) {
        size_t length = sizeof software - (effort == PNG_PICTURE ? sizeof COMPANION_MARK : 1);
        memcpy(chunk_data(chunk), software, length);
        chunk = close_chunk(chunk, "tEXt", length);
    }
    uint8_t *data = chunk_data(chunk);
    size_t size = compress_image(&png, effort, data, room);
    chunk = close_chunk(chunk, "IDAT", size);
    chunk = close_chunk(chunk, "IEND", 0);
    free(png.filtered);
    *file_size = (size_t)(chunk - file);
    return file;
}
