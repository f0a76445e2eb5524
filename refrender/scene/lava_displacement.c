#include "scene/lava_displacement.h"

#include <skink/voxel.h>

#define LEAST_RISE_NODES 0.04
#define SWELL_SECONDS 16.0

enum {
    COVERAGE_CHANNEL = 3
};

// A smooth wave from 0 to 1 and back in each turn, with the same bits everywhere.
static double wave(double turns) {
    double ramp = fabs(2 * (turns - floor(turns)) - 1);
    return ramp * ramp * (3 - 2 * ramp);
}

// From 0 to 1. Each wave has a whole number of crests to the mapblock along each axis.
static double swell(vector at, double seconds) {
    static const vector crests[] = {{5, 3, 2}, {-3, 7, 6}, {7, 5, -6}};
    double sum = 0;
    for (size_t i = 0; i < COUNT_OF(crests); i++) {
        sum += wave(dot(crests[i], at) / SKINK_BLOCK_SIDE + seconds / SWELL_SECONDS);
    }
    size_t count = COUNT_OF(crests);
    return sum / (double)count;
}

void displace_lava(const scene *world, skink_surface *mesh) {
    const int mask = SKINK_BLOCK_SIDE - 1;
    const int32_t *origin = world->origin;
    vector in_block = mirror_z((vector){origin[0] & mask, origin[1] & mask, origin[2] & mask});
    for (size_t i = 0; mesh->custom1 && i < mesh->vertex_count; i++) {
        float *position = &mesh->positions[3 * i];
        double height = swell(plus(vector_from_floats(position), in_block), world->clock_seconds);
        double rise = (LEAST_RISE_NODES + (LAVA_MOST_RISE_NODES - LEAST_RISE_NODES) * height) *
                      mesh->colors[4 * i + COVERAGE_CHANNEL] / UINT8_MAX;
        for (size_t axis = 0; axis < 3; axis++) {
            position[axis] += (float)(rise * mesh->custom1[3 * i + axis]);
        }
    }
}
