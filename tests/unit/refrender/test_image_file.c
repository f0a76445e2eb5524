#include "formats/image_file.h"
#include "support/files.h"
#include "support/made_images.h"
#include "support/scratch_folder.h"
#include "unit/suite.h"

#include <png.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 9, // past one block of the interlace
    MAX_CHANNELS = 4,
};

typedef struct png_form {
    int colour_type;
    int depth;
    bool interlaced;
    bool has_key; // a tRNS chunk
    double gamma;
    bool is_srgb;
    int filters; // 0 leaves them to libpng
} png_form;

// Pixels 0 and 1 of a 16-bit image differ in their low bytes alone.
static unsigned sample_at(const png_form *form, int pixel, int channel) {
    if (form->depth == 16) {
        return ((unsigned)(pixel / 2 * 37 + channel * 91 + 5) % 256) << 8 | (unsigned)pixel;
    }
    return (unsigned)(pixel * 7 + channel * 91 + 5) % (1U << form->depth);
}

static int channels_of(const png_form *form) {
    int colours = form->colour_type == PNG_COLOR_TYPE_PALETTE ? 1
                  : form->colour_type & PNG_COLOR_MASK_COLOR  ? 3
                                                              : 1;
    return colours + (form->colour_type & PNG_COLOR_MASK_ALPHA ? 1 : 0);
}

static void describe_colours(png_structp png, png_infop info, const png_form *form) {
    png_color palette[PNG_MAX_PALETTE_LENGTH];
    png_byte alphas[PNG_MAX_PALETTE_LENGTH];
    for (int i = 0; i < PNG_MAX_PALETTE_LENGTH; i++) {
        palette[i] = (png_color){(png_byte)i, (png_byte)(255 - i), 7};
        alphas[i] = (png_byte)(i / 2);
    }
    bool has_palette = form->colour_type == PNG_COLOR_TYPE_PALETTE;
    if (has_palette) {
        png_set_PLTE(png, info, palette, 1 << form->depth);
    }
    png_color_16 key = {0, sample_at(form, 0, 0), sample_at(form, 0, 1), sample_at(form, 0, 2),
                        sample_at(form, 0, 0)};
    if (form->has_key) {
        png_set_tRNS(png, info, has_palette ? alphas : NULL, has_palette ? 1 << form->depth : 1,
                     has_palette ? NULL : &key);
    }
    if (form->gamma > 0) {
        png_set_gAMA(png, info, form->gamma);
    }
    if (form->is_srgb) {
        png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    }
}

static void write_form(const char *path, const png_form *form) {
    png_byte bytes[SIDE][SIDE * MAX_CHANNELS * 2];
    png_bytep rows[SIDE];
    for (int y = 0; y < SIDE; y++) {
        png_bytep next = rows[y] = bytes[y];
        for (int i = 0; i < SIDE * channels_of(form); i++) {
            unsigned value =
                sample_at(form, y * SIDE + i / channels_of(form), i % channels_of(form));
            if (form->depth == 16) {
                *next++ = (png_byte)(value >> 8);
            }
            *next++ = (png_byte)value;
        }
    }
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, SIDE, SIDE, form->depth, form->colour_type, form->interlaced, 0, 0);
    describe_colours(png, info, form);
    if (form->filters) {
        png_set_filter(png, 0, form->filters);
        png_set_compression_buffer_size(png, 16); // for many chunks of data
    }
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_PACKING, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static uint8_t widened(const png_form *form, int pixel, int channel) {
    unsigned value = sample_at(form, pixel, channel);
    return (uint8_t)(form->depth == 16 ? value >> 8 : value * 255 / ((1U << form->depth) - 1));
}

static void expect_texel(const png_form *form, int pixel, uint8_t *texel) {
    if (form->colour_type == PNG_COLOR_TYPE_PALETTE) {
        uint8_t index = (uint8_t)sample_at(form, pixel, 0);
        memcpy(texel, TEXEL(index, 255 - index, 7, form->has_key ? index / 2 : 255), 4);
        return;
    }
    bool is_key = form->has_key;
    for (int c = 0; c < 3; c++) {
        int channel = form->colour_type & PNG_COLOR_MASK_COLOR ? c : 0;
        texel[c] = widened(form, pixel, channel);
        is_key &= sample_at(form, pixel, channel) == sample_at(form, 0, channel);
    }
    texel[3] = form->colour_type & PNG_COLOR_MASK_ALPHA
                   ? widened(form, pixel, channels_of(form) - 1)
                   : (is_key ? 0 : 255);
}

static skink_image read_back(const char *path, image_meaning meaning) {
    skink_image image;
    failure why;
    ck_assert_msg(image_read_file(path, meaning, &image, &why), "%s", why.message);
    return image;
}

static void assert_reads_as_stored(png_form form, image_meaning meaning) {
    write_form("form.png", &form);
    skink_image image = read_back("form.png", meaning);
    uint8_t expected[SIDE * SIDE][SKINK_PIXEL_BYTES];
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        expect_texel(&form, pixel, expected[pixel]);
    }
    ck_assert_msg(images_match(&image, &(skink_image){SIDE, SIDE, (uint8_t *)expected}),
                  "type %d, depth %d, interlaced %d, key %d", form.colour_type, form.depth,
                  form.interlaced, form.has_key);
    skink_image_free(NULL, &image);
}

START_TEST(png_of_every_colour_type_depth_filter_and_interlace) {
    enter_scratch_folder();
    const int types[][3] = {{PNG_COLOR_TYPE_GRAY, 1, 16},
                            {PNG_COLOR_TYPE_PALETTE, 1, 8},
                            {PNG_COLOR_TYPE_RGB, 8, 16},
                            {PNG_COLOR_TYPE_GA, 8, 16},
                            {PNG_COLOR_TYPE_RGBA, 8, 16}};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        int variants = types[i][0] & PNG_COLOR_MASK_ALPHA ? 2 : 4;
        for (int depth = types[i][1]; depth <= types[i][2]; depth *= 2) {
            for (int variant = 0; variant < variants; variant++) {
                for (int filter = PNG_FILTER_NONE; filter <= PNG_FILTER_PAETH; filter *= 2) {
                    assert_reads_as_stored(
                        (png_form){types[i][0], depth, variant & 1, variant & 2, .filters = filter},
                        IMAGE_AS_COLOUR);
                }
            }
        }
    }
}

START_TEST(gamma_changes_colour_and_never_data) {
    enter_scratch_folder();
    assert_reads_as_stored((png_form){PNG_COLOR_TYPE_RGBA, 8, .gamma = 0.47}, IMAGE_AS_COLOUR);
    assert_reads_as_stored((png_form){PNG_COLOR_TYPE_RGBA, 8, .gamma = 0.45455, .is_srgb = true},
                           IMAGE_AS_COLOUR);
    assert_reads_as_stored((png_form){PNG_COLOR_TYPE_RGBA, 8, .gamma = 1}, IMAGE_AS_DATA);
    skink_image colour = read_back("form.png", IMAGE_AS_COLOUR);
    ck_assert_mem_eq(colour.rgba, TEXEL(43, 164, 221, 22), 4); // stored as 5, 96, 187, 22
    skink_image_free(NULL, &colour);
}

START_TEST(what_is_written_reads_back) {
    enter_scratch_folder();
    uint64_t seed = 1;
    skink_image images[] = {noise_image(33, 7, 256, &seed), bumps_image(64, 0.1),
                            bumps_image(64, 0.1), flat_image(1, 1, TEXEL(1, 2, 3, 255))};
    for (uint32_t i = 0; i < 64 * 64; i++) {
        images[2].rgba[i * SKINK_PIXEL_BYTES + 3] = 255;
    }
    for (size_t i = 0; i < sizeof images / sizeof *images; i++) {
        for (png_effort effort = PNG_QUICK; effort <= PNG_SMALL; effort++) {
            failure why;
            ck_assert(png_write_file("out.png", &images[i], effort, &why));
            skink_image again = read_back("out.png", IMAGE_AS_COLOUR);
            ck_assert_msg(images_match(&again, &images[i]), "image %zu", i);
            skink_image_free(NULL, &again);
            remove("out.png"); // once read it is an input, which no output replaces
        }
        skink_image_free(NULL, &images[i]);
    }
}

static void assert_every_cut_is_refused(const char *path) {
    size_t size = 0;
    failure why;
    char *bytes = read_file(path, &size, &why);
    for (size_t cut = 0; cut < size; cut++) {
        skink_image image;
        skink_status status = image_decode(NULL, bytes, cut, IMAGE_AS_DATA, &image, NULL);
        ck_assert_msg(status == SKINK_ERROR_INPUT && !image.rgba, "%s cut at %zu", path, cut);
    }
    skink_image image;
    skink_host small = {.limits.image_side = SIDE - 1};
    ck_assert_int_eq(image_decode(&small, bytes, size, IMAGE_AS_DATA, &image, NULL),
                     SKINK_ERROR_LIMIT);
    free(bytes);
}

START_TEST(tga_and_jpeg_are_read_unless_cut_short) {
    enter_scratch_folder();
    uint64_t seed = 2;
    skink_image noise = noise_image(SIDE, SIDE, 2, &seed);
    for (int in_runs = 0; in_runs < 2; in_runs++) {
        stbi_write_tga_with_rle = in_runs;
        ck_assert(stbi_write_tga("a.tga", SIDE, SIDE, 4, noise.rgba));
        skink_image tga = read_back("a.tga", IMAGE_AS_COLOUR);
        ck_assert(images_match(&tga, &noise));
        skink_image_free(NULL, &tga);
        assert_every_cut_is_refused("a.tga");
    }
    skink_image grey = flat_image(SIDE, SIDE, TEXEL(90, 90, 90, 255));
    ck_assert(stbi_write_jpg("a.jpg", SIDE, SIDE, 4, grey.rgba, 100));
    skink_image jpeg = read_back("a.jpg", IMAGE_AS_COLOUR);
    ck_assert(images_match(&jpeg, &grey));
    assert_every_cut_is_refused("a.jpg");
    skink_image_free(NULL, &jpeg);
    skink_image_free(NULL, &grey);
    skink_image_free(NULL, &noise);
}

START_TEST(a_broken_png_is_named_with_its_fault) {
    enter_scratch_folder();
    write_form("a.png", &(png_form){PNG_COLOR_TYPE_RGB, 8});
    assert_every_cut_is_refused("a.png");
    size_t size = 0;
    failure why;
    char *bytes = read_file("a.png", &size, &why);
    bytes[size - 13] ^= 1; // the checksum of the chunk before IEND
    ck_assert(write_file("a.png", bytes, size, &why));
    free(bytes);
    skink_image image;
    ck_assert(!image_read_file("a.png", IMAGE_AS_DATA, &image, &why));
    ck_assert_str_eq(why.message, "a.png: broken PNG: IDAT: CRC error");
}

TEST_SUITE(png_of_every_colour_type_depth_filter_and_interlace, gamma_changes_colour_and_never_data,
           what_is_written_reads_back, tga_and_jpeg_are_read_unless_cut_short,
           a_broken_png_is_named_with_its_fault)
