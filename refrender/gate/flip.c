// The images are filtered in tiles, which keeps the work in the cache and skips what is unchanged.
#include "gate/flip.h"

#include "gate/float_maths.h"
#include "gate/statistics.h"
#include "support/memory.h"
#include "support/parallel.h"

#include <skink/maths.h>
#include <stdlib.h>

#define PIXELS_PER_DEGREE (3840 * SKINK_PI / 180)
#define FEATURE_WIDTH_DEGREES 0.082
#define DISTANCE_EXPONENT 0.7F
#define KNEE_SHARE 0.4F  // of the greatest colour distance...
#define KNEE_ERROR 0.95F // ...takes up this much of the error's range

enum {
    MARGIN = 10,       // the widest filter's radius
    NARROW_RADIUS = 6, // past which the narrow filters' taps are under 1e-9
    FEATURE_RADIUS = 9,
    TILE_WIDTH = 192,
    TILE_HEIGHT = 64,
    PADDED_WIDTH = TILE_WIDTH + 24, // both margins, in whole vectors
    PADDED_HEIGHT = TILE_HEIGHT + 2 * MARGIN,
};

enum {
    EVEN = 1,
    ODD = -1,
};

// The taps from the centre outwards.
typedef struct filter {
    float taps[MARGIN + 1];
} filter;

typedef struct flip_job {
    const skink_image *images[2];
    float *errors;
    float linear[UINT8_MAX + 1];
    filter luminance, red_green, blue_yellow[2];
    float blue_yellow_shares[2];
    filter smooth, edge, point;
    float greatest_distance;
} flip_job;

// An image's tile in opponent channels. The paper's scales and offset are left out, since they
// pass through a blur and are undone after it.
typedef struct opponent_tile {
    float luminance[PADDED_HEIGHT * PADDED_WIDTH];
    float red_green[PADDED_HEIGHT * PADDED_WIDTH];
    float blue_yellow[PADDED_HEIGHT * PADDED_WIDTH];
} opponent_tile;

// What the eye makes of one row of a tile.
typedef struct seen_row {
    float lightness[TILE_WIDTH], a[TILE_WIDTH], b[TILE_WIDTH];
    float edge[TILE_WIDTH], point[TILE_WIDTH];
} seen_row;

typedef struct triple {
    float x, y, z;
} triple;

// Linear RGB to XYZ over the white point, and back.
INLINED triple to_xyz(triple rgb) {
    return (triple){0.43389539F * rgb.x + 0.37624237F * rgb.y + 0.18986224F * rgb.z,
                    0.21263682F * rgb.x + 0.71518298F * rgb.y + 0.07218020F * rgb.z,
                    0.01775242F * rgb.x + 0.10946563F * rgb.y + 0.87278195F * rgb.z};
}

INLINED triple to_clamped_rgb(triple xyz) {
    return (triple){clamp_to_unit(3.08034199F * xyz.x - 1.53739897F * xyz.y - 0.54294302F * xyz.z),
                    clamp_to_unit(-0.92117840F * xyz.x + 1.87592998F * xyz.y + 0.04524841F * xyz.z),
                    clamp_to_unit(0.05288129F * xyz.x - 0.20401121F * xyz.y + 1.15112991F * xyz.z)};
}

INLINED float lab_curve(float t) {
    const float delta = 6.0F / 29;
    const float toe = delta * delta * delta;
    float root = cube_root(larger(t, toe));
    return t > toe ? root : t * (1 / (3 * delta * delta)) + 4.0F / 29;
}

// CIELAB, with chroma fading in the dark as Hunt found.
INLINED triple to_hunt_lab(triple rgb) {
    triple xyz = to_xyz(rgb);
    triple f = {lab_curve(xyz.x), lab_curve(xyz.y), lab_curve(xyz.z)};
    float lightness = 116 * f.y - 16;
    return (triple){lightness, lightness * 5 * (f.x - f.y), lightness * 2 * (f.y - f.z)};
}

INLINED float colour_distance(triple p, triple q) {
    float chroma = sqrtf((p.y - q.y) * (p.y - q.y) + (p.z - q.z) * (p.z - q.z));
    return power(fabsf(p.x - q.x) + chroma, DISTANCE_EXPONENT);
}

// Scales the positive taps of a whole filter to sum to 1, and the negative ones to -1.
static filter balanced(const double taps[], int radius, int symmetry) {
    double sums[2] = {0};
    for (int i = -radius; i <= radius; i++) {
        double tap = taps[abs(i)] * (i < 0 ? symmetry : 1);
        sums[tap < 0] += fabs(tap);
    }
    filter made = {0};
    for (int i = 0; i <= radius; i++) {
        made.taps[i] = (float)(taps[i] / sums[taps[i] < 0]);
    }
    return made;
}

// One axis of the contrast sensitivity a √(π/b) exp(-π² d² / b). Returns the sum over both axes.
static double make_blur(double a, double b, filter *made) {
    double taps[MARGIN + 1];
    double sum = 0;
    for (int i = 0; i <= MARGIN; i++) {
        double angle = SKINK_PI * i / PIXELS_PER_DEGREE;
        taps[i] = skink_exp(-angle * angle / b);
        sum += (i > 0 ? 2 : 1) * taps[i];
    }
    *made = balanced(taps, MARGIN, EVEN);
    return a * sqrt(SKINK_PI / b) * sum * sum;
}

// A Gaussian and its first two derivatives.
static void make_feature_filters(flip_job *job) {
    const double sigma = FEATURE_WIDTH_DEGREES * PIXELS_PER_DEGREE / 2;
    double taps[3][FEATURE_RADIUS + 1];
    for (int i = 0; i <= FEATURE_RADIUS; i++) {
        double square = i * i / (sigma * sigma);
        taps[0][i] = skink_exp(-square / 2);
        taps[1][i] = i * taps[0][i];
        taps[2][i] = (square - 1) * taps[0][i];
    }
    job->smooth = balanced(taps[0], FEATURE_RADIUS, EVEN);
    job->edge = balanced(taps[1], FEATURE_RADIUS, ODD);
    job->point = balanced(taps[2], FEATURE_RADIUS, EVEN);
}

static void prepare(flip_job *job) {
    for (int level = 0; level <= UINT8_MAX; level++) {
        job->linear[level] = (float)skink_srgb_to_linear((double)level / UINT8_MAX);
    }
    make_blur(1, 0.0047, &job->luminance);
    make_blur(1, 0.0053, &job->red_green);
    double wide = make_blur(34.1, 0.04, &job->blue_yellow[0]);
    double narrow = make_blur(13.5, 0.025, &job->blue_yellow[1]);
    job->blue_yellow_shares[0] = (float)(wide / (wide + narrow));
    job->blue_yellow_shares[1] = (float)(narrow / (wide + narrow));
    make_feature_filters(job);
    job->greatest_distance =
        colour_distance(to_hunt_lab((triple){0, 1, 0}), to_hunt_lab((triple){0, 0, 1}));
}

// Filters repeat the border pixel outwards.
static uint32_t nearest_inside(int place, uint32_t size) {
    return place < 0 ? 0 : (uint32_t)place < size ? (uint32_t)place : size - 1;
}

static bool is_tile_same(const flip_job *job, int left, int top) {
    const skink_image *a = job->images[0];
    uint32_t first = nearest_inside(left - MARGIN, a->width);
    size_t count = nearest_inside(left + TILE_WIDTH + MARGIN, a->width) - first + 1;
    bool same = true;
    for (int row = 0; same && row < PADDED_HEIGHT; row++) {
        uint32_t y = nearest_inside(top - MARGIN + row, a->height);
        same = memcmp(pixel_of(a, first, y), pixel_of(job->images[1], first, y),
                      count * SKINK_PIXEL_BYTES) == 0;
    }
    return same;
}

INLINED void load_tile(const flip_job *job, const skink_image *image, int left, int top,
                       opponent_tile *restrict tile) {
    for (int row = 0; row < PADDED_HEIGHT; row++) {
        const uint8_t *pixels =
            pixel_of(image, 0, nearest_inside(top - MARGIN + row, image->height));
        float red[PADDED_WIDTH], green[PADDED_WIDTH], blue[PADDED_WIDTH];
        for (int i = 0; i < PADDED_WIDTH; i++) {
            const uint8_t *rgba =
                pixels + nearest_inside(left - MARGIN + i, image->width) * SKINK_PIXEL_BYTES;
            red[i] = job->linear[rgba[0]];
            green[i] = job->linear[rgba[1]];
            blue[i] = job->linear[rgba[2]];
        }
        for (int i = 0; i < PADDED_WIDTH; i++) {
            triple xyz = to_xyz((triple){red[i], green[i], blue[i]});
            tile->luminance[row * PADDED_WIDTH + i] = xyz.y;
            tile->red_green[row * PADDED_WIDTH + i] = xyz.x - xyz.y;
            tile->blue_yellow[row * PADDED_WIDTH + i] = xyz.y - xyz.z;
        }
    }
}

INLINED void convolve(const float *centres, int step, filter with, int radius, int symmetry,
                      int count, float *restrict out) {
    for (int x = 0; x < count; x++) {
        float sum = with.taps[0] * centres[x];
#pragma GCC unroll 16
        for (int i = 1; i <= radius; i++) {
            float before = centres[x - i * step];
            sum += with.taps[i] * (centres[x + i * step] + (symmetry == EVEN ? before : -before));
        }
        out[x] = sum;
    }
}

INLINED void down(const float *row, filter with, int radius, int symmetry, float *padded) {
    convolve(row, PADDED_WIDTH, with, radius, symmetry, PADDED_WIDTH, padded);
}

INLINED void across(const float *padded, filter with, int radius, int symmetry, float *out) {
    convolve(padded + MARGIN, 1, with, radius, symmetry, TILE_WIDTH, out);
}

INLINED void blur(const float *row, filter with, int radius, float *out) {
    float padded[PADDED_WIDTH];
    down(row, with, radius, EVEN, padded);
    across(padded, with, radius, EVEN, out);
}

INLINED void see_colours(const flip_job *job, const opponent_tile *tile, int start,
                         seen_row *restrict seen) {
    float y[TILE_WIDTH], red_green[TILE_WIDTH], wide[TILE_WIDTH], narrow[TILE_WIDTH];
    blur(tile->luminance + start, job->luminance, NARROW_RADIUS, y);
    blur(tile->red_green + start, job->red_green, NARROW_RADIUS, red_green);
    blur(tile->blue_yellow + start, job->blue_yellow[0], MARGIN, wide);
    blur(tile->blue_yellow + start, job->blue_yellow[1], MARGIN, narrow);
    for (int i = 0; i < TILE_WIDTH; i++) {
        float blue_yellow =
            job->blue_yellow_shares[0] * wide[i] + job->blue_yellow_shares[1] * narrow[i];
        triple xyz = {y[i] + red_green[i], y[i], y[i] - blue_yellow};
        triple lab = to_hunt_lab(to_clamped_rgb(xyz));
        seen->lightness[i] = lab.x;
        seen->a[i] = lab.y;
        seen->b[i] = lab.z;
    }
}

// The length of a derivative's response along rows and down columns.
INLINED void feature_strength(const flip_job *job, const float *row, const float *smoothed,
                              filter derivative, int symmetry, float *restrict strength) {
    float padded[PADDED_WIDTH], horizontal[TILE_WIDTH], vertical[TILE_WIDTH];
    across(smoothed, derivative, FEATURE_RADIUS, symmetry, horizontal);
    down(row, derivative, FEATURE_RADIUS, symmetry, padded);
    across(padded, job->smooth, FEATURE_RADIUS, EVEN, vertical);
    for (int i = 0; i < TILE_WIDTH; i++) {
        strength[i] = sqrtf(horizontal[i] * horizontal[i] + vertical[i] * vertical[i]);
    }
}

INLINED void see_features(const flip_job *job, const float *row, seen_row *seen) {
    float smoothed[PADDED_WIDTH];
    down(row, job->smooth, FEATURE_RADIUS, EVEN, smoothed);
    feature_strength(job, row, smoothed, job->edge, ODD, seen->edge);
    feature_strength(job, row, smoothed, job->point, EVEN, seen->point);
}

INLINED void compare_rows(const seen_row *p, const seen_row *q, float greatest_distance,
                          float *restrict errors) {
    float knee = KNEE_SHARE * greatest_distance;
    float steep = KNEE_ERROR / knee;
    float shallow = (1 - KNEE_ERROR) / (greatest_distance - knee);
    for (int i = 0; i < TILE_WIDTH; i++) {
        float distance = colour_distance((triple){p->lightness[i], p->a[i], p->b[i]},
                                         (triple){q->lightness[i], q->a[i], q->b[i]});
        errors[i] = distance < knee ? distance * steep : KNEE_ERROR + (distance - knee) * shallow;
    }
    for (int i = 0; i < TILE_WIDTH; i++) {
        float change = larger(fabsf(p->edge[i] - q->edge[i]), fabsf(p->point[i] - q->point[i]));
        errors[i] = clamp_to_unit(power(errors[i], 1 - sqrtf(change * (float)M_SQRT1_2)));
    }
}

INLINED void compare_tile(const flip_job *job, int left, int top, opponent_tile tiles[2]) {
    int width = (int)job->images[0]->width;
    int height = (int)job->images[0]->height;
    for (int side = 0; side < 2; side++) {
        load_tile(job, job->images[side], left, top, &tiles[side]);
    }
    for (int row = 0; row < TILE_HEIGHT && top + row < height; row++) {
        int start = (row + MARGIN) * PADDED_WIDTH;
        seen_row seen[2];
        for (int side = 0; side < 2; side++) {
            see_colours(job, &tiles[side], start, &seen[side]);
            see_features(job, tiles[side].luminance + start, &seen[side]);
        }
        float errors[TILE_WIDTH];
        compare_rows(&seen[0], &seen[1], job->greatest_distance, errors);
        size_t count = width - left < TILE_WIDTH ? width - left : TILE_WIDTH;
        memcpy(&job->errors[(size_t)(top + row) * width + left], errors, count * sizeof *errors);
    }
}

INLINED void compare_band(void *context, size_t band) {
    const flip_job *job = context;
    int top = (int)band * TILE_HEIGHT;
    opponent_tile *tiles = or_exit(malloc(2 * sizeof *tiles));
    for (int left = 0; left < (int)job->images[0]->width; left += TILE_WIDTH) {
        if (!is_tile_same(job, left, top)) {
            compare_tile(job, left, top, tiles);
        }
    }
    free(tiles);
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void compare_band_avx2(void *context, size_t band) {
    compare_band(context, band);
}
#define COMPARE_BAND (__builtin_cpu_supports("avx2") ? compare_band_avx2 : compare_band)
#else
#define COMPARE_BAND compare_band
#endif

float *flip_errors(const skink_image *a, const skink_image *b) {
    flip_job job = {{a, b}, allocate((size_t)a->width * a->height, sizeof(float))};
    prepare(&job);
    parallel_for((a->height + TILE_HEIGHT - 1) / TILE_HEIGHT, COMPARE_BAND, &job);
    return job.errors;
}
