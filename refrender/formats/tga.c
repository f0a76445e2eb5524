#include "formats/tga.h"

enum {
    TYPE_PALETTED = 1,
    TYPE_GREY = 3,
    TYPE_IN_RUNS = 8, // added to those
    TOP_ROW_FIRST = 0x20,
    REPEAT_PACKET = 0x80,
    LONGEST_PACKET_PIXELS = 128,
    SHORT_CHANNEL_BITS = 5,
    SHORT_ALPHA_BIT = 15,
};

static size_t whole_bytes(size_t bits) {
    return (bits + CHAR_BIT - 1) / CHAR_BIT;
}

bool tga_open(const uint8_t *bytes, size_t size, tga_file *tga) {
    byte_reader from = {bytes, size};
    size_t name_bytes = take_little_endian(&from, 1);
    size_t has_palette = take_little_endian(&from, 1);
    tga->type = (unsigned)take_little_endian(&from, 1);
    take_bytes(&from, 2); // the palette's first index, which Luanti passes over
    size_t palette_length = take_little_endian(&from, 2);
    tga->palette_bits = take_little_endian(&from, 1);
    take_bytes(&from, 4); // a place on the screen
    tga->width = (uint32_t)take_little_endian(&from, 2);
    tga->height = (uint32_t)take_little_endian(&from, 2);
    tga->pixel_bits = take_little_endian(&from, 1);
    tga->descriptor = (unsigned)take_little_endian(&from, 1);
    unsigned kind = tga->type & ~TYPE_IN_RUNS;
    bool is_tga = !from.overrun && has_palette <= 1 && kind >= TYPE_PALETTED && kind <= TYPE_GREY;
    take_bytes(&from, name_bytes);
    tga->palette = take_part(&from, has_palette * palette_length * whole_bytes(tga->palette_bits));
    tga->pixels = from;
    return is_tga;
}

static bool has_type(const tga_file *tga, unsigned type) {
    return (tga->type & ~TYPE_IN_RUNS) == type;
}

const char *tga_fault(const tga_file *tga) {
    size_t pixel_bytes = whole_bytes(tga->pixel_bits);
    size_t colour_bytes =
        has_type(tga, TYPE_PALETTED) ? whole_bytes(tga->palette_bits) : pixel_bytes;
    if (tga->width == 0 || tga->height == 0 || pixel_bytes == 0 ||
        pixel_bytes > SKINK_PIXEL_BYTES || colour_bytes == 0 || colour_bytes > SKINK_PIXEL_BYTES) {
        return "its header cannot be read";
    }
    size_t most =
        tga->pixels.left / pixel_bytes * (tga->type & TYPE_IN_RUNS ? LONGEST_PACKET_PIXELS : 1);
    return (size_t)tga->width * tga->height > most || tga->pixels.overrun ? TGA_ENDS_EARLY : NULL;
}

static uint8_t widened(uint32_t bits) {
    bits &= (1U << SHORT_CHANNEL_BITS) - 1;
    return (uint8_t)(bits << (CHAR_BIT - SHORT_CHANNEL_BITS) |
                     bits >> (2 * SHORT_CHANNEL_BITS - CHAR_BIT));
}

static void unpack_colour(uint32_t packed, size_t bits, bool is_grey, uint8_t *rgba) {
    size_t bytes = whole_bytes(bits);
    for (size_t c = 0; c < 3; c++) {
        rgba[2 - c] = is_grey || bytes == 1 ? (uint8_t)packed
                      : bytes == 2          ? widened(packed >> c * SHORT_CHANNEL_BITS)
                                            : (uint8_t)(packed >> c * CHAR_BIT);
    }
    bool has_alpha = bits == 2 * CHAR_BIT || bytes == SKINK_PIXEL_BYTES;
    rgba[3] = !has_alpha               ? UINT8_MAX
              : bytes == 2 && !is_grey ? (uint8_t)(UINT8_MAX * (packed >> SHORT_ALPHA_BIT))
                                       : (uint8_t)(packed >> (bytes - 1) * CHAR_BIT);
}

static void take_pixel(tga_file *tga, uint8_t *rgba) {
    uint32_t packed = (uint32_t)take_little_endian(&tga->pixels, whole_bytes(tga->pixel_bits));
    if (!has_type(tga, TYPE_PALETTED)) {
        unpack_colour(packed, tga->pixel_bits, has_type(tga, TYPE_GREY), rgba);
        return;
    }
    byte_reader entry = tga->palette;
    size_t bytes = whole_bytes(tga->palette_bits);
    take_bytes(&entry, packed * bytes);
    unpack_colour((uint32_t)take_little_endian(&entry, bytes), tga->palette_bits, false, rgba);
}

bool tga_read_pixels(tga_file *tga, skink_image *image) {
    uint8_t rgba[SKINK_PIXEL_BYTES] = {0};
    size_t left = 0; // of the packet
    bool repeats = false;
    for (size_t row = 0; row < tga->height && !tga->pixels.overrun; row++) {
        size_t y = tga->descriptor & TOP_ROW_FIRST ? row : tga->height - 1 - row;
        for (size_t x = 0; x < tga->width; x++, left--) {
            bool starts_packet = left == 0;
            if (starts_packet) {
                size_t packet = tga->type & TYPE_IN_RUNS ? take_little_endian(&tga->pixels, 1) : 0;
                left = packet % REPEAT_PACKET + 1;
                repeats = packet & REPEAT_PACKET;
            }
            if (starts_packet || !repeats) {
                take_pixel(tga, rgba);
            }
            memcpy(&image->rgba[(y * tga->width + x) * SKINK_PIXEL_BYTES], rgba, sizeof rgba);
        }
    }
    return !tga->pixels.overrun;
}
