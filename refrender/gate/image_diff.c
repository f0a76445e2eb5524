#include "gate/image_diff.h"

#include "gate/statistics.h"
#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

#define BACKDROP_SHARE 0.35

enum {
    YELLOW_PER_LEVEL = 8
};

static size_t byte_count(const skink_image *image) {
    return (size_t)image->width * image->height * SKINK_PIXEL_BYTES;
}

bool have_one_size(const skink_image *a, const skink_image *b) {
    return a->width == b->width && a->height == b->height;
}

// Plain loops over words and bytes, which the compiler vectorises.
static void add_row_changes(const uint8_t *a, const uint8_t *b, size_t bytes,
                            pixel_changes *changes) {
    uint32_t count = 0;
    uint32_t changed_bits = 0;
    for (size_t at = 0; at < bytes; at += SKINK_PIXEL_BYTES) {
        uint32_t pixels[2];
        memcpy(&pixels[0], a + at, SKINK_PIXEL_BYTES);
        memcpy(&pixels[1], b + at, SKINK_PIXEL_BYTES);
        count += pixels[0] != pixels[1];
        changed_bits |= pixels[0] ^ pixels[1];
    }
    uint8_t largest = (uint8_t)changes->largest;
    for (size_t at = 0; at < bytes; at++) {
        uint8_t change = (a[at] > b[at] ? a[at] : b[at]) - (a[at] < b[at] ? a[at] : b[at]);
        largest = change > largest ? change : largest;
    }
    uint8_t changed[SKINK_PIXEL_BYTES];
    memcpy(changed, &changed_bits, sizeof changed);
    *changes =
        (pixel_changes){changes->count + count, largest, changes->touches_alpha || changed[3]};
}

pixel_changes find_changes(const skink_image *a, const skink_image *b) {
    pixel_changes changes = {0};
    size_t row_bytes = (size_t)a->width * SKINK_PIXEL_BYTES;
    for (uint32_t y = 0; y < a->height; y++) {
        if (memcmp(pixel_of(a, 0, y), pixel_of(b, 0, y), row_bytes) != 0) {
            add_row_changes(pixel_of(a, 0, y), pixel_of(b, 0, y), row_bytes, &changes);
        }
    }
    return changes;
}

static int largest_change(const uint8_t *a, const uint8_t *b) {
    int largest = 0;
    for (int channel = 0; channel < SKINK_PIXEL_BYTES; channel++) {
        int change = abs(a[channel] - b[channel]);
        largest = change > largest ? change : largest;
    }
    return largest;
}

skink_image map_changes(const skink_image *a, const skink_image *b) {
    skink_image map = {a->width, a->height, allocate(byte_count(a), 1)};
    for (size_t at = 0; at < byte_count(a); at += SKINK_PIXEL_BYTES) {
        int change = largest_change(&a->rgba[at], &b->rgba[at]);
        uint8_t grey = (uint8_t)(luma(colour_of(&a->rgba[at])) * BACKDROP_SHARE);
        uint8_t green = (uint8_t)fmin(change * YELLOW_PER_LEVEL, UINT8_MAX);
        const uint8_t changed[] = {UINT8_MAX, green, 0, UINT8_MAX};
        const uint8_t unchanged[] = {grey, grey, grey, UINT8_MAX};
        memcpy(&map.rgba[at], change > 0 ? changed : unchanged, SKINK_PIXEL_BYTES);
    }
    return map;
}
