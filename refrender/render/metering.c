#include "render/metering.h"

#include "support/vector.h"

#include <skink/maths.h>

#define UNADAPTED_LUMA 0.27 // gets an exposure of 1
#define OPEN_ALBEDO 0.08    // what a view in the open comes to, under a light of 1
#define MOST_EXPOSURE 64.0
#define LEAST_EXPOSURE 0.05

// An eye makes up for these powers of a change in the light. So a night stays darker than a day,
// and the shade of a wood or a room is opened further than that.
#define ADAPTATION_TO_THE_HOUR 0.47
#define ADAPTATION_TO_SHADE 0.66

// The zones' luma is averaged at this power, so that a small, bright window counts for little.
#define ZONE_POWER 0.25

enum {
    ZONES_A_SIDE = 16,
    STEPS_A_UNIT = 100,
};

// Zones are large enough for a traced frame's noise to cancel in them.
static double zone_luma(const drawn_frame *drawn, size_t column, size_t row) {
    size_t width = drawn->image.width;
    size_t height = drawn->image.height;
    double sum = 0;
    size_t count = 0;
    for (size_t y = row * height / ZONES_A_SIDE; y * ZONES_A_SIDE < (row + 1) * height; y++) {
        for (size_t x = column * width / ZONES_A_SIDE; x * ZONES_A_SIDE < (column + 1) * width;
             x++, count++) {
            double own =
                luma(vector_from_floats(&drawn->planes[PLANE_radiance][3 * (y * width + x)]));
            sum += isfinite(own) ? own : 0;
        }
    }
    return sum / (double)count;
}

double meter_exposure(const drawn_frame *drawn, const sky *above) {
    double sum = 0;
    for (size_t row = 0; row < ZONES_A_SIDE; row++) {
        for (size_t column = 0; column < ZONES_A_SIDE; column++) {
            sum += skink_pow(zone_luma(drawn, column, row), ZONE_POWER);
        }
    }
    double seen = skink_pow(sum / (ZONES_A_SIDE * ZONES_A_SIDE), 1 / ZONE_POWER);
    double in_the_open = fmax(seen, OPEN_ALBEDO * luma(above->ground));
    double exposure = seen > 0 ? skink_pow(UNADAPTED_LUMA / in_the_open, ADAPTATION_TO_THE_HOUR) *
                                     skink_pow(in_the_open / seen, ADAPTATION_TO_SHADE)
                               : MOST_EXPOSURE;
    return round(fmin(fmax(exposure, LEAST_EXPOSURE), MOST_EXPOSURE) * STEPS_A_UNIT) / STEPS_A_UNIT;
}
