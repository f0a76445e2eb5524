// Tracing on a host's grid of bits.
#include "base/error.h"
#include "light/tracer.h"

#include <math.h>
#include <string.h>

enum {
    WORD_BITS = 64,
    MAX_GRID_SIDE = FARTHEST_CELL / 2,
};

static const uint64_t *row_at(const skink_occupancy *grid, int32_t y, int32_t z) {
    if ((uint32_t)y >= grid->size[1] || (uint32_t)z >= grid->size[2]) {
        return NULL;
    }
    size_t row_words = (grid->size[0] + WORD_BITS - 1) / WORD_BITS;
    return grid->bits + ((size_t)z * grid->size[1] + (size_t)y) * row_words;
}

static bool is_solid(const void *scene, const int32_t cell[3]) {
    const skink_occupancy *grid = scene;
    const uint64_t *row = row_at(grid, cell[1], cell[2]);
    uint32_t x = (uint32_t)cell[0];
    return row && x < grid->size[0] && (row[x / WORD_BITS] >> x % WORD_BITS & 1);
}

// The WINDOW_SIDE bits of a row from `first`, with zeros for those outside it.
static uint32_t bits_from(const uint64_t *row, int32_t length, int32_t first) {
    int32_t begin = first > 0 ? first : 0;
    int32_t end = first + WINDOW_SIDE < length ? first + WINDOW_SIDE : length;
    if (!row || begin >= end) {
        return 0;
    }
    uint64_t bits = row[begin / WORD_BITS] >> begin % WORD_BITS;
    if ((end - 1) / WORD_BITS > begin / WORD_BITS) {
        bits |= row[begin / WORD_BITS + 1] << (WORD_BITS - begin % WORD_BITS);
    }
    return (uint32_t)((bits & ((UINT64_C(1) << (end - begin)) - 1)) << (begin - first));
}

static void read_row(void *scene, const int32_t first[3], uint8_t empty[WINDOW_SIDE]) {
    // Copies eight bits to eight bytes, keeps each byte's own, and carries that to its top.
    static const uint8_t own_bits[] = {1, 2, 4, 8, 16, 32, 64, 128};
    const uint64_t ones = UINT64_MAX / UINT8_MAX;
    uint64_t selector;
    memcpy(&selector, own_bits, sizeof selector);
    const skink_occupancy *grid = scene;
    uint32_t bits = ~bits_from(row_at(grid, first[1], first[2]), (int32_t)grid->size[0], first[0]);
    for (int x = 0; x < WINDOW_SIDE; x += 8) {
        uint64_t spread = (bits >> x & UINT8_MAX) * ones & selector;
        uint64_t cells = (spread + ones * 0x7F) >> 7 & ones;
        memcpy(empty + x, &cells, sizeof cells);
    }
}

skink_status skink_tracer_load(skink_tracer *tracer, const skink_occupancy *occupancy,
                               double radius, skink_error *error) {
    skink_tracer_select(tracer, (cell_source){0}, 0);
    const uint32_t *size = occupancy->size;
    if (size[0] > MAX_GRID_SIDE || size[1] > MAX_GRID_SIDE || size[2] > MAX_GRID_SIDE) {
        return SKINK_FAIL(error, SKINK_ERROR_LIMIT, "an occupancy grid has at most %d cells a side",
                          MAX_GRID_SIDE);
    }
    uint32_t cell_size = occupancy->cell_size ? occupancy->cell_size : 1;
    double cells = radius / cell_size;
    if (!(cells * CELL_UNITS >= 1 && cells <= SKINK_MAX_TRACE_CELLS)) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT,
                          "a trace's radius must be from 1/%d of a cell to %d cells", CELL_UNITS,
                          SKINK_MAX_TRACE_CELLS);
    }
    if (size[0] == 0 || size[1] == 0 || size[2] == 0) {
        return SKINK_OK;
    }
    if (!occupancy->bits) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "the occupancy grid has no bits");
    }
    tracer->occupancy = *occupancy;
    tracer->occupancy.cell_size = cell_size;
    skink_tracer_select(tracer, (cell_source){&tracer->occupancy, is_solid, read_row},
                        nearest(cells * CELL_UNITS));
    return SKINK_OK;
}

uint8_t skink_tracer_at(skink_tracer *tracer, const double point[3], const float normal[3]) {
    if (!tracer->source.scene) {
        return SKINK_OCCLUSION_OPEN;
    }
    const skink_occupancy *grid = &tracer->occupancy;
    int32_t fine[3];
    for (int axis = 0; axis < 3; axis++) {
        double in_cells = (point[axis] - grid->origin[axis] + 0.5) / grid->cell_size;
        if (!(fabs(in_cells) < FARTHEST_CELL)) {
            return SKINK_OCCLUSION_OPEN;
        }
        fine[axis] = nearest(in_cells * FINE_UNITS);
    }
    return skink_tracer_trace(tracer, fine, facing_for(&tracer->facings, normal));
}
