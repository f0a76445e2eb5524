// Builds the albedos of the test vectors and of some large expressions, with source images in
// memory and nothing cached, beside plain loops and Luanti. Times are the least CPU time of runs
// that take turns.
// Usage: bench_compose [LUANTI], where that is a shared object with the two functions of `peer`.
#include "luanti/composer.h"
#include "support/made_images.h"
#include "support/memory.h"
#include "support/plain_pixels.h"
#include "support/texture_vectors.h"

#include <dlfcn.h>
#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define STACK "opaque.png^clear.png^clear.png^[colorize:#c08040:100"

enum {
    RUNS = 15,
    USUAL_SIDE = 256,
    LARGE_SIDE = 810, // ten times the pixels
    PARTS_ACROSS = 8,
    PARTS = 32,
};

// Luanti's ImageSource. Both are NULL where it is not given.
static struct {
    void (*insert)(const char *name, uint32_t width, uint32_t height, const uint8_t *rgba);
    size_t (*compose)(const char *expression); // returns the pixels that it made
} peer;

typedef struct job {
    skink_composer *composer;
    LIST(const char *) expressions;
    skink_image (*plain)(const struct job *); // may be NULL
    skink_image base;
    skink_image part;
} job;

static const skink_composer_options uncached = {decode_inline_image, .cache_bytes = 1};

static size_t compose_all(const job *work) {
    size_t pixels = 0;
    for (size_t i = 0; i < work->expressions.count; i++) {
        const skink_texture *texture = NULL;
        if (skink_compose(work->composer, work->expressions.items[i], SKINK_COMPOSE_NO_COMPANIONS,
                          &texture, NULL) == SKINK_OK) {
            const skink_image *albedo = texture->albedo;
            pixels += (size_t)albedo->width * albedo->height;
        }
        skink_composer_release(work->composer, texture);
    }
    return pixels;
}

static size_t compose_by_peer(const job *work) {
    size_t pixels = 0;
    for (size_t i = 0; i < work->expressions.count; i++) {
        pixels += peer.compose(work->expressions.items[i]);
    }
    return pixels;
}

static size_t compose_plainly(const job *work) {
    skink_image result = work->plain(work);
    size_t pixels = (size_t)result.width * result.height;
    skink_image_free(NULL, &result);
    return pixels;
}

// Releases the job's list.
static void compare(const char *title, job work) {
    struct {
        const char *name;
        size_t (*run)(const job *);
        double ms;
        size_t pixels;
    } sides[] = {{"Skink", compose_all, INFINITY},
                 {"Luanti", peer.compose ? compose_by_peer : NULL, INFINITY},
                 {"plain", work.plain ? compose_plainly : NULL, INFINITY}};
    for (size_t turn = 0; turn < RUNS * COUNT_OF(sides); turn++) {
        size_t i = turn % COUNT_OF(sides);
        clock_t start = clock();
        sides[i].pixels = sides[i].run ? sides[i].run(&work) : 0;
        sides[i].ms = fmin(sides[i].ms, 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC);
    }
    puts(title);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        if (sides[i].run) {
            printf("  %-7s %8.3f ms %6.1f x Skink's time, for %zu pixels\n", sides[i].name,
                   sides[i].ms, sides[i].ms / sides[0].ms, sides[i].pixels);
        }
    }
    free(work.expressions.items);
}

static void share_with_peer(const char *name, const skink_image *image) {
    if (peer.insert) {
        peer.insert(name, image->width, image->height, image->rgba);
    }
}

static void share_vector_media(media_library *library) {
    glob_t files;
    glob(VECTORS_FOLDER "/media/*", 0, NULL, &files);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *name = strrchr(files.gl_pathv[i], '/') + 1;
        skink_media_image found;
        if (skink_media_find(media_store(library), name, SKINK_IMAGE_ALBEDO, &found, NULL) ==
            SKINK_OK) {
            share_with_peer(name, found.image);
        }
    }
    globfree(&files);
}

static void time_vectors(void) {
    failure why = {0};
    media_library *library = open_vector_media();
    share_vector_media(library);
    job work = {or_exit(composer_open(library, &uncached, &why))};
    cJSON *vectors = read_texture_vectors();
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, vectors) {
        LIST_APPEND(&work.expressions, cJSON_GetObjectItem(entry, "expr")->valuestring);
    }
    compare("The vectors", work);
    cJSON_Delete(vectors);
    skink_composer_free(work.composer);
    media_close(library);
}

static skink_image plain_stack(const job *work) {
    skink_image result;
    skink_image_copy(NULL, &work->base, &result, NULL);
    plain_lay(&result, &work->part, 0, 0);
    plain_lay(&result, &work->part, 0, 0);
    plain_colorize(&result, TEXEL(0xC0, 0x80, 0x40, 0xFF), 100);
    return result;
}

static skink_image plain_combine(const job *work) {
    uint32_t side = work->part.width;
    skink_image result;
    skink_image_create(NULL, PARTS_ACROSS * side, PARTS / PARTS_ACROSS * side, &result, NULL);
    for (uint32_t i = 0; i < PARTS; i++) {
        plain_lay(&result, &work->part, i % PARTS_ACROSS * side, i / PARTS_ACROSS * side);
    }
    return result;
}

static const char *combine_of(const char *name, uint32_t side, arena *memory) {
    char *text = format_text("[combine:%ux%u", PARTS_ACROSS * side, PARTS / PARTS_ACROSS * side);
    for (uint32_t i = 0; i < PARTS; i++) {
        text = format_text("%s:%u,%u=%s", (char *)arena_adopt(memory, text),
                           i % PARTS_ACROSS * side, i / PARTS_ACROSS * side, name);
    }
    return arena_adopt(memory, text);
}

// The media keeps the pixels.
static skink_image add_part(skink_media *media, const char *name, uint32_t side, bool opaque,
                            uint64_t *seed) {
    skink_image part = noise_image(side, side, UINT8_MAX + 1, seed);
    for (uint32_t i = 0; opaque && i < side * side; i++) {
        texel_of(&part, i % side, i / side)[3] = UINT8_MAX;
    }
    share_with_peer(name, &part);
    if (skink_media_insert(media, &(skink_media_key){name}, &(skink_media_file){part}, NULL) !=
        SKINK_OK) {
        exit(EXIT_FAILURE);
    }
    return part;
}

static void time_case(const char *title, const char *expression, job work) {
    LIST_APPEND(&work.expressions, expression);
    compare(title, work);
}

static void time_large_cases(uint32_t side) {
    skink_media *media = NULL;
    skink_composer *composer = NULL;
    if (skink_media_create(NULL, NULL, &media, NULL) != SKINK_OK ||
        skink_composer_create(NULL, media, &uncached, &composer, NULL) != SKINK_OK) {
        exit(EXIT_FAILURE);
    }
    uint64_t seed = 1;
    arena memory = {0};
    skink_image opaque = add_part(media, "opaque.png", side, true, &seed);
    skink_image clear = add_part(media, "clear.png", side, false, &seed);
    printf("\nWith parts of %u pixels a side\n", side);
    time_case("Three layers and [colorize", STACK,
              (job){composer, .plain = plain_stack, opaque, clear});
    time_case("[combine of 32 opaque parts", combine_of("opaque.png", side, &memory),
              (job){composer, .plain = plain_combine, .part = opaque});
    time_case("[combine of 32 parts with alpha", combine_of("clear.png", side, &memory),
              (job){composer, .plain = plain_combine, .part = clear});
    arena_free(&memory);
    skink_composer_free(composer);
    skink_media_free(media);
}

static bool load_peer(const char *path) {
    void *library = dlopen(path, RTLD_NOW);
    *(void **)&peer.insert = library ? dlsym(library, "peer_insert") : NULL;
    *(void **)&peer.compose = peer.insert ? dlsym(library, "peer_compose") : NULL;
    return peer.compose != NULL;
}

int main(int argc, char **argv) {
    if (argc > 1 && !load_peer(argv[1])) {
        say("%s", dlerror());
        return EXIT_FAILURE;
    }
    time_vectors();
    time_large_cases(USUAL_SIDE);
    time_large_cases(LARGE_SIDE);
    return EXIT_SUCCESS;
}
