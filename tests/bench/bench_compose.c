// Builds the albedos of the test vectors and of some large expressions, with source images in
// memory and nothing cached. Times are the least CPU time of several runs.
#include "assets/composer.h"
#include "support/made_images.h"
#include "support/memory.h"
#include "support/plain_pixels.h"
#include "support/texture_vectors.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define STACK "opaque.png^clear.png^clear.png^[colorize:#c08040:100"

enum {
    RUNS = 25,
    PART_SIDE = 256,
    PARTS_ACROSS = 8,
    PARTS = 32,
};

static const skink_composer_options uncached = {decode_inline_image, .cache_bytes = 1};

static double cpu_ms(void) {
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static bool build(skink_composer *composer, const char *expression) {
    const skink_texture *texture = NULL;
    skink_status status =
        skink_compose(composer, expression, SKINK_COMPOSE_NO_COMPANIONS, &texture, NULL);
    skink_composer_release(composer, texture);
    return status == SKINK_OK;
}

static void time_vectors(void) {
    failure why = {0};
    media_library *library = open_vector_media();
    skink_composer *composer = or_exit(composer_open(library, &uncached, &why));
    cJSON *vectors = read_texture_vectors();
    double least = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        double start = cpu_ms();
        const cJSON *vector = NULL;
        cJSON_ArrayForEach (vector, vectors) {
            build(composer, cJSON_GetObjectItemCaseSensitive(vector, "expr")->valuestring);
        }
        least = fmin(least, cpu_ms() - start);
    }
    printf("%-42s %7.3f ms  %.0f a second\n", "The vectors", least,
           1000 * cJSON_GetArraySize(vectors) / least);
    cJSON_Delete(vectors);
    skink_composer_free(composer);
    media_close(library);
}

static void time_case(const char *title, skink_composer *composer, const char *expression,
                      skink_image (*plain)(const skink_image *, const skink_image *),
                      const skink_image *base, const skink_image *part) {
    double least = INFINITY;
    double plain_least = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        double start = cpu_ms();
        if (!build(composer, expression)) {
            exit(EXIT_FAILURE);
        }
        double middle = cpu_ms();
        skink_image result = plain(base, part);
        skink_image_free(NULL, &result);
        least = fmin(least, middle - start);
        plain_least = fmin(plain_least, cpu_ms() - middle);
    }
    printf("%-42s %7.3f ms  %.1f x as fast as plain loops\n", title, least, plain_least / least);
}

static skink_image plain_stack(const skink_image *base, const skink_image *part) {
    skink_image result;
    skink_image_copy(NULL, base, &result, NULL);
    plain_lay(&result, part, 0, 0);
    plain_lay(&result, part, 0, 0);
    plain_colorize(&result, TEXEL(0xC0, 0x80, 0x40, 0xFF), 100);
    return result;
}

static skink_image plain_combine(const skink_image *base, const skink_image *part) {
    (void)base;
    skink_image result;
    skink_image_create(NULL, PARTS_ACROSS * PART_SIDE, PARTS / PARTS_ACROSS * PART_SIDE, &result,
                       NULL);
    for (uint32_t i = 0; i < PARTS; i++) {
        plain_lay(&result, part, i % PARTS_ACROSS * PART_SIDE, i / PARTS_ACROSS * PART_SIDE);
    }
    return result;
}

static const char *combine_of(const char *name, arena *memory) {
    char *text =
        format_text("[combine:%dx%d", PARTS_ACROSS * PART_SIDE, PARTS / PARTS_ACROSS * PART_SIDE);
    for (int i = 0; i < PARTS; i++) {
        text = format_text("%s:%d,%d=%s", (char *)arena_adopt(memory, text),
                           i % PARTS_ACROSS * PART_SIDE, i / PARTS_ACROSS * PART_SIDE, name);
    }
    return arena_adopt(memory, text);
}

// The media keeps the pixels.
static skink_image add_part(skink_media *media, const char *name, bool opaque, uint64_t *seed) {
    skink_image part = noise_image(PART_SIDE, PART_SIDE, UINT8_MAX + 1, seed);
    for (uint32_t i = 0; opaque && i < PART_SIDE * PART_SIDE; i++) {
        texel_of(&part, i % PART_SIDE, i / PART_SIDE)[3] = UINT8_MAX;
    }
    if (skink_media_insert(media, &(skink_media_key){name}, &(skink_media_file){part}, NULL) !=
        SKINK_OK) {
        exit(EXIT_FAILURE);
    }
    return part;
}

int main(void) {
    time_vectors();
    skink_media *media = NULL;
    skink_composer *composer = NULL;
    if (skink_media_create(NULL, NULL, &media, NULL) != SKINK_OK ||
        skink_composer_create(NULL, media, &uncached, &composer, NULL) != SKINK_OK) {
        return EXIT_FAILURE;
    }
    uint64_t seed = 1;
    arena memory = {0};
    skink_image opaque = add_part(media, "opaque.png", true, &seed);
    skink_image clear = add_part(media, "clear.png", false, &seed);
    time_case("256x256, three layers and [colorize", composer, STACK, plain_stack, &opaque, &clear);
    time_case("2048x1024 [combine of 32 opaque parts", composer, combine_of("opaque.png", &memory),
              plain_combine, NULL, &opaque);
    time_case("2048x1024 [combine of 32 parts with alpha", composer,
              combine_of("clear.png", &memory), plain_combine, NULL, &clear);
    arena_free(&memory);
    skink_composer_free(composer);
    skink_media_free(media);
    return EXIT_SUCCESS;
}
