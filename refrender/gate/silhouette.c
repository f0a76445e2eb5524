#include "gate/silhouette.h"

#include <stdlib.h>

// For each pixel, the distance to the nearest selected one. It has a border of one pixel.
typedef struct distance_map {
    uint16_t *distances;
    size_t stride;
    size_t count;
} distance_map;

static void mark_selected(void *context, const selected_pixel *pixel) {
    distance_map *map = context;
    map->distances[(pixel->y + 1) * map->stride + pixel->x + 1] = 0;
}

// Each of the two sweeps takes the four neighbours that it has already passed.
static void sweep(distance_map *map, ptrdiff_t step) {
    ptrdiff_t row = (ptrdiff_t)map->stride;
    const ptrdiff_t passed[] = {1, row - 1, row, row + 1};
    for (size_t i = map->stride + 1; i < map->count; i++) {
        uint16_t *here = &map->distances[step > 0 ? i : map->count - 1 - i];
        bool is_border = i % map->stride == 0 || i % map->stride == map->stride - 1;
        for (size_t j = 0; !is_border && j < COUNT_OF(passed); j++) {
            int through = here[-step * passed[j]] + 1;
            *here = through < *here ? (uint16_t)through : *here;
        }
    }
}

static bool map_distances(const drawing *drawn, fixture_measure measure, size_t frame,
                          distance_map *map, failure *why) {
    map->stride = drawn->fixture->width + 2;
    map->count = map->stride * (drawn->fixture->height + 2);
    map->distances = allocate(map->count, sizeof *map->distances);
    for (size_t i = 0; i < map->count; i++) {
        map->distances[i] = UINT16_MAX;
    }
    measure.frame = frame;
    bool ok = visit_selection(drawn, &measure, mark_selected, map, why);
    sweep(map, 1);
    sweep(map, -1);
    return ok;
}

bool measure_silhouette(const drawing *drawn, const fixture_measure *measure, double *pixels,
                        failure *why) {
    distance_map one = {0};
    distance_map other = {0};
    bool ok = map_distances(drawn, *measure, measure->frame, &one, why) &&
              map_distances(drawn, *measure, measure->against, &other, why);
    *pixels = NAN;
    for (size_t i = 0; ok && i < one.count; i++) {
        if (one.distances[i] == 0 || other.distances[i] == 0) {
            *pixels = fmax(*pixels, one.distances[i] + other.distances[i]);
        }
    }
    *pixels = *pixels < UINT16_MAX ? *pixels : NAN;
    free(one.distances);
    free(other.distances);
    return ok;
}
