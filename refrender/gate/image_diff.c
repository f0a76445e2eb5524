#include "gate/image_diff.h"

#include "gate/statistics.h"
#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

#define BACKDROP_SHARE 0.35

enum {
    YELLOW_PER_LEVEL = 8,
    ALPHA = 3,
};

static size_t byte_count(const skink_image *image) {
    return (size_t)image->width * image->height * SKINK_PIXEL_BYTES;
}

bool have_one_size(const skink_image *a, const skink_image *b) {
    return a->width == b->width && a->height == b->height;
}

int change_in_levels(int change) {
    return (change + STEPS_PER_LEVEL - 1) / STEPS_PER_LEVEL;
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
    uint8_t largest = (uint8_t)change_in_levels(changes->largest);
    for (size_t at = 0; at < bytes; at++) {
        uint8_t change = (a[at] > b[at] ? a[at] : b[at]) - (a[at] < b[at] ? a[at] : b[at]);
        largest = change > largest ? change : largest;
    }
    uint8_t changed[SKINK_PIXEL_BYTES];
    memcpy(changed, &changed_bits, sizeof changed);
    *changes = (pixel_changes){changes->count + count, largest * STEPS_PER_LEVEL,
                               changes->touches_alpha || changed[ALPHA]};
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

bool either_is_deep(const deep_image *a, const deep_image *b) {
    return a->samples || b->samples;
}

static int sample_at(const deep_image *deep, size_t at) {
    return deep->samples ? deep->samples[at] : deep->image.rgba[at] * STEPS_PER_LEVEL;
}

static int sample_change(const deep_image *a, const deep_image *b, size_t at) {
    return abs(sample_at(a, at) - sample_at(b, at));
}

// Of the pixel whose first sample is `at`.
static int largest_change(const deep_image *a, const deep_image *b, size_t at) {
    int largest = 0;
    for (int channel = 0; channel < SKINK_PIXEL_BYTES; channel++) {
        int change = sample_change(a, b, at + channel);
        largest = change > largest ? change : largest;
    }
    return largest;
}

pixel_changes find_deep_changes(const deep_image *a, const deep_image *b) {
    if (!either_is_deep(a, b)) {
        return find_changes(&a->image, &b->image);
    }
    pixel_changes changes = {0};
    for (size_t at = 0; at < byte_count(&a->image); at += SKINK_PIXEL_BYTES) {
        int change = largest_change(a, b, at);
        changes.count += change > 0;
        changes.largest = change > changes.largest ? change : changes.largest;
        changes.touches_alpha |= sample_change(a, b, at + ALPHA) > 0;
    }
    return changes;
}

static int largest_level_change(const uint8_t *a, const uint8_t *b) {
    int largest = 0;
    for (int channel = 0; channel < SKINK_PIXEL_BYTES; channel++) {
        int change = abs(a[channel] - b[channel]);
        largest = change > largest ? change : largest;
    }
    return largest;
}

skink_image map_changes(const skink_image *a, const skink_image *b) {
    return map_deep_changes(&(deep_image){*a}, &(deep_image){*b});
}

skink_image map_deep_changes(const deep_image *a, const deep_image *b) {
    bool is_deep = either_is_deep(a, b);
    const uint8_t *levels[] = {a->image.rgba, b->image.rgba};
    size_t bytes = byte_count(&a->image);
    uint8_t *map = allocate(bytes, 1);
    for (size_t at = 0; at < bytes; at += SKINK_PIXEL_BYTES) {
        int change = is_deep ? change_in_levels(largest_change(a, b, at))
                             : largest_level_change(levels[0] + at, levels[1] + at);
        if (change > 0) {
            int green = change * YELLOW_PER_LEVEL;
            const uint8_t changed[] = {UINT8_MAX, green < UINT8_MAX ? (uint8_t)green : UINT8_MAX, 0,
                                       UINT8_MAX};
            memcpy(map + at, changed, sizeof changed);
        } else {
            uint8_t grey = (uint8_t)(luma(colour_of(levels[0] + at)) * BACKDROP_SHARE);
            const uint8_t unchanged[] = {grey, grey, grey, UINT8_MAX};
            memcpy(map + at, unchanged, sizeof unchanged);
        }
    }
    return (skink_image){a->image.width, a->image.height, map};
}

void mark_hidden_changes(const deep_image *a, const deep_image *b, skink_image *map) {
    static const uint8_t cyan[] = {0, 255, 255, 255};
    static const uint8_t teal[] = {0, 96, 96, 255};
    if (!either_is_deep(a, b) && !find_changes(&a->image, &b->image).touches_alpha) {
        return;
    }
    for (size_t at = 0; at < byte_count(map); at += SKINK_PIXEL_BYTES) {
        int change = largest_change(a, b, at);
        if (sample_change(a, b, at + ALPHA) > 0) {
            memcpy(&map->rgba[at], cyan, sizeof cyan);
        } else if (change > 0 && change < STEPS_PER_LEVEL) {
            memcpy(&map->rgba[at], teal, sizeof teal);
        }
    }
}
