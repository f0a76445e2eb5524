#include "render/light_lattice.h"
#include "unit/suite.h"

#define SPACING 1.0
enum {
    SIDE = 16,
    SAMPLES_A_NODE = 8
};

static const vector up = {0, 1, 0};

// Samples a square of level ground at `height`.
static void cover(light_lattice *lattice, double height, vector normal,
                  double (*light)(double x, int number)) {
    for (int z = 0; z < SIDE * SAMPLES_A_NODE; z++) {
        for (int x = 0; x < SIDE * SAMPLES_A_NODE; x++) {
            vector at = {(x + 0.5) / SAMPLES_A_NODE, height, (z + 0.5) / SAMPLES_A_NODE};
            add_light_sample(lattice, &(lattice_place){at, normal, SPACING},
                             splat(light(at.x, x + z)));
        }
    }
}

static double found_at(const light_lattice *lattice, vector at, vector normal) {
    vector light;
    ck_assert(light_at(lattice, &(lattice_place){at, normal, SPACING}, &light));
    return light.y;
}

// Every other path finds nothing.
static double noisy_slope(double x, int number) {
    return number % 2 * 2 * (1 + x / SIDE);
}

static double dim(double x, int number) {
    (void)x, (void)number;
    return 0.01;
}

START_TEST(noise_cancels_and_a_slope_stays) {
    light_lattice *lattice = light_lattice_create();
    cover(lattice, 0.5, up, noisy_slope);
    settle_light_lattice(lattice);
    for (int step = 0; step < 20; step++) {
        double x = 4 + 0.37 * step;
        ck_assert_double_eq_tol(found_at(lattice, (vector){x, 0.5, 7.3}, up), 1 + x / SIDE, 0.02);
    }
    light_lattice_free(lattice);
}

START_TEST(a_roofs_light_does_not_reach_its_underside) {
    light_lattice *lattice = light_lattice_create();
    cover(lattice, 0.5, up, noisy_slope);
    cover(lattice, 0.4, scaled(up, -1), dim);
    settle_light_lattice(lattice);
    ck_assert_double_eq_tol(found_at(lattice, (vector){8, 0.4, 8}, scaled(up, -1)), 0.01, 1e-6);
    light_lattice_free(lattice);
}

START_TEST(far_from_every_sample_nothing_is_found) {
    light_lattice *lattice = light_lattice_create();
    cover(lattice, 0.5, up, dim);
    settle_light_lattice(lattice);
    ck_assert(!light_at(lattice, &(lattice_place){{-900, 0.5, 8}, up, SPACING}, &(vector){0}));
    light_lattice_free(lattice);
}

TEST_SUITE(noise_cancels_and_a_slope_stays, a_roofs_light_does_not_reach_its_underside,
           far_from_every_sample_nothing_is_found)
