#include "support/plain_flip.h"

#include "support/made_images.h"
#include "support/memory.h"
#include "support/vector.h"

#include <stdlib.h>

#define PIXELS_PER_DEGREE (3840 * M_PI / 180)

enum {
    RADIUS = 10,
    FEATURE_RADIUS = 9,
    SIDE = 2 * RADIUS + 1,
};

typedef struct kernels {
    vector blur[SIDE][SIDE]; // for the three opponent channels
    double feature[3][SIDE]; // a Gaussian and its two derivatives
} kernels;

typedef struct seen_pixel {
    vector lab;
    double edge;
    double point;
} seen_pixel;

static const vector rows_of_xyz[] = {
    {10135552 / 24577794.0, 8788810 / 24577794.0, 4435075 / 24577794.0},
    {2613072 / 12288897.0, 8788810 / 12288897.0, 887015 / 12288897.0},
    {1425312 / 73733382.0, 8788810 / 73733382.0, 70074185 / 73733382.0},
};
static const vector white = {0.950428545, 1, 1.088900371};

static vector to_xyz(vector rgb) {
    return (vector){dot(rows_of_xyz[0], rgb) / white.x, dot(rows_of_xyz[1], rgb),
                    dot(rows_of_xyz[2], rgb) / white.z};
}

static vector to_clamped_rgb(vector xyz) {
    const vector *m = rows_of_xyz;
    vector sum =
        plus(plus(scaled(cross(m[1], m[2]), xyz.x * white.x), scaled(cross(m[2], m[0]), xyz.y)),
             scaled(cross(m[0], m[1]), xyz.z * white.z));
    vector rgb = scaled(sum, 1 / dot(m[0], cross(m[1], m[2])));
    return (vector){fmin(fmax(rgb.x, 0), 1), fmin(fmax(rgb.y, 0), 1), fmin(fmax(rgb.z, 0), 1)};
}

static double lab_curve(double t) {
    const double delta = 6.0 / 29;
    return t > pow(delta, 3) ? cbrt(t) : t / (3 * delta * delta) + 4.0 / 29;
}

static vector to_hunt_lab(vector rgb) {
    vector xyz = to_xyz(rgb);
    double lightness = 116 * lab_curve(xyz.y) - 16;
    return (vector){lightness, 0.01 * lightness * 500 * (lab_curve(xyz.x) - lab_curve(xyz.y)),
                    0.01 * lightness * 200 * (lab_curve(xyz.y) - lab_curve(xyz.z))};
}

static double colour_distance(vector p, vector q) {
    return pow(fabs(p.x - q.x) + hypot(p.y - q.y, p.z - q.z), 0.7);
}

static double sensitivity(double a, double b, int i, int j) {
    return a * sqrt(M_PI / b) * exp(-pow(M_PI * hypot(i, j) / PIXELS_PER_DEGREE, 2) / b);
}

static void make_kernels(kernels *made) {
    for (int j = -RADIUS; j <= RADIUS; j++) {
        for (int i = -RADIUS; i <= RADIUS; i++) {
            made->blur[j + RADIUS][i + RADIUS] =
                (vector){sensitivity(1, 0.0047, i, j), sensitivity(1, 0.0053, i, j),
                         sensitivity(34.1, 0.04, i, j) + sensitivity(13.5, 0.025, i, j)};
        }
    }
    const double sigma = 0.082 * PIXELS_PER_DEGREE / 2;
    for (int order = 0; order < 3; order++) {
        double *taps = made->feature[order];
        double sums[2] = {0};
        for (int i = -FEATURE_RADIUS; i <= FEATURE_RADIUS; i++) {
            const double factors[] = {1, -i, i * i / (sigma * sigma) - 1};
            taps[i + RADIUS] = factors[order] * exp(-i * i / (2 * sigma * sigma));
            sums[taps[i + RADIUS] < 0] += fabs(taps[i + RADIUS]);
        }
        for (int i = 0; i < SIDE; i++) {
            taps[i] /= sums[taps[i] < 0];
        }
    }
}

static double linear(uint8_t level) {
    double c = level / 255.0;
    return c <= 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4);
}

static vector xyz_at(const skink_image *image, int x, int y) {
    const uint8_t *rgba = texel_of(image, (uint32_t)fmin(fmax(x, 0), image->width - 1),
                                   (uint32_t)fmin(fmax(y, 0), image->height - 1));
    return to_xyz((vector){linear(rgba[0]), linear(rgba[1]), linear(rgba[2])});
}

static seen_pixel see(const kernels *with, const skink_image *image, int x, int y) {
    vector sum = {0};
    vector weights = {0};
    double features[3][2] = {0};
    for (int j = 0; j < SIDE; j++) {
        for (int i = 0; i < SIDE; i++) {
            vector xyz = xyz_at(image, x + i - RADIUS, y + j - RADIUS);
            vector weight = with->blur[j][i];
            sum =
                plus(sum, (vector){weight.x * (116 * xyz.y - 16), weight.y * 500 * (xyz.x - xyz.y),
                                   weight.z * 200 * (xyz.y - xyz.z)});
            weights = plus(weights, weight);
            for (int order = 1; order < 3; order++) {
                features[order][0] += with->feature[order][i] * with->feature[0][j] * xyz.y;
                features[order][1] += with->feature[0][i] * with->feature[order][j] * xyz.y;
            }
        }
    }
    double luminance = (sum.x / weights.x + 16) / 116;
    vector xyz = {luminance + sum.y / weights.y / 500, luminance,
                  luminance - sum.z / weights.z / 200};
    return (seen_pixel){to_hunt_lab(to_clamped_rgb(xyz)), hypot(features[1][0], features[1][1]),
                        hypot(features[2][0], features[2][1])};
}

static double error_between(seen_pixel p, seen_pixel q) {
    double most = colour_distance(to_hunt_lab((vector){0, 1, 0}), to_hunt_lab((vector){0, 0, 1}));
    double knee = 0.4 * most;
    double distance = colour_distance(p.lab, q.lab);
    double colour =
        distance < knee ? 0.95 * distance / knee : 0.95 + 0.05 * (distance - knee) / (most - knee);
    return pow(colour, 1 - sqrt(fmax(fabs(p.edge - q.edge), fabs(p.point - q.point)) / M_SQRT2));
}

double *plain_flip(const skink_image *a, const skink_image *b) {
    kernels with = {0};
    make_kernels(&with);
    double *errors = allocate((size_t)a->width * a->height, sizeof *errors);
    for (int y = 0; y < (int)a->height; y++) {
        for (int x = 0; x < (int)a->width; x++) {
            errors[y * a->width + x] = error_between(see(&with, a, x, y), see(&with, b, x, y));
        }
    }
    return errors;
}
