// The rates and sizes are those of Luanti's default settings.
#include "skink/wave.h"

#include <math.h>

#define PERIOD_SECONDS 100.0 // in which each sway goes round a whole number of times
#define SWAY_X_NODES 0.04
#define SWAY_Z_NODES 0.05
#define LEAVES_RISE 0.1       // for each node that they sway along Z
#define LAG_TURNS_A_NODE 0.01 // along X and Y, and twice that along Z
#define PLANT_TOP_V 0.05

#define SWELL_DEPTH_NODES 0.5
#define SWELL_X_NODES 6.0 // the sides of a cell of the noise
#define SWELL_Y_NODES 0.1
#define SWELL_Z_NODES 4.0
#define SWELL_CELLS_A_SECOND 0.5

enum {
    CORNERS = 8,
    // McEwan and others, "Efficient Computational Noise in GLSL" (2012).
    HASH_MODULUS = 289,
    HASH_FACTOR = 34,
    HASH_LEVELS = 41,
};

static double eased(double share) {
    return share * share * (3 - 2 * share);
}

// From -1 to 1, and least at a whole number of turns.
static double sway(double turns) {
    return 2 * eased(2 * fabs(turns - floor(turns + 0.5))) - 1;
}

static double modulo(double value, double base) {
    return value - base * floor(value / base);
}

static double hash(double whole) {
    whole = modulo(whole, HASH_MODULUS);
    return modulo((HASH_FACTOR * whole + 1) * whole, HASH_MODULUS);
}

// From 0 to 1.
static double value_noise(const double at[3]) {
    double sum = 0;
    for (unsigned corner = 0; corner < CORNERS; corner++) {
        double hashed = 0;
        double weight = 1;
        for (unsigned axis = 0; axis < 3; axis++) {
            double low = floor(at[axis]);
            bool is_high = corner >> axis & 1;
            hashed = hash(hashed + low + is_high);
            weight *= is_high ? eased(at[axis] - low) : 1 - eased(at[axis] - low);
        }
        sum += weight * modulo(hashed, HASH_LEVELS) / HASH_LEVELS;
    }
    return sum;
}

void skink_wave_offset(skink_wave wave, const double position[3], double v, double seconds,
                       double offset[3]) {
    offset[0] = offset[1] = offset[2] = 0;
    if (wave == SKINK_WAVE_LIQUID) {
        const double at[] = {position[0] / SWELL_X_NODES, position[1] / SWELL_Y_NODES,
                             position[2] / SWELL_Z_NODES + seconds * SWELL_CELLS_A_SECOND};
        offset[1] = (value_noise(at) - 1) * SWELL_DEPTH_NODES;
    } else if (wave == SKINK_WAVE_LEAVES || (wave == SKINK_WAVE_PLANT && v < PLANT_TOP_V)) {
        double lag = (position[0] + position[1] + 2 * position[2]) * LAG_TURNS_A_NODE;
        double time = seconds / PERIOD_SECONDS;
        offset[0] = (sway(11 * time + lag) + sway(23 * time + lag)) * SWAY_X_NODES;
        offset[2] =
            (sway(13 * time + lag) + sway(29 * time + lag) + sway(31 * time + lag)) * SWAY_Z_NODES;
        offset[1] = wave == SKINK_WAVE_LEAVES ? offset[2] * LEAVES_RISE : 0;
    }
}
