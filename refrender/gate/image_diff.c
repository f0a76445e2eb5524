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

size_t count_changed_pixels(const skink_image *a, const skink_image *b) {
    size_t changed = 0;
    size_t end = byte_count(a);
    for (size_t at = 0; at < end; at += SKINK_PIXEL_BYTES) {
        changed += memcmp(&a->rgba[at], &b->rgba[at], SKINK_PIXEL_BYTES) != 0;
    }
    return changed;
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
