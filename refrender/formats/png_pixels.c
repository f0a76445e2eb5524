// A PNG's data to RGBA: inflating it, undoing each row's filter, and widening the pixels.
#include "formats/deep_image.h"
#include "formats/png_file.h"

#include <libdeflate.h>
#include <stdlib.h>

enum {
    LANES = 8, // the bytes of the widest pixel. So many may be read past a row's end.
    MOST_SURPLUS_BYTES = 64 << 20, // some programs store more than the image
    ZLIB_HEADER_BYTES = 2,
    HELD_ROWS = 3, // the last that was undone, and two more
};

// Each byte of one pixel. The lanes past its end hold nothing that is kept.
typedef int16_t lanes __attribute__((vector_size(LANES * sizeof(int16_t))));
typedef uint8_t packed_lanes __attribute__((vector_size(LANES)));

// The pixels of the whole image, or of one of the seven passes of an interlace.
typedef struct pass {
    uint32_t x, y, across, down; // the first one, and the steps
} pass;

static const pass whole[] = {{0, 0, 1, 1}, {0}};
static const pass adam7[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                             {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}, {0}};

typedef struct decoder {
    const png_file *png;
    const skink_image *image;
    uint16_t *samples;
    size_t channels;
    const uint8_t *next; // row, from the byte that names its filter
} decoder;

static size_t count_in(uint32_t side, uint32_t first, uint32_t step) {
    return ((size_t)side + step - 1 - first) / step;
}

static size_t bytes_of(const decoder *job, size_t pixels) {
    return (pixels * job->channels * job->png->depth + CHAR_BIT - 1) / CHAR_BIT;
}

static lanes load_lanes(const uint8_t *from) {
    packed_lanes bytes;
    memcpy(&bytes, from, sizeof bytes);
    return __builtin_convertvector(bytes, lanes);
}

static lanes choose(lanes mask, lanes if_set, lanes if_clear) {
    return (mask & if_set) | (~mask & if_clear);
}

// Paeth's choice of the nearest to left + above - corner, in fewer steps that wait for `left`. The
// corner wins only where the threshold lies strictly between the other two.
static lanes paeth(lanes left, lanes above, lanes corner) {
    lanes threshold = 3 * corner - above - left;
    lanes swap = (left ^ above) & (left > above);
    lanes low = left ^ swap;
    lanes high = above ^ swap;
    return choose(threshold > low, choose(high > threshold, corner, low), high);
}

// How far a row has been undone.
typedef struct row_state {
    lanes left;
    lanes corner;
} row_state;

// These filters wait for the pixel on the left, so they take all of a pixel's bytes at once.
static inline lanes unfilter_pixel(row_filter filter, row_state *row, lanes above,
                                   const uint8_t *stored, uint8_t *out) {
    lanes guess = filter == FILTER_SUB       ? row->left
                  : filter == FILTER_AVERAGE ? (row->left + above) >> 1
                                             : paeth(row->left, above, row->corner);
    *row = (row_state){(load_lanes(stored) + guess) & UINT8_MAX, above};
    packed_lanes bytes = __builtin_convertvector(row->left, packed_lanes);
    memcpy(out, &bytes, sizeof bytes);
    return row->left;
}

static void unfilter_row(row_filter filter, const uint8_t *stored, const uint8_t *prior,
                         uint8_t *restrict row, size_t length, size_t step) {
    if (filter == FILTER_NONE) {
        memcpy(row, stored, length);
    } else if (filter == FILTER_UP) {
        for (size_t i = 0; i < length; i++) {
            row[i] = (uint8_t)(stored[i] + prior[i]);
        }
    } else {
        row_state state = {0};
        for (size_t i = 0; i < length; i += step) {
            unfilter_pixel(filter, &state, load_lanes(prior + i), stored + i, row + i);
        }
    }
}

// One goes on while the other waits.
static void unfilter_paeth_pair(const uint8_t *stored, const uint8_t *prior, uint8_t *upper,
                                uint8_t *lower, size_t length, size_t step) {
    row_state first = {0};
    row_state second = {0};
    for (size_t i = 0; i < length; i += step) {
        lanes above =
            unfilter_pixel(FILTER_PAETH, &first, load_lanes(prior + i), stored + i, upper + i);
        unfilter_pixel(FILTER_PAETH, &second, above, stored + length + 1 + i, lower + i);
    }
}

// Fills one or both of the rows after the first, and says how many. 0 is for an unknown filter.
static size_t unfilter_rows(decoder *job, uint8_t *const rows[HELD_ROWS], size_t length,
                            bool has_two) {
    row_filter filter = *job->next;
    const uint8_t *stored = job->next + 1;
    bool is_pair = has_two && filter == FILTER_PAETH && stored[length] == FILTER_PAETH;
    if (is_pair) {
        unfilter_paeth_pair(stored, rows[0], rows[1], rows[2], length, bytes_of(job, 1));
    } else {
        unfilter_row(filter, stored, rows[0], rows[1], length, bytes_of(job, 1));
    }
    job->next += (1 + length) << is_pair;
    return filter <= FILTER_PAETH ? 1 + is_pair : 0;
}

// These three write `count` pixels, the first at `out` and each `stride` bytes after the last.
static void widen_indices(const png_file *png, const uint8_t *row, size_t count, uint8_t *out,
                          size_t stride) {
    size_t depth = png->depth;
    for (size_t x = 0, bit = 0; x < count; x++, bit += depth) {
        size_t index = row[bit / CHAR_BIT] >> (CHAR_BIT - depth - bit % CHAR_BIT);
        memcpy(out + x * stride, png->palette[index & ((1U << depth) - 1)], SKINK_PIXEL_BYTES);
    }
}

static void widen_bytes(size_t channels, const uint8_t *row, size_t count, uint8_t *out,
                        size_t stride) {
    uint32_t alpha = 0;
    memcpy(&alpha, (uint8_t[]){0, 0, 0, channels == RGB_BYTES ? UINT8_MAX : 0}, sizeof alpha);
#pragma GCC unroll 4
    for (size_t x = 0; x < count; x++) {
        uint32_t pixel = 0;
        memcpy(&pixel, row + x * channels, sizeof pixel);
        pixel |= alpha;
        memcpy(out + x * stride, &pixel, sizeof pixel);
    }
}

static void widen_samples(const decoder *job, const uint8_t *row, size_t count, uint8_t *out,
                          size_t stride) {
    const png_file *png = job->png;
    for (; count > 0; count--, out += stride) {
        uint16_t own[SKINK_PIXEL_BYTES] = {0};
        for (size_t i = 0; i < job->channels; i++, row += png->depth / CHAR_BIT) {
            own[i] = png->depth == PNG_DEEP_BITS ? (uint16_t)(row[0] << CHAR_BIT | row[1]) : row[0];
        }
        size_t step = png->colour_type & COLOUR_RGB ? 1 : 0;
        uint16_t rgba[] = {own[0], own[step], own[2 * step], own[job->channels - 1]};
        if (!(png->colour_type & COLOUR_ALPHA)) {
            bool is_clear = png->has_transparency &&
                            memcmp(rgba, png->clear_colour, sizeof png->clear_colour) == 0;
            rgba[RGB_BYTES] = is_clear ? 0 : UINT16_MAX;
        }
        for (size_t i = 0; i < SKINK_PIXEL_BYTES; i++) {
            out[i] = (uint8_t)(job->samples ? (rgba[i] + STEPS_PER_LEVEL / 2) / STEPS_PER_LEVEL
                                            : rgba[i] >> (png->depth - CHAR_BIT));
        }
        if (job->samples) {
            memcpy(&job->samples[out - job->image->rgba], rgba, sizeof rgba);
        }
    }
}

static void widen_row(const decoder *job, const uint8_t *row, size_t count, uint8_t *out,
                      size_t stride) {
    const png_file *png = job->png;
    if (png->depth <= CHAR_BIT && job->channels == 1) {
        widen_indices(png, row, count, out, stride);
    } else if (png->depth == CHAR_BIT && job->channels >= RGB_BYTES && !png->has_transparency) {
        widen_bytes(job->channels, row, count, out, stride);
    } else {
        widen_samples(job, row, count, out, stride);
    }
}

static bool read_pass(decoder *job, pass own) {
    size_t count = count_in(job->png->width, own.x, own.across);
    size_t length = bytes_of(job, count);
    uint8_t *held = allocate(HELD_ROWS, length + LANES);
    uint8_t *rows[HELD_ROWS] = {held, held + length + LANES, held + 2 * (length + LANES)};
    size_t done = 1;
    for (size_t y = own.y; done > 0 && count > 0 && y < job->png->height;) {
        done = unfilter_rows(job, rows, length, y + own.down < job->png->height);
        for (size_t i = 1; i <= done; i++, y += own.down) {
            widen_row(job, rows[i], count,
                      job->image->rgba + (y * job->png->width + own.x) * SKINK_PIXEL_BYTES,
                      (size_t)own.across * SKINK_PIXEL_BYTES);
        }
        uint8_t *last = rows[done];
        rows[done] = rows[0];
        rows[0] = last;
    }
    free(held);
    return done > 0;
}

// RFC 1950: deflate with a window of up to 32 KiB and no dictionary, and a check on those two
// bytes.
static bool is_zlib_header(uint32_t header) {
    return (header & 0x8F20) == 0x0800 && header % 31 == 0;
}

// libpng minds a wrong sum only if it meets it along with the last row.
static enum libdeflate_result inflate_stream(byte_reader stream, bool minds_sum, uint8_t *out,
                                             size_t room, size_t needed) {
    if (!is_zlib_header(take_big_endian(&stream, ZLIB_HEADER_BYTES))) {
        return LIBDEFLATE_BAD_DATA;
    }
    size_t used = 0;
    size_t made = 0;
    struct libdeflate_decompressor *inflater = or_exit(libdeflate_alloc_decompressor());
    enum libdeflate_result result = libdeflate_deflate_decompress_ex(
        inflater, stream.next, stream.left, out, room, &used, &made);
    libdeflate_free_decompressor(inflater);
    if (result != LIBDEFLATE_SUCCESS) {
        return result;
    }
    take_bytes(&stream, used);
    uint32_t sum = take_big_endian(&stream, WORD_BYTES);
    bool is_wrong = minds_sum && made == needed && sum != libdeflate_adler32(1, out, made);
    return made < needed                ? LIBDEFLATE_SHORT_OUTPUT
           : stream.overrun || is_wrong ? LIBDEFLATE_BAD_DATA
                                        : result;
}

static enum libdeflate_result inflate_data(const png_file *png, uint8_t *out, size_t room,
                                           size_t needed) {
    const byte_reader *parts = png->data.items;
    size_t size = 0;
    for (size_t i = 0; i < png->data.count; i++) {
        size += parts[i].left;
    }
    uint8_t *joined = png->data.count > 1 ? allocate(size, 1) : NULL;
    for (size_t i = 0, at = 0; joined && i < png->data.count; at += parts[i++].left) {
        memcpy(joined + at, parts[i].next, parts[i].left);
    }
    size_t last = parts[png->data.count - 1].left;
    enum libdeflate_result result =
        inflate_stream((byte_reader){joined ? joined : parts->next, size},
                       last == 0 || last > WORD_BYTES, out, room, needed);
    free(joined);
    return result;
}

// Where each row is shorter than the image's, they fit in its end and are read before it reaches
// them. Other rows get memory of their own in `held`.
static const char *inflate_rows(decoder *job, size_t needed, uint8_t **held) {
    const png_file *png = job->png;
    size_t image_row = (size_t)png->width * SKINK_PIXEL_BYTES;
    enum libdeflate_result result = LIBDEFLATE_INSUFFICIENT_SPACE;
    if (!png->is_interlaced && 1 + bytes_of(job, png->width) + LANES <= image_row) {
        uint8_t *rows = job->image->rgba + image_row * png->height - LANES - needed;
        result = inflate_data(png, rows, needed, needed);
        job->next = rows;
    }
    for (size_t surplus = 0;
         result == LIBDEFLATE_INSUFFICIENT_SPACE && surplus <= MOST_SURPLUS_BYTES;
         surplus += MOST_SURPLUS_BYTES) {
        free(*held);
        job->next = *held = allocate(needed + surplus + LANES, 1);
        result = inflate_data(png, *held, needed + surplus, needed);
    }
    static const char *const faults[] = {
        [LIBDEFLATE_BAD_DATA] = "its pixels cannot be decompressed",
        [LIBDEFLATE_SHORT_OUTPUT] = "it has too few pixels",
        [LIBDEFLATE_INSUFFICIENT_SPACE] = "it has over 64 MiB of data past its pixels"};
    return faults[result];
}

const char *png_read_pixels(const png_file *png, const skink_image *image, uint16_t *samples) {
    bool is_rgb = (png->colour_type & (COLOUR_RGB | COLOUR_INDEXED)) == COLOUR_RGB;
    decoder job = {png, image,
                   .channels =
                       (is_rgb ? RGB_BYTES : 1) + (png->colour_type & COLOUR_ALPHA ? 1 : 0)};
    job.samples = samples;
    const pass *passes = png->is_interlaced ? adam7 : whole;
    size_t needed = 0;
    for (const pass *own = passes; own->across > 0; own++) {
        size_t length = bytes_of(&job, count_in(png->width, own->x, own->across));
        needed += length > 0 ? (1 + length) * count_in(png->height, own->y, own->down) : 0;
    }
    uint8_t *held = NULL;
    const char *fault = inflate_rows(&job, needed, &held);
    for (const pass *own = passes; !fault && own->across > 0; own++) {
        fault = read_pass(&job, *own) ? NULL : "a row has an unknown filter";
    }
    free(held);
    return fault;
}
