#include "fuzz/support.h"

#include "support/files.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define HASH_MULTIPLIER UINT64_C(0x100000001B3)

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
__typeof__(is_file) __wrap_is_file;
__typeof__(read_file) __wrap_read_file;
__typeof__(say) __wrap_say;
// NOLINTEND(bugprone-reserved-identifier)
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static struct {
    const char *path;
    const uint8_t *bytes;
    size_t size;
} served;

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    try_input(bytes, size);
    return 0;
}

const char *serve_as_file(const char *path, const uint8_t *bytes, size_t size) {
    served.bytes = bytes;
    served.size = size;
    return served.path = path;
}

bool __wrap_is_file(const char *path) {
    return served.path && strcmp(path, served.path) == 0;
}

char *__wrap_read_file(const char *path, size_t *size, failure *why) {
    if (!__wrap_is_file(path)) {
        describe_failure(why, EXIT_BAD_INPUT, "%s: there is no such file", path);
        return NULL;
    }
    *size = served.size;
    return memcpy(allocate(served.size + 1, 1), served.bytes, served.size);
}

// Formatted all the same, so that its arguments are read.
PRINTF_LIKE(1) void __wrap_say(const char *format, ...) {
    char line[FAILURE_MESSAGE_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
}

char *input_as_text(const uint8_t *bytes, size_t size) {
    return or_exit(strndup((const char *)bytes, size));
}

void report_fault(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: not true: %s\n", file, line, condition);
    abort();
}

bool refused(const failure *why, const char *path) {
    REQUIRE(why->status == EXIT_BAD_INPUT);
    REQUIRE(strncmp(why->message, path, strlen(path)) == 0 && why->message[strlen(path)]);
    return false;
}

uint64_t touch_bytes(const void *bytes, size_t size) {
    uint64_t hash = size;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * HASH_MULTIPLIER;
    }
    return hash;
}

uint64_t touch_text(const char *text) {
    return text ? touch_bytes(text, strlen(text)) : 0;
}

uint64_t touch_image(const skink_image *image) {
    return image
               ? touch_bytes(image->rgba, (size_t)image->width * image->height * SKINK_PIXEL_BYTES)
               : 0;
}

typedef struct made_texture {
    const char *name;
    uint32_t sizes[SKINK_IMAGE_KIND_COUNT][2]; // zero where it has no such image
    bool is_clear;
} made_texture;

static const made_texture textures[] = {
    {"a.png", {{16, 16}}},
    {"b.png", {{4, 4}, {16, 16}, {8, 8}}},
    {"c.png", {{7, 5}, {3, 11}}},
    {"d.png", {{4, 16}, {8, 8}, {4, 8}}},
    {"e.png", {{4, 4}, {8, 8}, {4, 4}}, .is_clear = true},
    {"f.png", {{1, 1}, {0}, {32, 32}}},
    {"g.png", {{33, 1}, {1, 1}}},
    {"h.png", {{2, 2}, {2, 2}}},
    {"h_mask.png", {{6, 6}}},
    {"crack_anylength.png", {{4, 12}, {8, 24}}},
};

static void insert_image(skink_media *media, const made_texture *texture, skink_image_kind kind) {
    skink_media_file file = {0};
    const uint32_t *size = texture->sizes[kind];
    REQUIRE(skink_image_create(NULL, size[0], size[1], &file.image, NULL) == SKINK_OK);
    bool stays_clear = texture->is_clear && kind == SKINK_IMAGE_ALBEDO;
    for (size_t i = 0; !stays_clear && i < (size_t)size[0] * size[1] * SKINK_PIXEL_BYTES; i++) {
        file.image.rgba[i] = i % 3 == 0 ? UINT8_MAX : (uint8_t)(i * i / 5);
    }
    REQUIRE(skink_media_insert(media, &(skink_media_key){texture->name, kind}, &file, NULL) ==
            SKINK_OK);
}

skink_media *make_media(void) {
    skink_media *media = NULL;
    REQUIRE(skink_media_create(NULL, NULL, &media, NULL) == SKINK_OK);
    for (size_t i = 0; i < COUNT_OF(textures); i++) {
        for (skink_image_kind kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
            if (textures[i].sizes[kind][0] > 0) {
                insert_image(media, &textures[i], kind);
            }
        }
    }
    skink_media_finish(media);
    return media;
}
