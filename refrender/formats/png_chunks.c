// Everything of a PNG but its pixels. A faulty chunk that is not critical is passed over.
#include "formats/png_file.h"

#include <ctype.h>
#include <libdeflate.h>
#include <stdio.h>
#include <stdlib.h>

#define GAMMA_UNITS 100000.0

enum {
    LEAST_GAMMA = 16, // these two, in those units, are libpng's limits
    MOST_GAMMA = 625000000,
    SRGB_INTENTS = 4,
};

typedef struct chunk {
    const char *name;
    byte_reader data;
    bool is_intact;
} chunk;

bool is_png(const void *bytes, size_t size) {
    return size >= SIGNATURE_BYTES && memcmp(bytes, PNG_SIGNATURE, SIGNATURE_BYTES) == 0;
}

static bool is_named(const chunk *own, const char *name) {
    return memcmp(own->name, name, WORD_BYTES) == 0;
}

static bool is_critical(const chunk *own) {
    return isupper((unsigned char)own->name[0]);
}

static const char *blame(png_file *png, const chunk *own, const char *cause) {
    snprintf(png->fault, sizeof png->fault, "%.4s: %s", own->name, cause);
    return png->fault;
}

static const char *take_chunk(byte_reader *file, png_file *png, chunk *own) {
    size_t length = take_big_endian(file, WORD_BYTES);
    own->name = (const char *)take_bytes(file, WORD_BYTES);
    own->data = take_part(file, length);
    uint32_t checksum = take_big_endian(file, WORD_BYTES);
    if (file->overrun) {
        return "the file ends early";
    }
    for (size_t i = 0; i < WORD_BYTES; i++) {
        if (!isalpha((unsigned char)own->name[i])) {
            return "a chunk has no name";
        }
    }
    own->is_intact = libdeflate_crc32(0, own->name, WORD_BYTES + length) == checksum;
    return own->is_intact || !is_critical(own) ? NULL : blame(png, own, "CRC error");
}

static bool is_known_form(uint32_t colour_type, uint32_t depth) {
    static const uint8_t depths[] = {[0] = 1 | 2 | 4 | 8 | 16,
                                     [COLOUR_RGB] = 8 | 16,
                                     [COLOUR_RGB | COLOUR_INDEXED] = 1 | 2 | 4 | 8,
                                     [COLOUR_ALPHA] = 8 | 16,
                                     [COLOUR_RGB | COLOUR_ALPHA] = 8 | 16};
    return colour_type < COUNT_OF(depths) && (depth & (depth - 1)) == 0 &&
           (depths[colour_type] & depth) != 0;
}

static bool has_greys_in_palette(const png_file *png) {
    return png->colour_type == 0 && png->depth <= CHAR_BIT;
}

// An index past the palette's end is black.
static void start_palette(png_file *png) {
    unsigned step = has_greys_in_palette(png) ? UINT8_MAX / ((1U << png->depth) - 1) : 0;
    for (unsigned i = 0; i < PALETTE_ROOM; i++) {
        memset(png->palette[i], (uint8_t)(i * step), RGB_BYTES);
        png->palette[i][RGB_BYTES] = UINT8_MAX;
    }
}

static const char *read_header(chunk *own, png_file *png) {
    if (!is_named(own, "IHDR") || own->data.left != HEADER_BYTES) {
        return "it has no header";
    }
    png->width = take_big_endian(&own->data, WORD_BYTES);
    png->height = take_big_endian(&own->data, WORD_BYTES);
    png->depth = take_big_endian(&own->data, 1);
    png->colour_type = take_big_endian(&own->data, 1);
    // The methods of compression and of filtering must be 0, and the interlace follows them.
    uint32_t methods = take_big_endian(&own->data, 3);
    png->is_interlaced = methods == 1;
    if (png->width - 1 >= INT32_MAX || png->height - 1 >= INT32_MAX || methods > 1 ||
        !is_known_form(png->colour_type, png->depth)) {
        return blame(png, own, "invalid");
    }
    start_palette(png);
    return NULL;
}

// In a file that is not indexed it is only a suggestion.
static const char *read_palette(chunk *own, png_file *png) {
    size_t count = own->data.left / RGB_BYTES;
    bool is_used = png->colour_type & COLOUR_INDEXED;
    if (png->palette_count > 0 || own->data.left == 0 ||
        (is_used && (count > PALETTE_ROOM || own->data.left % RGB_BYTES))) {
        return blame(png, own, "invalid");
    }
    png->has_transparency &= !(png->colour_type & COLOUR_RGB); // that came too early
    png->palette_count = is_used && count >> png->depth ? (size_t)1 << png->depth : count;
    for (size_t i = 0; is_used && i < png->palette_count; i++) {
        memcpy(png->palette[i], take_bytes(&own->data, RGB_BYTES), RGB_BYTES);
    }
    return NULL;
}

static bool read_transparency(byte_reader *data, png_file *png) {
    size_t size = data->left;
    if (png->colour_type & COLOUR_INDEXED) {
        for (size_t i = 0; i < size && size <= png->palette_count; i++) {
            png->palette[i][RGB_BYTES] = data->next[i];
        }
        return size > 0 && size <= png->palette_count;
    }
    size_t channels = png->colour_type & COLOUR_RGB ? RGB_BYTES : 1;
    if (png->colour_type & COLOUR_ALPHA || size != channels * sizeof *png->clear_colour) {
        return false;
    }
    for (size_t i = 0; i < RGB_BYTES; i++) {
        uint32_t sample = i < channels ? take_big_endian(data, 2) : *png->clear_colour;
        png->clear_colour[i] = (uint16_t)(sample & ((1U << png->depth) - 1));
    }
    if (has_greys_in_palette(png)) {
        png->palette[*png->clear_colour][RGB_BYTES] = 0;
    }
    return true;
}

static void read_ancillary(chunk *own, png_file *png) {
    bool is_before_palette = png->palette_count == 0;
    if (is_named(own, "tRNS")) {
        png->has_transparency = png->has_transparency || read_transparency(&own->data, png);
    } else if (is_named(own, "sRGB") && is_before_palette) {
        png->is_srgb |= own->data.left == 1 && *own->data.next < SRGB_INTENTS;
    } else if (is_named(own, "gAMA") && is_before_palette && png->gamma == 0 &&
               own->data.left == WORD_BYTES) {
        uint32_t gamma = take_big_endian(&own->data, WORD_BYTES);
        png->gamma = gamma >= LEAST_GAMMA && gamma <= MOST_GAMMA ? gamma / GAMMA_UNITS : 0;
    }
}

static const char *read_before_data(chunk *own, png_file *png) {
    if (is_named(own, "PLTE")) {
        return read_palette(own, png);
    }
    if (is_critical(own)) {
        return blame(png, own, "unknown, or out of place");
    }
    if (own->is_intact) {
        read_ancillary(own, png);
    }
    return NULL;
}

const char *png_open(const void *bytes, size_t size, png_file *png) {
    *png = (png_file){0};
    byte_reader file = {bytes, size};
    take_bytes(&file, SIGNATURE_BYTES);
    chunk own;
    const char *fault = take_chunk(&file, png, &own);
    fault = fault ? fault : read_header(&own, png);
    while (!fault && !(fault = take_chunk(&file, png, &own)) && !is_named(&own, "IDAT")) {
        fault = read_before_data(&own, png);
    }
    for (; !fault && is_named(&own, "IDAT"); fault = take_chunk(&file, png, &own)) {
        LIST_APPEND(&png->data, own.data);
    }
    while (!fault && !is_named(&own, "IEND")) {
        fault = is_named(&own, "IHDR") ? blame(png, &own, "out of place")
                                       : take_chunk(&file, png, &own);
    }
    bool lacks_palette = png->colour_type & COLOUR_INDEXED && png->palette_count == 0;
    return !fault && lacks_palette ? "it has no palette" : fault;
}

void png_close(png_file *png) {
    free(png->data.items);
}
