#include "skink/relief.h"

#include "base/error.h"
#include "base/image.h"
#include "base/memory.h"
#include "texture/normal_map.h"
#include "texture/rank.h"

#include <math.h>

#define LEAST_SLOPE 0.01 // of the full height, a pixel
#define LEAST_Z_SQUARED 1e-4

enum {
    BRIGHTNESS_UNIT = 1000 * UINT8_MAX,
    LEAST_MEASURED_SIDE = 8,
    LEAST_DEPTH_SAMPLES = 100,
    LEAST_AGREEMENT_SAMPLES = 16,
};

static uint32_t before(uint32_t i, uint32_t size) {
    return i > 0 ? i - 1 : size - 1;
}

static uint32_t after(uint32_t i, uint32_t size) {
    return i + 1 < size ? i + 1 : 0;
}

// Rec. 601 luma.
static int32_t brightness(const uint8_t *texel) {
    return 299 * texel[RED] + 587 * texel[GREEN] + 114 * texel[BLUE];
}

// One column of Sobel's kernel, for both directions.
typedef struct sobel_column {
    int32_t smoothed;
    int32_t rise; // down the image
} sobel_column;

static sobel_column sobel_column_at(const skink_image *albedo, uint32_t x, uint32_t y) {
    int32_t above = brightness(pixel_at(albedo, x, before(y, albedo->height)));
    int32_t below = brightness(pixel_at(albedo, x, after(y, albedo->height)));
    return (sobel_column){above + 2 * brightness(pixel_at(albedo, x, y)) + below, below - above};
}

static void infer_row(const skink_image *albedo, uint32_t y, double strength, uint8_t *texel) {
    double slope_scale = strength / BRIGHTNESS_UNIT;
    sobel_column left = sobel_column_at(albedo, albedo->width - 1, y);
    sobel_column middle = sobel_column_at(albedo, 0, y);
    for (uint32_t x = 0; x < albedo->width; x++, texel += SKINK_PIXEL_BYTES) {
        sobel_column right = sobel_column_at(albedo, after(x, albedo->width), y);
        // A normal leans away from the rise, and the image's y runs against green.
        double nx = -slope_scale * (right.smoothed - left.smoothed);
        double ny = slope_scale * (left.rise + 2 * middle.rise + right.rise);
        double half_unit = 0.5 / sqrt(nx * nx + ny * ny + 1);
        texel[RED] = (uint8_t)(UINT8_MAX * (nx * half_unit + 0.5));
        texel[GREEN] = (uint8_t)(UINT8_MAX * (ny * half_unit + 0.5));
        texel[BLUE] = UINT8_MAX;
        texel[ALPHA] = UINT8_MAX;
        left = middle;
        middle = right;
    }
}

skink_status skink_relief_infer(const skink_host *host, const skink_image *albedo, double strength,
                                skink_image *normal, skink_error *error) {
    *normal = (skink_image){0};
    if (!isfinite(strength)) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "the strength of relief is not finite");
    }
    skink_status status = skink_image_allocate(host, albedo->width, albedo->height, normal, error);
    for (uint32_t y = 0; y < normal->height; y++) {
        infer_row(albedo, y, strength, pixel_at(normal, 0, y));
    }
    return status;
}

// The pixels either side of one, along an axis, and how far apart they lie.
typedef struct neighbours {
    uint32_t before;
    uint32_t after;
    uint32_t distance;
} neighbours;

static neighbours neighbours_of(uint32_t i, uint32_t start, uint32_t length, bool wraps) {
    if (wraps) {
        return (neighbours){before(i, length), after(i, length), 2};
    }
    uint32_t low = i > start ? i - 1 : i;
    uint32_t high = i + 1 < start + length ? i + 1 : i;
    return (neighbours){low, high, high > low ? high - low : 1};
}

// In height bytes a pixel.
typedef struct slope {
    double right;
    double down;
} slope;

static slope slope_at(const skink_image *normal, const skink_pixel_rect *face, bool wraps,
                      uint32_t x, uint32_t y) {
    neighbours across = neighbours_of(x, face->x, face->width, wraps);
    neighbours down = neighbours_of(y, face->y, face->height, wraps);
    double rise_right =
        pixel_at(normal, across.after, y)[ALPHA] - pixel_at(normal, across.before, y)[ALPHA];
    double rise_down =
        pixel_at(normal, x, down.after)[ALPHA] - pixel_at(normal, x, down.before)[ALPHA];
    return (slope){rise_right / across.distance, rise_down / down.distance};
}

// Appends, for each sampled pixel with a slope, the depth in pixels that would explain its normal.
static size_t sample_depths(const skink_image *normal, const skink_pixel_rect *face, bool wraps,
                            float *depths) {
    size_t count = 0;
    for (uint32_t y = face->y + face->y % 2; y < face->y + face->height; y += 2) {
        for (uint32_t x = face->x + face->x % 2; x < face->x + face->width; x += 2) {
            slope rise = slope_at(normal, face, wraps, x, y);
            double steepness = (fabs(rise.right) + fabs(rise.down)) / UINT8_MAX;
            if (steepness > LEAST_SLOPE) {
                const uint8_t *texel = pixel_at(normal, x, y);
                double nx = (double)normal_component(texel[RED]) / NORMAL_UNIT;
                double ny = (double)normal_component(texel[GREEN]) / NORMAL_UNIT;
                double nz = sqrt(fmax(1 - nx * nx - ny * ny, LEAST_Z_SQUARED));
                depths[count++] = (float)((fabs(nx) + fabs(ny)) / (nz * steepness));
            }
        }
    }
    return count;
}

static uint32_t at_most(uint32_t value, uint32_t limit) {
    return value < limit ? value : limit;
}

static skink_pixel_rect clipped(skink_pixel_rect face, const skink_image *image) {
    face.x = at_most(face.x, image->width);
    face.y = at_most(face.y, image->height);
    face.width = at_most(face.width, image->width - face.x);
    face.height = at_most(face.height, image->height - face.y);
    return face;
}

skink_status skink_relief_depth(const skink_host *host, const skink_image *normal,
                                const skink_relief_options *options, double *depth,
                                skink_error *error) {
    *depth = 0;
    if (normal->width < LEAST_MEASURED_SIDE || normal->height < LEAST_MEASURED_SIDE) {
        return SKINK_OK;
    }
    skink_relief_options chosen = options ? *options : (skink_relief_options){0};
    skink_pixel_rect tile = {0, 0, normal->width, normal->height};
    bool wraps = chosen.face_count == 0;
    const skink_pixel_rect *faces = wraps ? &tile : chosen.faces;
    size_t face_count = wraps ? 1 : chosen.face_count;
    size_t capacity = 0;
    for (size_t i = 0; i < face_count; i++) {
        skink_pixel_rect face = clipped(faces[i], normal);
        capacity += (size_t)((face.width + 1) / 2) * ((face.height + 1) / 2);
    }
    float *depths = skink_allocate(host, capacity, sizeof *depths, error);
    if (!depths) {
        return SKINK_ERROR_MEMORY;
    }
    size_t count = 0;
    for (size_t i = 0; i < face_count; i++) {
        skink_pixel_rect face = clipped(faces[i], normal);
        count += sample_depths(normal, &face, wraps, depths + count);
    }
    if (count >= LEAST_DEPTH_SAMPLES) {
        double per_node = chosen.pixels_per_node > 0 ? chosen.pixels_per_node : normal->width;
        *depth =
            fmin(skink_value_of_rank(depths, count, count / 2) / per_node, SKINK_MAX_RELIEF_DEPTH);
    }
    skink_release(host, depths);
    return SKINK_OK;
}

#define TELLING_ON_BOTH_AXES 0.4
#define TELLING_ON_ONE_AXIS 0.8

enum {
    BEVEL_TEXELS = 2,
    LEAST_BEVELLED_SIDE = 16,
};

typedef struct correlation {
    double products;
    double lean_squares;
    double fall_squares;
    size_t slopes;
} correlation;

static void correlate(correlation *sums, int32_t lean, double fall) {
    sums->products += lean * fall;
    sums->lean_squares += lean * lean;
    sums->fall_squares += fall * fall;
    sums->slopes += fall != 0;
}

static double coefficient(const correlation *sums) {
    return sums->slopes < LEAST_AGREEMENT_SAMPLES
               ? 0
               : sums->products / sqrt(sums->lean_squares * sums->fall_squares);
}

// Normals that were painted apart from the heights agree or disagree with them by chance.
static bool follows_heights(skink_relief_agreement found) {
    double red = fabs(found.red);
    double green = fabs(found.green);
    return fmin(red, green) >= TELLING_ON_BOTH_AXES || fmax(red, green) >= TELLING_ON_ONE_AXIS;
}

skink_relief_agreement skink_relief_agreement_of(const skink_image *normal) {
    skink_pixel_rect whole = {0, 0, normal->width, normal->height};
    correlation red = {0};
    correlation green = {0};
    // Artists bevel a tile's edge in the normals alone.
    uint32_t rim = normal->width >= LEAST_BEVELLED_SIDE && normal->height >= LEAST_BEVELLED_SIDE
                       ? BEVEL_TEXELS
                       : 0;
    for (uint32_t y = rim; y < normal->height - rim; y++) {
        for (uint32_t x = rim; x < normal->width - rim; x++) {
            slope rise = slope_at(normal, &whole, false, x, y);
            const uint8_t *texel = pixel_at(normal, x, y);
            correlate(&red, normal_component(texel[RED]), -rise.right);
            correlate(&green, normal_component(texel[GREEN]), rise.down);
        }
    }
    skink_relief_agreement found = {coefficient(&red), coefficient(&green)};
    return follows_heights(found) ? found : (skink_relief_agreement){0};
}

void skink_normal_flip_green(skink_image *normal) {
    uint8_t *end = normal->rgba + pixel_count(normal) * SKINK_PIXEL_BYTES;
    for (uint8_t *texel = normal->rgba; texel < end; texel += SKINK_PIXEL_BYTES) {
        texel[GREEN] = UINT8_MAX - texel[GREEN];
    }
}
