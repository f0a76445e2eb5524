// The corners of a block's whole faces. For one direction they all have the same shape of trace, so
// they are traced a tile at a time, and each is lit once however many faces share it.
#include "base/bits.h"
#include "light/sampler.h"

enum {
    SIDE = SKINK_BLOCK_SIDE,
    CORNERS = SKINK_BLOCK_CORNERS,
};

// The faces that look one way.
typedef struct face_side {
    int axis;
    bool is_positive;
    const path_table *table;
    uint32_t wanted[CORNERS][CORNERS];           // bit x of [z][y], for each corner of a face
    uint32_t has_corners[CORNERS + TILE_SLICES]; // bit y of [z]
    skink_vertex_light (*lights)[CORNERS][CORNERS];
} face_side;

static const path_table *paths_of(skink_tracer *tracer, const face_side *side) {
    trace_shape shape = shape_radius(tracer->radius) | shape_start(side->axis, CELL_UNITS / 2);
    for (int axis = 0; axis < 3; axis++) {
        int32_t sign = axis != side->axis ? 0 : side->is_positive ? 1 : -1;
        shape |= shape_normal(axis, sign * NORMAL_UNITS);
    }
    return skink_paths_find(&tracer->paths, &tracer->fan, shape);
}

static void mark_corners(face_side *side, const uint16_t faces[SIDE][SIDE]) {
    int low[] = {0, 0, 0};
    int high[] = {1, 1, 1};
    low[side->axis] = high[side->axis] = side->is_positive;
    for (int z = 0; z < SIDE; z++) {
        static const uint16_t none[SIDE];
        if (memcmp(faces[z], none, sizeof none) == 0) {
            continue;
        }
        uint32_t along_x[SIDE + 2] = {0};
        for (int y = 0; y < SIDE; y++) {
            along_x[y + 1] = (uint32_t)faces[z][y] << low[0] | (uint32_t)faces[z][y] << high[0];
        }
        uint32_t rows = 0;
        for (int y = 0; y < CORNERS; y++) {
            uint32_t row = along_x[y + 1 - low[1]] | along_x[y + 1 - high[1]];
            side->wanted[z + low[2]][y] |= row;
            side->wanted[z + high[2]][y] |= row;
            rows |= (uint32_t)(row != 0) << y;
        }
        side->has_corners[z + low[2]] |= rows;
        side->has_corners[z + high[2]] |= rows;
    }
}

static skink_vertex_light enclosed_corner(const light_field *field, const face_side *side,
                                          const int corner[3], tally in_front) {
    int32_t fine[3];
    for (int axis = 0; axis < 3; axis++) {
        fine[axis] = corner[axis] * FINE_UNITS - FINE_UNITS / 2;
    }
    fine[side->axis] += side->is_positive ? 1 : -1;
    return skink_enclosed_light(field, fine, in_front);
}

// `shades` is NULL where nothing is traced.
static void light_row(light_field *field, const face_side *side, int y, int z,
                      const uint16_t *shades) {
    static const int strides[] = {1, NEAR_SIDE, NEAR_PLANE};
    const tally *lowest = near_rows(field, y - 1, z - 1) - 1; // of the nodes around corner 0
    int across = strides[(side->axis + 1) % 3];
    int along = strides[(side->axis + 2) % 3];
    const tally *front = lowest + (side->is_positive ? strides[side->axis] : 0);
    const tally *back = lowest + (side->is_positive ? 0 : strides[side->axis]);
    skink_vertex_light *lights = side->lights[z][y];
    uint32_t scale = side->table->scale;
    for (uint32_t wanted = side->wanted[z][y]; wanted; wanted &= wanted - 1) {
        int x = lowest_bit(wanted);
        tally in_front = sum_of_square(front + x, across, along);
        tally around = in_front + sum_of_square(back + x, across, along);
        if (lit_count(around) > 0) {
            set_smooth_light(around, in_front, &lights[x]);
        } else {
            lights[x] = enclosed_corner(field, side, (int[]){x, y, z}, in_front);
        }
        if (shades) {
            apply_trace(&lights[x], openness(shades[x], scale));
        }
    }
}

// Lights the tile that begins at a corner's row, and takes its rows off the list.
static void light_tile(skink_sampler *sampler, face_side *side, int y, int z) {
    uint32_t slices = 0;
    uint32_t rows = 0; // bit `slice * TILE_ROWS + row`
    for (int slice = 0; slice < TILE_SLICES; slice++) {
        uint32_t in_slice = side->has_corners[z + slice] >> y & ((1U << TILE_ROWS) - 1);
        side->has_corners[z + slice] ^= in_slice << y;
        slices |= (uint32_t)(in_slice != 0) << slice;
        rows |= in_slice << slice * TILE_ROWS;
    }
    int start[] = {WINDOW_MARGIN, WINDOW_MARGIN + y, WINDOW_MARGIN + z};
    start[side->axis] -= !side->is_positive;
    slice_shades shades[TILE_SLICES];
    if (!sampler->is_untraced) {
        trace_window_tile(sampler->tracer, side->table, start[1], start[2], slices, shades);
    }
    for (; rows; rows &= rows - 1) {
        int slice = lowest_bit(rows) / TILE_ROWS;
        int row = lowest_bit(rows) % TILE_ROWS;
        light_row(&sampler->field, side, y + row, z + slice,
                  sampler->is_untraced ? NULL : shades[slice].rows[row] + start[0]);
    }
}

const skink_corner_lights *skink_sampler_corners(skink_sampler *sampler,
                                                 const skink_face_masks *faces) {
    static const int axes[SKINK_FACE_COUNT] = {1, 1, 0, 0, 2, 2};
    for (int face = 0; face < SKINK_FACE_COUNT; face++) {
        face_side side = {axes[face], face % 2 == 0, .lights = sampler->corners.at[face]};
        side.table = paths_of(sampler->tracer, &side);
        mark_corners(&side, faces->rows[face]);
        for (int z = 0; z < CORNERS; z++) {
            while (side.has_corners[z]) {
                light_tile(sampler, &side, lowest_bit(side.has_corners[z]), z);
            }
        }
    }
    return &sampler->corners;
}
