#include "base/error.h"
#include "base/memory.h"
#include "light/field.h"
#include "light/tracer.h"
#include "skink/mesh.h"

#include <math.h>

enum {
    SIDE = SKINK_BLOCK_SIDE,
    FARTHEST_NODE = 4 * SIDE, // past the neighbourhood, and past the trace's radius from it
};

// How far in front of a surface its light is taken, in nodes.
static const double lift = 0.05;
// A normal with a component above this has a corner term.
static const double axis_aligned = 0.99;

// 1, 0.75, 0.58 and 0.45, by the solids among the four nodes in front of a vertex.
static const uint8_t corner_terms[] = {255, 191, 148, 115, 115};

struct skink_sampler {
    skink_tracer *tracer;
    bool is_read; // the field and the tracer's window hold the loaded blocks
    light_field field;
    skink_corner_lights corners;
};

// Two nodes along each axis, or the same one twice.
typedef struct node_span {
    int32_t ends[3][2];
} node_span;

static bool is_solid(const void *field, const int32_t node[3]) {
    return skink_field_kind(field, node) & KIND_SOLID;
}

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
    skink_field_init(&made->field, traits);
    skink_tracer_select(made->tracer, is_solid, &made->field, SKINK_SAMPLER_RADIUS * CELL_UNITS);
    *sampler = made;
    return SKINK_OK;
}

void skink_sampler_free(const skink_host *host, skink_sampler *sampler) {
    if (sampler) {
        skink_tracer_free(host, sampler->tracer);
        skink_release(host, sampler);
    }
}

void skink_sampler_load(skink_sampler *sampler, const skink_neighbourhood *blocks) {
    sampler->field.blocks = *blocks;
    sampler->is_read = false;
}

static void read_blocks(skink_sampler *sampler) {
    if (!sampler->is_read) {
        sampler->is_read = true;
        skink_field_read(&sampler->field,
                         skink_tracer_move_window(sampler->tracer, (int32_t[3]){0}));
    }
}

static int32_t floor_of(double value) {
    int32_t whole = (int32_t)value;
    return whole - (whole > value);
}

static void node_of(const node_span *span, int index, int32_t node[3]) {
    for (int axis = 0; axis < 3; axis++) {
        node[axis] = span->ends[axis][index >> axis & 1];
    }
}

static skink_vertex_light mean_light(uint64_t tally) {
    // 65536 / count, rounded up, which divides sums of up to eight bytes exactly.
    static const uint32_t reciprocals[] = {0, 65536, 32768, 21846, 16384, 13108, 10923, 9363, 8192};
    uint32_t reciprocal = reciprocals[tally >> TALLY_COUNT];
#define MEAN(part) (uint8_t)((tally >> (part)&TALLY_MASK) * reciprocal >> 16)
    return (skink_vertex_light){{MEAN(TALLY_NIGHT), MEAN(TALLY_DAY), 0, UINT8_MAX},
                                {0, MEAN(TALLY_BLOCK_LEVEL), MEAN(TALLY_SKY_LEVEL), UINT8_MAX}};
}

// Where no node around is lit: the glow of the node at the point, or the brightest of those that
// meet there.
static skink_vertex_light enclosed_light(const light_field *field, const double point[3]) {
    node_span span;
    for (int axis = 0; axis < 3; axis++) {
        span.ends[axis][0] = -floor_of(0.5 - point[axis]);
        span.ends[axis][1] = floor_of(point[axis] + 0.5);
    }
    bool is_known = false;
    uint8_t source = 0;
    for (int i = 0; i < 8; i++) {
        int32_t node[3];
        node_of(&span, i, node);
        uint8_t kind = skink_field_kind(field, node);
        is_known |= !(kind & KIND_ABSENT);
        source = (kind & LEVEL_MASK) > source ? kind & LEVEL_MASK : source;
    }
    return is_known ? (skink_vertex_light){{skink_light_decode(source), 0, 0, UINT8_MAX},
                                           {0, source * BYTES_PER_LEVEL, 0, UINT8_MAX}}
                    : skink_light_neutral();
}

static void occlude(skink_vertex_light *light, uint8_t traced, int solids_in_front) {
    uint32_t corner = corner_terms[solids_in_front];
    light->custom0[SKINK_LIGHT_OCCLUSION] = (uint8_t)((traced * corner + 127) / UINT8_MAX);
    light->custom2[SKINK_LEVELS_CORNER] = (uint8_t)corner;
}

static uint64_t tally_span(const light_field *field, const node_span *span) {
    uint64_t tally = 0;
    for (int i = 0; i < 8; i++) {
        int32_t node[3];
        node_of(span, i, node);
        tally += skink_field_tally(field, node);
    }
    return tally;
}

static int count_solids_in_front(const light_field *field, node_span span, const double normal[3]) {
    for (int axis = 0; axis < 3; axis++) {
        if (fabs(normal[axis]) > axis_aligned) {
            span.ends[axis][0] = span.ends[axis][1] = span.ends[axis][normal[axis] > 0];
            int twice = 0;
            for (int i = 0; i < 8; i++) {
                int32_t node[3];
                node_of(&span, i, node);
                twice += is_solid(field, node);
            }
            return twice / 2;
        }
    }
    return 0;
}

skink_vertex_light skink_sampler_at(skink_sampler *sampler, const double point[3],
                                    const float normal[3]) {
    const light_field *field = &sampler->field;
    double unit[3];
    skink_unit_normal(normal, unit);
    double lifted[3];
    double in_cells[3];
    node_span around;
    for (int axis = 0; axis < 3; axis++) {
        double local = point[axis] - (double)field->blocks.position[axis] * SIDE;
        if (!(fabs(local) < FARTHEST_NODE)) {
            return skink_light_neutral();
        }
        in_cells[axis] = local + 0.5;
        lifted[axis] = local + lift * unit[axis];
        around.ends[axis][0] = floor_of(lifted[axis]);
        around.ends[axis][1] = -floor_of(-lifted[axis]);
    }
    read_blocks(sampler);
    uint64_t tally = tally_span(field, &around);
    skink_vertex_light light = tally ? mean_light(tally) : enclosed_light(field, lifted);
    occlude(&light, skink_tracer_trace(sampler->tracer, in_cells, unit),
            count_solids_in_front(field, around, unit));
    return light;
}

const skink_corner_lights *skink_sampler_corners(skink_sampler *sampler,
                                                 const skink_face_masks *faces) {
    static const int face_axes[] = {1, 1, 0, 0, 2, 2};
    const int32_t *position = sampler->field.blocks.position;
    for (int face = 0; face < SKINK_FACE_COUNT; face++) {
        int axis = face_axes[face];
        float normal[3] = {0};
        normal[axis] = face % 2 ? -1 : 1;
        for (int i = 0; i < SKINK_BLOCK_VOXELS; i++) {
            int node[] = {i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE};
            for (int k = 0; k < 8 && faces->rows[face][node[2]][node[1]] >> node[0] & 1; k++) {
                if ((k >> axis & 1) != face % 2) {
                    int c[] = {node[0] + (k & 1), node[1] + (k >> 1 & 1), node[2] + (k >> 2)};
                    double point[] = {position[0] * 16.0 + c[0] - 0.5,
                                      position[1] * 16.0 + c[1] - 0.5,
                                      position[2] * 16.0 + c[2] - 0.5};
                    sampler->corners.at[face][c[2]][c[1]][c[0]] =
                        skink_sampler_at(sampler, point, normal);
                }
            }
        }
    }
    return &sampler->corners;
}
