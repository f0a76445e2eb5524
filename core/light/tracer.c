#include "light/tracer.h"

#include "base/error.h"
#include "base/memory.h"

enum {
    DEFAULT_RAYS = FAN_SYMMETRIES / 2
};

// To CELL_UNITS, with halves to the even side. Only a start that is on a boundary ends up on one,
// since that decides whether its cell is tested.
static uint8_t coarsened(int32_t fine) {
    enum {
        STEP = FINE_UNITS / CELL_UNITS
    };
    int32_t units = (fine + STEP / 2 - 1 + fine / STEP % 2) / STEP;
    return (uint8_t)(units + (units == 0 && fine > 0) - (units == CELL_UNITS));
}

static void prepare(skink_tracer *tracer, int divisions) {
    tracer->window_id = 0;
    tracer->window = (cell_window){0};
    skink_facings_clear(&tracer->facings);
    for (int32_t fine = 0; fine < FINE_UNITS; fine++) {
        tracer->coarse_starts[fine] = coarsened(fine);
    }
    tracer->trace_tile = skink_choose_tile_tracer();
    skink_fan_build(&tracer->fan, divisions);
    skink_paths_clear(&tracer->paths);
    skink_tracer_select(tracer, (cell_source){0}, 0);
}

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
    made->host = host_copy(host);
    prepare(made, (int)divisions);
    *tracer = made;
    return SKINK_OK;
}

void skink_tracer_free(skink_tracer *tracer) {
    if (tracer) {
        const skink_host host = tracer->host;
        skink_release(&host, tracer);
    }
}

void skink_tracer_select(skink_tracer *tracer, cell_source source, int32_t radius) {
    tracer->source = source;
    tracer->radius = radius;
    tracer->reach = most_crossings(&tracer->fan.patches[0], 0, radius); // the patch nearest an axis
    tracer->has_window = false;
}

void skink_tracer_focus(skink_tracer *tracer, const int32_t first_cell[3]) {
    tracer->has_window = skink_paths_fit(&tracer->fan, tracer->radius);
    for (int axis = 0; axis < 3; axis++) {
        tracer->has_window &= first_cell[axis] > -FARTHEST_CELL && first_cell[axis] < FARTHEST_CELL;
    }
    if (tracer->has_window) {
        tracer->window_id += WINDOW_PLANE;
        skink_window_move(&tracer->window, first_cell);
    }
}

static bool meets_solid(const skink_tracer *tracer, const int32_t start[3], const ray_walk *walk) {
    int32_t cell[] = {start[0] + walk->cell[0], start[1] + walk->cell[1], start[2] + walk->cell[2]};
    return tracer->source.is_solid(tracer->source.scene, cell);
}

static uint8_t trace_by_walking(const skink_tracer *tracer, const int32_t start[3],
                                trace_shape shape) {
    ray_walk walks[FAN_MAX_RAYS];
    int count = skink_walks_begin(&tracer->fan, shape, walks);
    uint32_t shade = 0;
    for (ray_walk *walk = walks; walk < walks + count; walk++) {
        bool blocked = walk->shade > 0 && meets_solid(tracer, start, walk);
        while (!blocked && walk_on(walk)) {
            blocked = meets_solid(tracer, start, walk);
        }
        shade += blocked ? (uint32_t)walk->shade : 0;
    }
    return openness(shade, skink_shade_scale(walks, count));
}

// `start` is in the window. The next trace of this shape is likely to be in the same rows.
static uint8_t trace_by_table(skink_tracer *tracer, const int32_t start[3], trace_shape shape) {
    path_table *table = skink_paths_find(&tracer->paths, &tracer->fan, shape);
    traced_slice *last = &table->last[start[2] & 1];
    uint64_t id = tracer->window_id + (uint64_t)(start[2] * WINDOW_SIDE + start[1]);
    if (id - last->id >= TILE_ROWS) {
        trace_window_tile(tracer, table, start[1], start[2], 1, &last->shades);
        last->id = id;
    }
    return openness(last->shades.rows[id - last->id][start[0]], table->scale);
}

uint8_t skink_tracer_trace(skink_tracer *tracer, const int32_t fine[3], const facing *side) {
    int32_t start[3];
    trace_shape shape = shape_of_trace(tracer, fine, side, start);
    int32_t inside[3];
    bool in_window = tracer->has_window;
    for (int axis = 0; axis < 3; axis++) {
        inside[axis] = start[axis] - tracer->window.origin[axis];
        in_window &=
            (uint32_t)(inside[axis] - tracer->reach) < (uint32_t)(WINDOW_SIDE - 2 * tracer->reach);
    }
    return in_window ? trace_by_table(tracer, inside, shape)
                     : trace_by_walking(tracer, (int32_t[]){start[0], start[1], start[2]}, shape);
}
