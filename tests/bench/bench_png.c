// Encodes images with png_encode() and with libpng, and gives each one's CPU time and total size.
// Usage: bench_png IMAGE...
#include "formats/image_file.h"
#include "support/memory.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static size_t own_size(const skink_image *image, png_effort effort) {
    size_t size = 0;
    free(png_encode(image, effort, &size));
    return size;
}

static void count_bytes(png_structp png, png_bytep bytes __attribute__((unused)), size_t size) {
    *(size_t *)png_get_io_ptr(png) += size;
}

// Without alpha, which no frame has.
static size_t libpng_size(const skink_image *image, int level, int filters) {
    size_t size = 0;
    png_structp png = or_exit(png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL));
    png_infop info = or_exit(png_create_info_struct(png));
    png_set_write_fn(png, &size, count_bytes, NULL);
    png_set_compression_level(png, level);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, filters);
    png_set_IHDR(png, info, image->width, image->height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    png_write_info(png, info);
    png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (size_t y = 0; y < image->height; y++) {
        png_write_row(png, image->rgba + y * image->width * SKINK_PIXEL_BYTES);
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    return size;
}

typedef struct encoding {
    const char *name;
    png_effort effort;
    int level; // libpng's; 0 for png_encode()
    int filters;
    size_t bytes;
    clock_t ticks;
} encoding;

int main(int argc, char **argv) {
    encoding all[] = {
        {"Skink, quick", PNG_QUICK},
        {"libpng, level 1, up", .level = 1, PNG_FILTER_UP},
        {"Skink, small", PNG_SMALL},
        {"libpng, level 9, unfiltered", .level = 9, PNG_FILTER_NONE},
        {"libpng, level 9, adaptive", .level = 9, PNG_ALL_FILTERS},
    };
    for (int i = 1; i < argc; i++) {
        skink_image image;
        failure why;
        if (!image_read_file(argv[i], IMAGE_AS_DATA, &image, &why)) {
            say("%s", why.message);
            return EXIT_BAD_INPUT;
        }
        for (encoding *e = all; e < all + COUNT_OF(all); e++) {
            clock_t start = clock();
            e->bytes +=
                e->level ? libpng_size(&image, e->level, e->filters) : own_size(&image, e->effort);
            e->ticks += clock() - start;
        }
        skink_image_free(NULL, &image);
    }
    for (const encoding *e = all; e < all + COUNT_OF(all); e++) {
        printf("%-28s %6.2f s %10zu bytes\n", e->name, (double)e->ticks / CLOCKS_PER_SEC, e->bytes);
    }
    return EXIT_GOOD;
}
