#include "texture/expression/geometry.h"

enum {
    SCALE_BAND_COLUMNS = 1024,   // whose sources are worked out at once
    TRANSFORM_BAND_COLUMNS = 64, // so that a turned image's source rows stay in the cache
    QUARTER_TURNS = 4,
};

static uint32_t fewer(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

void skink_fill_pixels(skink_image *result, pixel color) {
    uint8_t *pixels = result->rgba;
    size_t count = pixel_count(result);
    if (color == 0) {
        memset(pixels, 0, count * SKINK_PIXEL_BYTES);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        store_pixel(pixels, i, color);
    }
}

// Walks one axis of a scaled image.
typedef struct sampler {
    sampling how;
    uint32_t from, to; // pixels
    uint32_t taken;
    float at, step;
} sampler;

static sampler start_sampler(sampling how, uint32_t from, uint32_t to) {
    sampler axis = {how, from, to, .step = (float)from / (float)to};
    if (to % from != 0) {
        axis.at = 0.5F;
        axis.step = to > 1 ? (float)(from - 1) / (float)(to - 1) : 0;
    }
    return axis;
}

static inline uint32_t next_source(sampler *axis) {
    if (axis->how == SAMPLE_CENTRES) {
        return (uint32_t)((2 * (uint64_t)axis->taken++ + 1) * axis->from /
                          (2 * (uint64_t)axis->to));
    }
    // Over thousands of pixels the drift can pass the edge, where Luanti reads stray memory.
    uint32_t source = fewer((uint32_t)axis->at, axis->from - 1);
    axis->at += axis->step;
    return source;
}

static void scale_band(const skink_image *source, sampler down, const uint32_t *columns,
                       uint32_t left, uint32_t count, skink_image *result) {
    const uint8_t *previous = NULL;
    for (uint32_t y = 0; y < result->height; y++) {
        const uint8_t *in = pixel_at(source, 0, next_source(&down));
        uint8_t *out = pixel_at(result, left, y);
        if (in == previous) {
            memcpy(out, pixel_at(result, left, y - 1), (size_t)count * SKINK_PIXEL_BYTES);
            continue;
        }
        for (uint32_t i = 0; i < count; i++) {
            store_pixel(out, i, load_pixel(in, columns[i]));
        }
        previous = in;
    }
}

void skink_scale_pixels(const skink_image *source, sampling how, skink_image *result) {
    sampler across = start_sampler(how, source->width, result->width);
    sampler down = start_sampler(how, source->height, result->height);
    for (uint32_t left = 0; left < result->width; left += SCALE_BAND_COLUMNS) {
        uint32_t columns[SCALE_BAND_COLUMNS];
        uint32_t count = fewer(SCALE_BAND_COLUMNS, result->width - left);
        for (uint32_t i = 0; i < count; i++) {
            columns[i] = next_source(&across);
        }
        scale_band(source, down, columns, left, count, result);
    }
}

void skink_crop_pixels(const skink_image *source, uint32_t x, uint32_t y, skink_image *result) {
    for (uint32_t row = 0; row < result->height; row++) {
        memcpy(pixel_at(result, 0, row), pixel_at(source, x, y + row),
               (size_t)result->width * SKINK_PIXEL_BYTES);
    }
}

// Fills `count` pixels with copies of the first `period`, doubling what is done at each turn.
static void continue_pattern(uint8_t *pixels, size_t period, size_t count) {
    for (size_t done = period; done < count; done *= 2) {
        size_t more = count - done < done ? count - done : done;
        memcpy(pixels + done * SKINK_PIXEL_BYTES, pixels, more * SKINK_PIXEL_BYTES);
    }
}

void skink_repeat_pixels(const skink_image *source, skink_image *result) {
    for (uint32_t y = 0; y < source->height; y++) {
        uint8_t *row = pixel_at(result, 0, y);
        memcpy(row, pixel_at(source, 0, y), (size_t)source->width * SKINK_PIXEL_BYTES);
        continue_pattern(row, source->width, result->width);
    }
    continue_pattern(result->rgba, (size_t)result->width * source->height, pixel_count(result));
}

unsigned skink_transform_product(unsigned first, unsigned second) {
    // A flip reverses the turns that came before it.
    unsigned turns = second < QUARTER_TURNS ? second + first : second - first;
    return ((first ^ second) & QUARTER_TURNS) | turns % QUARTER_TURNS;
}

// Which of the source's axes each transform reads backwards.
static const struct {
    bool x, y;
} reverses[] = {{false, false}, {true, false},  {true, true},  {false, true},
                {true, false},  {false, false}, {false, true}, {true, true}};

void skink_transform_pixels(const skink_image *source, unsigned transform, skink_image *result) {
    bool x_back = reverses[transform].x;
    bool y_back = reverses[transform].y;
    ptrdiff_t x_bytes = x_back ? -SKINK_PIXEL_BYTES : SKINK_PIXEL_BYTES;
    ptrdiff_t y_bytes =
        (ptrdiff_t)source->width * (y_back ? -SKINK_PIXEL_BYTES : SKINK_PIXEL_BYTES);
    ptrdiff_t across = transform_swaps_axes(transform) ? y_bytes : x_bytes;
    ptrdiff_t down = transform_swaps_axes(transform) ? x_bytes : y_bytes;
    uint32_t band = transform_swaps_axes(transform) ? TRANSFORM_BAND_COLUMNS : result->width;
    const uint8_t *corner =
        pixel_at(source, x_back ? source->width - 1 : 0, y_back ? source->height - 1 : 0);
    for (uint32_t left = 0; left < result->width; left += band) {
        uint32_t right = fewer(left + band, result->width);
        for (uint32_t y = 0; y < result->height; y++) {
            uint8_t *out = pixel_at(result, 0, y);
            for (uint32_t x = left; x < right; x++) {
                store_pixel(out, x,
                            load_pixel(corner + (ptrdiff_t)y * down + (ptrdiff_t)x * across, 0));
            }
        }
    }
}

void skink_turn_normals(skink_image *normals, unsigned transform) {
    // Green points up and y down, so swapping the axes also negates both.
    bool swaps = transform_swaps_axes(transform);
    uint32_t red_flip = reverses[transform].x != swaps ? FULL : 0;
    uint32_t green_flip = reverses[transform].y != swaps ? FULL : 0;
    uint8_t *pixels = normals->rgba;
    size_t count = pixel_count(normals);
    for (size_t i = 0; i < count; i++) {
        pixel normal = load_pixel(pixels, i);
        uint32_t red = channel(normal, RED) ^ red_flip;
        uint32_t green = channel(normal, GREEN) ^ green_flip;
        store_pixel(pixels, i,
                    make_pixel(swaps ? green : red, swaps ? red : green, channel(normal, BLUE),
                               channel(normal, ALPHA)));
    }
}
