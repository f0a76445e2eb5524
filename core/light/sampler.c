#include "light/sampler.h"

#include "base/error.h"
#include "base/memory.h"

#include <math.h>

enum {
    SIDE = SKINK_BLOCK_SIDE,
    FARTHEST_NODE = 4 * SIDE, // past the neighbourhood, and past the trace's radius from it
};

// The nodes from `low` to `high`, which differ by at most 1 along each axis.
typedef struct node_span {
    int32_t low[3];
    int32_t high[3];
} node_span;

skink_status skink_sampler_create(const skink_host *host, const skink_light_table *traits,
                                  const skink_sampler_options *options, skink_sampler **sampler,
                                  skink_error *error) {
    *sampler = NULL;
    if (traits->count > 0 && !traits->items) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "the light table has no items");
    }
    skink_sampler *made = skink_allocate_zeroed(host, 1, sizeof *made, error);
    if (!made) {
        return SKINK_ERROR_MEMORY;
    }
    skink_status status =
        skink_tracer_create(host, options ? &options->tracer : NULL, &made->tracer, error);
    if (status != SKINK_OK) {
        skink_release(host, made);
        return status;
    }
    made->is_untraced = options && options->untraced;
    skink_field_init(&made->field, traits);
    skink_tracer_select(made->tracer, skink_field_cells(&made->field),
                        SKINK_SAMPLER_RADIUS * CELL_UNITS);
    skink_sampler_load(made, &(skink_neighbourhood){0});
    *sampler = made;
    return SKINK_OK;
}

void skink_sampler_free(skink_sampler *sampler) {
    if (sampler) {
        const skink_host host = sampler->tracer->host;
        skink_tracer_free(sampler->tracer);
        skink_release(&host, sampler);
    }
}

void skink_sampler_load(skink_sampler *sampler, const skink_neighbourhood *blocks) {
    skink_field_load(&sampler->field, blocks);
    skink_tracer_focus(sampler->tracer, (int32_t[3]){0});
}

// One of the span's eight ends, by a bit for each axis. Where it is one node thick, that node comes
// twice, which changes no mean.
static void node_of(const node_span *span, int index, int32_t node[3]) {
    for (int axis = 0; axis < 3; axis++) {
        node[axis] = index >> axis & 1 ? span->high[axis] : span->low[axis];
    }
}

// The glow of the node at the point, or of the brightest of those that meet there.
skink_vertex_light skink_enclosed_light(const light_field *field, const int32_t fine[3],
                                        tally in_front) {
    node_span touching;
    for (int axis = 0; axis < 3; axis++) {
        touching.low[axis] = fine_ceiling(fine[axis] - FINE_UNITS / 2);
        touching.high[axis] = fine_floor(fine[axis] + FINE_UNITS / 2);
    }
    bool is_known = false;
    uint32_t source = 0;
    for (int i = 0; i < 8; i++) {
        int32_t node[3];
        node_of(&touching, i, node);
        uint32_t kind = skink_field_kind(field, node);
        is_known |= kind != KIND_ABSENT;
        source = (kind & LEVEL_MASK) > source ? kind & LEVEL_MASK : source;
    }
    uint32_t sky = is_known ? 0 : SKINK_SUN_LEVEL;
    skink_vertex_light light;
    set_light(bank_tally(source, source), bank_tally(sky, sky), in_front, &light);
    light.custom2[SKINK_LEVELS_EXACT] = is_known ? UINT8_MAX : 0;
    return light;
}

// The tallies of a span's eight ends: the lowest's, and the step to the next along each axis.
typedef struct tally_cube {
    const tally *lowest;
    int steps[3];
} tally_cube;

static node_span nodes_around(const int32_t fine[3]) {
    return (node_span){{fine_floor(fine[0]), fine_floor(fine[1]), fine_floor(fine[2])},
                       {fine_ceiling(fine[0]), fine_ceiling(fine[1]), fine_ceiling(fine[2])}};
}

static void read_far_tallies(const light_field *field, node_span span, tally tallies[8]) {
    for (int i = 0; i < 8; i++) {
        int32_t node[3];
        node_of(&span, i, node);
        tallies[i] = skink_field_tally(field, node);
    }
}

// `storage` is used where the field has not got the tallies.
static inline tally_cube cube_of(light_field *field, node_span span, tally storage[8]) {
    const int32_t *low = span.low;
    const int32_t *high = span.high;
    if (low[0] >= -1 && low[0] < SIDE && low[1] >= -1 && low[1] < SIDE && low[2] >= -1 &&
        low[2] < SIDE) {
        return (tally_cube){
            near_rows(field, low[1], low[2]) + low[0],
            {high[0] - low[0], (high[1] - low[1]) * NEAR_SIDE, (high[2] - low[2]) * NEAR_PLANE},
        };
    }
    read_far_tallies(field, span, storage);
    return (tally_cube){storage, {1, 2, 4}};
}

// All but the trace. `fine` is in FINE_UNITS from the centre of the block's first node.
static inline void smooth_at(light_field *field, const int32_t fine[3], const facing *side,
                             skink_vertex_light *light) {
    const int32_t lifted[] = {fine[0] + side->to_light[0], fine[1] + side->to_light[1],
                              fine[2] + side->to_light[2]};
    tally storage[8];
    tally_cube cube = cube_of(field, nodes_around(lifted), storage);
    const uint8_t *axes = side->axes;
    int across = cube.steps[axes[1]];
    int along = cube.steps[axes[2]];
    tally lower = sum_of_square(cube.lowest, across, along);
    tally upper = sum_of_square(cube.lowest + cube.steps[axes[0]], across, along);
    tally in_front = (lower & side->lower_is_front) | (upper & side->upper_is_front);
    if (lit_count(lower + upper) > 0) {
        set_smooth_light(lower + upper, in_front, light);
    } else {
        *light = skink_enclosed_light(field, lifted, in_front);
    }
}

// False for a point that is too far from the block to know anything of.
static inline bool find_fine(double x, double y, double z, int32_t fine[3], int32_t in_cells[3]) {
    if (!(fabs(x) < FARTHEST_NODE && fabs(y) < FARTHEST_NODE && fabs(z) < FARTHEST_NODE)) {
        return false;
    }
    const double local[] = {x, y, z};
    for (int axis = 0; axis < 3; axis++) {
        fine[axis] = nearest(local[axis] * FINE_UNITS);
        in_cells[axis] = fine[axis] + FINE_UNITS / 2;
    }
    return true;
}

skink_vertex_light skink_sampler_at(skink_sampler *sampler, const double point[3],
                                    const float normal[3]) {
    const int32_t *block = sampler->field.blocks.position;
    int32_t fine[3];
    int32_t in_cells[3];
    if (!find_fine(point[0] - (double)block[0] * SIDE, point[1] - (double)block[1] * SIDE,
                   point[2] - (double)block[2] * SIDE, fine, in_cells)) {
        return skink_light_neutral();
    }
    const facing *side = facing_for(&sampler->tracer->facings, normal);
    skink_vertex_light light;
    smooth_at(&sampler->field, fine, side, &light);
    if (!sampler->is_untraced) {
        apply_trace(&light, skink_tracer_trace(sampler->tracer, in_cells, side));
    }
    return light;
}

void skink_sampler_begin(skink_sampler *sampler, const float *points, size_t count,
                         const float normal[3], skink_vertex_light *lights) {
    const facing *side = facing_for(&sampler->tracer->facings, normal);
    for (size_t i = 0; i < count; i++, points += 3) {
        int32_t fine[3];
        int32_t in_cells[3];
        if (!find_fine(points[0], points[1], points[2], fine, in_cells)) {
            lights[i] = skink_light_neutral();
            continue;
        }
        smooth_at(&sampler->field, fine, side, &lights[i]);
        if (!sampler->is_untraced) {
            queue_trace(&sampler->queue, sampler->tracer, in_cells, side, &lights[i]);
        }
    }
}

void skink_sampler_finish(skink_sampler *sampler) {
    skink_queue_run(&sampler->queue, sampler->tracer);
}
