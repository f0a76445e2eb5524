// What must hold of every composed texture, tried on seeded random ones.
#include "support/composing.h"
#include "support/made_images.h"
#include "support/memory.h"
#include "support/plain_pixels.h"
#include "unit/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TRANSFORMS = 8,
    ANY_BYTE = 256,
    PARTS = 4,
    RANDOM_CASES = 3000,
};

// For an odd rise, the bytes of it and of its opposite lie evenly about 127.5.
static uint8_t slope_byte(int rise) {
    return (uint8_t)(rise > 0 ? 127 - rise / 2 : 128 - rise / 2);
}

// The `_n`, green up, of the heights in an image's alpha.
static skink_image normals_of(const skink_image *heights) {
    uint32_t width = heights->width;
    uint32_t height = heights->height;
    skink_image normals = flat_image(width, height, TEXEL(0));
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            int rightwards = texel_of(heights, (x + 1) % width, y)[3] -
                             texel_of(heights, (x + width - 1) % width, y)[3];
            int upwards = texel_of(heights, x, (y + height - 1) % height)[3] -
                          texel_of(heights, x, (y + 1) % height)[3];
            memcpy(
                texel_of(&normals, x, y),
                TEXEL(slope_byte(rightwards), slope_byte(upwards), 255, texel_of(heights, x, y)[3]),
                SKINK_PIXEL_BYTES);
        }
    }
    return normals;
}

// Heights two texels apart differ in parity, so no slope is 0, which has no byte of its own.
static skink_image random_heights(uint64_t *seed) {
    skink_image heights = noise_image(4 * (1 + seeded_below(seed, 20)),
                                      4 * (1 + seeded_below(seed, 20)), ANY_BYTE, seed);
    for (uint32_t y = 0; y < heights.height; y++) {
        for (uint32_t x = 0; x < heights.width; x++) {
            uint8_t *height = &texel_of(&heights, x, y)[3];
            *height = (uint8_t)((*height & ~1U) | (x / 2 + y / 2) % 2);
        }
    }
    return heights;
}

static void assert_normals_follow(const char *between, int first, int second) {
    char *expression = format_text("field.png^[transform%d%s%d", first, between, second);
    const skink_texture *turned = composed(expression);
    skink_image expected = normals_of(turned->albedo);
    ck_assert_msg(images_match(turned->normal, &expected), "%s", expression);
    skink_image_free(NULL, &expected);
    free(expression);
}

START_TEST(the_normals_of_a_transformed_field_are_its_transformed_normals) {
    for (uint64_t round = 1; round <= 8; round++) {
        uint64_t seed = round;
        start_composing(NULL, NULL);
        skink_image heights = random_heights(&seed);
        insert_image("field.png", SKINK_IMAGE_NORMAL, normals_of(&heights));
        insert_image("field.png", SKINK_IMAGE_ALBEDO, heights);
        for (int pair = 0; pair < TRANSFORMS * TRANSFORMS; pair++) {
            assert_normals_follow("", pair / TRANSFORMS, pair % TRANSFORMS);
            assert_normals_follow("^[transform", pair / TRANSFORMS, pair % TRANSFORMS);
        }
    }
}

static char *random_expression(uint64_t *seed, int depth);

static char *random_argument(uint64_t *seed, int depth) {
    char *plain = random_expression(seed, depth);
    char *escaped = allocate(2 * strlen(plain) + 1, 1);
    char *out = escaped;
    for (const char *in = plain; *in; in++) {
        if (strchr("\\^:", *in)) {
            *out++ = '\\';
        }
        *out++ = *in;
    }
    free(plain);
    return escaped;
}

// `#` is a digit from 1 to 9, `?` a part's name, `*` an expression and `@` an escaped one.
static char *random_step(uint64_t *seed, int depth, bool is_first) {
    static const char *const forms[] = {"?",
                                        "(*)",
                                        "[combine:1#x#:#,-#=@:-#,#=@",
                                        "[lowpart:#0:@",
                                        "[fill:#x#:red",
                                        "[transform#",
                                        "[resize:#x1#",
                                        "[opacity:1##",
                                        "[noalpha",
                                        "[mask:@",
                                        "[overlay:@",
                                        "[hardlight:@",
                                        "[verticalframe:#:#",
                                        "[sheet:2x3:1,2",
                                        "[crack:#:#",
                                        "[cracko:2:1:#",
                                        "[invert:a",
                                        "[colorize:blue:#0",
                                        "[makealpha:0,0,0",
                                        "[png:AAAAgA",
                                        "?"};
    const uint32_t starters = 5; // the forms that need no base
    uint32_t choices = depth == 0 ? 1 : is_first ? starters : COUNT_OF(forms);
    char *text = format_text("%s", "");
    for (const char *form = forms[seeded_below(seed, choices)]; *form; form++) {
        char *piece = *form == '#'   ? format_text("%u", 1 + seeded_below(seed, 9))
                      : *form == '?' ? format_text("%u.png", seeded_below(seed, PARTS))
                      : *form == '*' ? random_expression(seed, depth - 1)
                      : *form == '@' ? random_argument(seed, depth - 1)
                                     : format_text("%c", *form);
        char *longer = format_text("%s%s", text, piece);
        free(piece);
        free(text);
        text = longer;
    }
    return text;
}

static char *random_expression(uint64_t *seed, int depth) {
    char *text = random_step(seed, depth, true);
    for (uint32_t steps = seeded_below(seed, 4); steps > 0; steps--) {
        char *step = random_step(seed, depth, false);
        char *longer = format_text("%s^%s", text, step);
        free(step);
        free(text);
        text = longer;
    }
    return text;
}

// Maps whose sizes have nothing to do with their art's. Marks the bytes that each `_s` holds.
static void add_random_parts(uint64_t *seed, bool given[SKINK_PIXEL_BYTES][ANY_BYTE]) {
    static const char *const names[] = {"0.png", "1.png", "2.png", "3.png", "crack_anylength.png"};
    start_composing(NULL, NULL);
    for (size_t part = 0; part < COUNT_OF(names); part++) {
        for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
            if (kind != SKINK_IMAGE_ALBEDO && seeded_below(seed, 4) == 0) {
                continue;
            }
            uint32_t variety = kind == SKINK_IMAGE_ALBEDO ? 1 + seeded_below(seed, 9) : 4;
            uint32_t width = 3 + seeded_below(seed, 12);
            skink_image image = noise_image(width, 3 + seeded_below(seed, 12), variety, seed);
            for (size_t i = 0; kind == SKINK_IMAGE_SPECULAR && i < (size_t)4 * width * image.height;
                 i++) {
                given[i % SKINK_PIXEL_BYTES][image.rgba[i]] = true;
            }
            insert_image(names[part], (skink_image_kind)kind, image);
        }
    }
}

static bool holds_only(const skink_image *specular, bool given[SKINK_PIXEL_BYTES][ANY_BYTE]) {
    for (size_t i = 0; i < (size_t)specular->width * specular->height * SKINK_PIXEL_BYTES; i++) {
        if (i % SKINK_PIXEL_BYTES != 0 && !given[i % SKINK_PIXEL_BYTES][specular->rgba[i]]) {
            return false;
        }
    }
    return true;
}

START_TEST(a_categorical_channel_holds_only_what_an_input_had) {
    int with_specular = 0;
    for (uint64_t round = 1; round <= RANDOM_CASES; round++) {
        uint64_t seed = round;
        bool given[SKINK_PIXEL_BYTES][ANY_BYTE] = {[1][10] = true, [2][0] = true, [3][255] = true};
        add_random_parts(&seed, given);
        char *expression = random_expression(&seed, 2);
        const skink_texture *texture = composed_with(expression, SKINK_COMPOSE_FINE_ALBEDO);
        const skink_texture *bare = composed_with(expression, SKINK_COMPOSE_NO_COMPANIONS);
        ck_assert_msg(images_match(texture->albedo, bare->albedo), "%s", expression);
        ck_assert_msg(!texture->specular || holds_only(texture->specular, given), "%s", expression);
        with_specular += texture->specular != NULL;
        free(expression);
    }
    ck_assert_int_gt(with_specular, RANDOM_CASES / 2);
}

static skink_image add_noise(const char *name, uint32_t width, uint64_t *seed) {
    skink_image image = noise_image(width, 200, ANY_BYTE, seed);
    skink_image copy;
    ck_assert_int_eq(skink_image_copy(NULL, &image, &copy, NULL), SKINK_OK);
    insert_image(name, SKINK_IMAGE_ALBEDO, copy);
    return image;
}

START_TEST(the_vector_loops_agree_with_the_plain_ones_at_every_width) {
    for (uint32_t width = 1; width <= 70; width++) {
        uint64_t seed = width;
        start_composing(NULL, NULL);
        skink_image base = add_noise("base.png", width + 1, &seed);
        skink_image top = add_noise("top.png", width, &seed);
        skink_image shade = add_noise("shade.png", width + 1, &seed);
        int ratio = (int)seeded_below(&seed, ANY_BYTE);
        plain_lay(&base, &top, 1, 0);
        plain_colorize(&base, TEXEL(0x12, 0x9A, 0xFE, 0x70), ratio);
        plain_overlay(&base, &shade);
        char *expression = format_text(
            "base.png^[combine:0x0:1,0=top.png^[colorize:#129AFE70:%d^[overlay:shade.png", ratio);
        ck_assert_msg(images_match(composed(expression)->albedo, &base), "width %u", width);
        free(expression);
        skink_image_free(NULL, &base);
        skink_image_free(NULL, &top);
        skink_image_free(NULL, &shade);
    }
}

TEST_SUITE(the_normals_of_a_transformed_field_are_its_transformed_normals,
           a_categorical_channel_holds_only_what_an_input_had,
           the_vector_loops_agree_with_the_plain_ones_at_every_width)
