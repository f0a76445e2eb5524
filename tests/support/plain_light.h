// The sampler and the tracer written plainly, a vertex and a ray at a time, as oracle and baseline;
// and the integral that the tracer estimates.
#ifndef TESTS_SUPPORT_PLAIN_LIGHT_H
#define TESTS_SUPPORT_PLAIN_LIGHT_H

#include "light/fan.h"
#include "support/light_scene.h"

typedef struct plain_ray {
    int steps[3];
    double strides[3]; // the distance between cell boundaries
    const fan_patch *patch;
    const int *ranks; // the patch's axis for each of the grid's
} plain_ray;

// The library's rays, over the whole sphere.
typedef struct plain_fan {
    ray_fan patches;
    plain_ray rays[2 * FAN_MAX_RAYS];
    int count;
} plain_fan;

// Release it with free().
plain_fan *make_plain_fan(int divisions);

uint8_t plain_trace(const plain_fan *fan, const skink_occupancy *grid, double radius,
                    const double point[3], const float normal[3]);

skink_vertex_light plain_sample(const plain_fan *fan, const light_scene *scene,
                                const double point[3], const float normal[3]);

void assert_same_light(skink_vertex_light actual, skink_vertex_light expected,
                       const double point[3]);

// Fails the test unless the sampler's batch gives plain_sample()'s bytes at each vertex of the
// blocks' visible faces. Returns how many there were.
size_t assert_corners_are_plain(const light_scene *scene, grid_box blocks, int divisions);

// From 0 to 1. It shares nothing with the library's rays: 2,048 of equal weight lie on a spiral,
// and each blocks 1 - distance / radius.
double dense_occlusion(const skink_occupancy *grid, double radius, const double point[3],
                       const float normal[3]);

#endif
