// Which lamps are lit directly, and how brightly.
#include "base/sort.h"
#include "shading/colors.h"

#include <math.h>

static const skink_vector flame_color = {1, 0.85, 0.6}; // sRGB

#define BRIGHTEST_LEVEL 14.0
#define BRIGHTEST_ENERGY 2.0 // the noon sun's is 1
#define TOUCHING_NODES 1.75  // a little over a node's diagonal
#define BAKE_END_PER_REACH 1.5
#define BAKE_END_MARGIN_NODES 48.0

static double distance_between(skink_vector a, skink_vector b) {
    skink_vector gap = added(a, b, -1);
    return sqrt(gap.x * gap.x + gap.y * gap.y + gap.z * gap.z);
}

static int nearer_first(const void *left, const void *right) {
    const skink_lamp *a = left;
    const skink_lamp *b = right;
    if (a->distance != b->distance) {
        return a->distance < b->distance ? -1 : 1;
    }
    return (a->number > b->number) - (a->number < b->number);
}

// Lamps that touch share one lamp's light, or a lake of lava would bleach its cave.
static size_t crowd_size(const skink_lamp *lamps, size_t count, size_t rank) {
    const skink_lamp *own = &lamps[rank];
    size_t first = rank;
    while (first > 0 && lamps[first - 1].distance >= own->distance - TOUCHING_NODES) {
        first--;
    }
    size_t crowd = 0;
    for (size_t i = first; i < count && lamps[i].distance <= own->distance + TOUCHING_NODES; i++) {
        crowd += lamps[i].level == own->level &&
                 distance_between(lamps[i].position, own->position) < TOUCHING_NODES;
    }
    return crowd;
}

skink_lamp_pool skink_light_lamps(skink_lamp *lamps, size_t count, const skink_lamp_desc *desc) {
    for (size_t i = 0; i < count; i++) {
        lamps[i].distance = distance_between(lamps[i].position, desc->eye);
        lamps[i].number = i;
    }
    skink_sort(lamps, count, sizeof *lamps, nearer_first);
    skink_lamp_pool pool = {count < desc->most ? count : desc->most};
    const skink_vector color = linear_of(flame_color);
    for (size_t i = 0; i < pool.count; i++) {
        double energy = desc->strength * BRIGHTEST_ENERGY * lamps[i].level / BRIGHTEST_LEVEL /
                        (double)crowd_size(lamps, count, i);
        lamps[i].light = scaled(color, energy);
    }
    if (pool.count == 0) {
        pool.bake_start = -1; // so that baked light is whole from the eye outwards
    } else {
        pool.bake_start =
            fmin(desc->reach, pool.count < count ? lamps[pool.count].distance : INFINITY);
        pool.bake_end = BAKE_END_PER_REACH * pool.bake_start + BAKE_END_MARGIN_NODES;
    }
    return pool;
}
