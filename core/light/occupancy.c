// Tracing on a host's grid of bits.
#include "base/error.h"
#include "light/tracer.h"

#include <math.h>
#include <string.h>

enum {
    WORD_BITS = 64,
    MAX_GRID_SIDE = 1 << 24, // cells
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

skink_status skink_tracer_load(skink_tracer *tracer, const skink_occupancy *occupancy,
                               double radius, skink_error *error) {
    skink_tracer_select(tracer, NULL, NULL, 0);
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
    skink_tracer_select(tracer, is_solid, &tracer->occupancy, (uint16_t)lround(cells * CELL_UNITS));
    return SKINK_OK;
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

static void bits_to_cells(uint32_t bits, uint8_t cells[WINDOW_SIDE]) {
#define CELL(nibble, bit) ((nibble) >> (bit)&1 ? WINDOW_SOLID : 0)
#define CELLS(n)                                                                                   \
    { CELL(n, 0), CELL(n, 1), CELL(n, 2), CELL(n, 3) }
    static const uint8_t nibbles[16][4] = {
        CELLS(0), CELLS(1), CELLS(2),  CELLS(3),  CELLS(4),  CELLS(5),  CELLS(6),  CELLS(7),
        CELLS(8), CELLS(9), CELLS(10), CELLS(11), CELLS(12), CELLS(13), CELLS(14), CELLS(15),
    };
    for (int x = 0; x < WINDOW_SIDE; x += 4) {
        memcpy(cells + x, nibbles[bits >> x & 0xF], 4);
    }
}

void skink_tracer_focus(skink_tracer *tracer, const int32_t first_cell[3]) {
    bool near_grid = tracer->is_solid != NULL;
    for (int axis = 0; axis < 3; axis++) {
        near_grid &= first_cell[axis] > -MAX_GRID_SIDE && first_cell[axis] < MAX_GRID_SIDE;
    }
    if (!near_grid) {
        return;
    }
    const skink_occupancy *grid = &tracer->occupancy;
    uint8_t *cells = skink_tracer_move_window(tracer, first_cell);
    const int32_t *origin = tracer->window_origin;
    for (int32_t z = 0; z < WINDOW_SIDE; z++) {
        for (int32_t y = 0; y < WINDOW_SIDE; y++, cells += WINDOW_SIDE) {
            const uint64_t *row = row_at(grid, origin[1] + y, origin[2] + z);
            bits_to_cells(bits_from(row, (int32_t)grid->size[0], origin[0]), cells);
        }
    }
}

uint8_t skink_tracer_at(skink_tracer *tracer, const double point[3], const float normal[3]) {
    if (!tracer->is_solid) {
        return SKINK_OCCLUSION_OPEN;
    }
    const skink_occupancy *grid = &tracer->occupancy;
    double in_cells[3];
    for (int axis = 0; axis < 3; axis++) {
        in_cells[axis] = (point[axis] - grid->origin[axis] + 0.5) / grid->cell_size;
    }
    double unit[3];
    skink_unit_normal(normal, unit);
    return skink_tracer_trace(tracer, in_cells, unit);
}
