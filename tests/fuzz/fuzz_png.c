// A PNG, with its checksums mended. What both Skink and libpng take has the same pixels in each.
#include "formats/image_file.h"
#include "formats/png_file.h"
#include "fuzz/support.h"

#include <arpa/inet.h>
#include <libdeflate.h>
#include <png.h>
#include <stdlib.h>

enum {
    MOST_SIDE = 256
};

static void mend_checksums(uint8_t *bytes, size_t size) {
    byte_reader file = {bytes, size};
    take_bytes(&file, SIGNATURE_BYTES);
    while (has_more_bytes(&file)) {
        size_t length = WORD_BYTES + (size_t)take_big_endian(&file, WORD_BYTES);
        const uint8_t *chunk = take_bytes(&file, length + WORD_BYTES);
        if (chunk) {
            uint32_t checksum = htonl(libdeflate_crc32(0, chunk, length));
            memcpy(bytes + (chunk - bytes) + length, &checksum, sizeof checksum);
        }
    }
}

static void leave(png_structp png, png_const_charp cause) {
    (void)cause;
    png_longjmp(png, 1);
}

static void go_on(png_structp png, png_const_charp cause) {
    (void)png, (void)cause;
}

static void compare_with_libpng(FILE *file, const skink_image *own) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, leave, go_on);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    if (!setjmp(png_jmpbuf(png))) {
        png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
        png_read_png(png, info,
                     PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_GRAY_TO_RGB | PNG_TRANSFORM_STRIP_16,
                     NULL);
        size_t row_bytes = (size_t)own->width * SKINK_PIXEL_BYTES;
        REQUIRE(png_get_rowbytes(png, info) == row_bytes);
        for (size_t y = 0; y < own->height; y++) {
            REQUIRE(memcmp(png_get_rows(png, info)[y], own->rgba + y * row_bytes, row_bytes) == 0);
        }
    }
    png_destroy_read_struct(&png, &info, NULL);
}

bool try_input(const uint8_t *bytes, size_t size) {
    if (!is_png(bytes, size)) {
        return false;
    }
    uint8_t *mended = memcpy(allocate(size, 1), bytes, size);
    mend_checksums(mended, size);
    skink_image image;
    skink_host host = {.limits.image_side = MOST_SIDE};
    bool ok = image_decode(&host, mended, size, IMAGE_AS_DATA, &image, NULL) == SKINK_OK;
    if (ok) {
        FILE *file = or_exit(fmemopen(mended, size, "r"));
        compare_with_libpng(file, &image);
        fclose(file);
        skink_image_free(&host, &image);
    }
    free(mended);
    return ok;
}
