#include "light/sampler.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/reserved.h"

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
    if (USES_RESERVED(options)) {
        return REFUSE_RESERVED(error, skink_sampler_options);
    }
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
                                        uint8_t traced, tally in_front) {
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
    skink_vertex_light light =
        vertex_light(bank_tally(source, source), bank_tally(sky, sky), traced, in_front);
    light.custom2[SKINK_LEVELS_EXACT] = is_known ? UINT8_MAX : 0;
    return light;
}

// The tallies of a span's eight ends: the lowest's, and the step to the next along each axis.
typedef struct tally_cube {
    const tally *lowest;
    int steps[3];
} tally_cube;

// `storage` is used where the field has not got the tallies.
static tally_cube cube_of(light_field *field, const node_span *span, tally storage[8]) {
    const int32_t *low = span->low;
    const int32_t *high = span->high;
    if (low[0] >= -1 && low[0] < SIDE && low[1] >= -1 && low[1] < SIDE && low[2] >= -1 &&
        low[2] < SIDE) {
        return (tally_cube){
            near_rows(field, low[1], low[2]) + low[0],
            {high[0] - low[0], (high[1] - low[1]) * NEAR_SIDE, (high[2] - low[2]) * NEAR_PLANE},
        };
    }
    for (int i = 0; i < 8; i++) {
        int32_t node[3];
        node_of(span, i, node);
        storage[i] = skink_field_tally(field, node);
    }
    return (tally_cube){storage, {1, 2, 4}};
}

static tally layer_sum(const tally_cube *cube, int axis, bool is_upper) {
    return sum_of_square(cube->lowest + (is_upper ? cube->steps[axis] : 0),
                         cube->steps[(axis + 1) % 3], cube->steps[(axis + 2) % 3]);
}

skink_vertex_light skink_sampler_at(skink_sampler *sampler, const double point[3],
                                    const float normal[3]) {
    light_field *field = &sampler->field;
    const facing *side = facing_for(&sampler->tracer->last_facing, normal);
    int32_t in_cells[3];
    int32_t lifted[3];
    node_span span;
    for (int axis = 0; axis < 3; axis++) {
        double local = point[axis] - (double)field->blocks.position[axis] * SIDE;
        if (!(fabs(local) < FARTHEST_NODE)) {
            return skink_light_neutral();
        }
        int32_t fine = nearest(local * FINE_UNITS);
        in_cells[axis] = fine + FINE_UNITS / 2;
        lifted[axis] = fine + side->to_light[axis];
        span.low[axis] = fine_floor(lifted[axis]);
        span.high[axis] = fine_ceiling(lifted[axis]);
    }
    tally storage[8];
    tally_cube cube = cube_of(field, &span, storage);
    tally around = layer_sum(&cube, 0, false) + layer_sum(&cube, 0, true);
    tally in_front =
        side->axis == NO_AXIS ? 0 : layer_sum(&cube, side->axis, side->to_light[side->axis] > 0);
    uint8_t traced = skink_tracer_trace(sampler->tracer, in_cells, side);
    return lit_count(around) > 0 ? smooth_light(around, traced, in_front)
                                 : skink_enclosed_light(field, lifted, traced, in_front);
}
