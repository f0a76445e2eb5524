#include "light/tracer.h"

#include "base/error.h"
#include "base/memory.h"

#include <math.h>

enum {
    DEFAULT_RAYS = FAN_SYMMETRIES / 2,
    FARTHEST_CELL = 1 << 26, // keeps CELL_UNITS within an int32_t
};

skink_status skink_tracer_create(const skink_host *host, const skink_tracer_options *options,
                                 skink_tracer **tracer, skink_error *error) {
    *tracer = NULL;
    uint32_t rays = options && options->rays ? options->rays : DEFAULT_RAYS;
    uint32_t divisions = FAN_MAX_DIVISIONS;
    while (divisions > 0 && DEFAULT_RAYS * divisions * divisions != rays) {
        divisions--;
    }
    if (divisions == 0) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "the tracer has 24, 96 or 216 rays, not %lu",
                          (unsigned long)rays);
    }
    // Not zeroed, so that the part of the cache that is never used costs nothing.
    skink_tracer *made = skink_allocate(host, 1, sizeof *made, error);
    if (!made) {
        return SKINK_ERROR_MEMORY;
    }
    made->window_id = 0;
    made->window = (cell_window){0};
    made->trace_row = skink_choose_row_tracer();
    skink_fan_build(&made->fan, (int)divisions);
    skink_paths_clear(&made->paths);
    skink_tracer_select(made, NULL, NULL, 0);
    *tracer = made;
    return SKINK_OK;
}

void skink_tracer_free(const skink_host *host, skink_tracer *tracer) {
    skink_release(host, tracer);
}

void skink_tracer_select(skink_tracer *tracer, solid_test is_solid, const void *scene,
                         uint16_t radius) {
    tracer->is_solid = is_solid;
    tracer->scene = scene;
    tracer->radius = radius;
    tracer->reach = skink_walks_reach(&tracer->fan, radius);
    tracer->has_window = false;
}

uint8_t *skink_tracer_move_window(skink_tracer *tracer, const int32_t first_cell[3]) {
    tracer->has_window = tracer->reach <= WINDOW_MARGIN;
    tracer->window_id += WINDOW_PLANE;
    for (int axis = 0; axis < 3; axis++) {
        tracer->window_origin[axis] = first_cell[axis] - WINDOW_MARGIN;
    }
    return tracer->window.cells;
}

void skink_unit_normal(const float normal[3], double unit[3]) {
    double x = normal[0];
    double y = normal[1];
    double z = normal[2];
    double length = sqrt(x * x + y * y + z * z);
    bool has_direction = length > 0 && isfinite(length);
    unit[0] = has_direction ? x / length : 0;
    unit[1] = has_direction ? y / length : 1;
    unit[2] = has_direction ? z / length : 0;
}

// Halves go to the even side, which treats a value and its mirror image alike. Adding the constant
// pushes the fraction out of a double, without a call into libm.
static int32_t nearest(double value) {
    const double whole_numbers_only = 0x1.8p52;
    double shifted = value + whole_numbers_only;
    return (int32_t)(shifted - whole_numbers_only);
}

static bool meets_solid(const skink_tracer *tracer, const int32_t start[3], const ray_walk *walk) {
    int32_t cell[] = {start[0] + walk->cell[0], start[1] + walk->cell[1], start[2] + walk->cell[2]};
    return tracer->is_solid(tracer->scene, cell);
}

static uint8_t trace_by_walking(const skink_tracer *tracer, const int32_t start[3],
                                trace_shape shape) {
    ray_walk walks[FAN_MAX_RAYS];
    int count = skink_walks_begin(&tracer->fan, shape, walks);
    uint32_t total_share = 0;
    uint32_t shade = 0;
    for (ray_walk *walk = walks; walk < walks + count; walk++) {
        bool blocked = walk->shade > 0 && meets_solid(tracer, start, walk);
        while (!blocked && walk_on(walk)) {
            blocked = meets_solid(tracer, start, walk);
        }
        total_share += (uint32_t)walk->share;
        shade += blocked ? (uint32_t)walk->shade : 0;
    }
    return openness(shade, shade_scale(total_share));
}

// `start` is in the window's cells. The next trace of this shape is likely to be in the same row.
static uint8_t trace_by_table(skink_tracer *tracer, const int32_t start[3], trace_shape shape) {
    path_table *paths = skink_paths_find(&tracer->paths, &tracer->fan, shape);
    int32_t row = start[2] * WINDOW_SIDE + start[1];
    uint64_t row_id = tracer->window_id + (uint64_t)row;
    if (paths->row_id != row_id) {
        paths->row_id = row_id;
        tracer->trace_row(paths, tracer->window.cells + row * WINDOW_SIDE, paths->row);
    }
    return openness(paths->row[start[0]], paths->scale);
}

uint8_t skink_tracer_trace(skink_tracer *tracer, const double point[3], const double normal[3]) {
    trace_shape shape = {.radius = tracer->radius};
    int32_t start[3];
    int32_t in_window[3];
    bool fits_window = tracer->has_window;
    for (int axis = 0; axis < 3; axis++) {
        if (!(fabs(point[axis]) < FARTHEST_CELL)) {
            return SKINK_OCCLUSION_OPEN;
        }
        int32_t units = nearest((point[axis] + normal[axis] / 2) * CELL_UNITS);
        shape.start[axis] = (uint8_t)((uint32_t)units % CELL_UNITS);
        shape.normal[axis] = (int8_t)nearest(normal[axis] * NORMAL_UNITS);
        start[axis] = (units - shape.start[axis]) / CELL_UNITS;
        if (fits_window) {
            in_window[axis] = start[axis] - tracer->window_origin[axis];
            fits_window =
                in_window[axis] >= tracer->reach && in_window[axis] < WINDOW_SIDE - tracer->reach;
        }
    }
    return fits_window ? trace_by_table(tracer, in_window, shape)
                       : trace_by_walking(tracer, start, shape);
}
