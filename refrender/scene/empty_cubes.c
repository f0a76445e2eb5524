// The cube at a cell is one larger than the least of those at its seven neighbours ahead.
#include "scene/empty_cubes.h"

#include "scene/shader_types.h"
#include "support/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    OCTANTS = 8, // a bit is set for each of x, y and z along which the ray falls
    SIDES = UINT8_MAX + 1,
};

// The cubes' sides in a level, with a border round it.
typedef struct sweep {
    const uint8_t *is_empty;
    const int *size;
    size_t stride;
    uint8_t *level;
    uint8_t *level_ahead;
    uint8_t *least; // of a row's neighbours in the three rows ahead
    uint32_t codes[SIDES];
} sweep;

static uint32_t code_of_side(unsigned side) {
    uint32_t code = MIN(side, GRID_PLAIN_SKIPS);
    for (unsigned next = 2 * GRID_PLAIN_SKIPS; next <= side; next *= 2) {
        code++;
    }
    return code;
}

static void sweep_row(const sweep *job, size_t z, size_t first_cell, unsigned octant,
                      uint32_t *cells) {
    size_t width = (size_t)job->size[0];
    ptrdiff_t step = octant & 1 ? -1 : 1;
    size_t own = (z + 1) * job->stride;
    size_t ahead = octant & 4 ? own - job->stride : own + job->stride;
    const uint8_t *rows[] = {job->level + ahead, job->level_ahead + own, job->level_ahead + ahead};
    uint8_t *restrict least = job->least;
    for (size_t x = 0; x < width + 2; x++) {
        least[x] = MIN(rows[0][x], MIN(rows[1][x], rows[2][x]));
    }
    unsigned side = UINT8_MAX;
    for (size_t i = 0, x = step < 0 ? 1 : width; i < width; i++, x -= (size_t)step) {
        side = MIN(side, (unsigned)MIN(least[x], least[x + (size_t)step]));
        side = job->is_empty[first_cell + x - 1] ? MIN(side + 1, UINT8_MAX) : 0;
        job->level[own + x] = (uint8_t)side;
        cells[first_cell + x - 1] |= job->codes[side] << octant * GRID_SKIP_BITS;
    }
}

static void sweep_octant(sweep *job, unsigned octant, uint32_t *cells) {
    size_t height = (size_t)job->size[1];
    size_t depth = (size_t)job->size[2];
    memset(job->level, UINT8_MAX, job->stride * (depth + 2));
    memset(job->level_ahead, UINT8_MAX, job->stride * (depth + 2));
    for (size_t i = 0; i < height; i++) {
        size_t y = octant & 2 ? i : height - 1 - i;
        for (size_t j = 0; j < depth; j++) {
            size_t z = octant & 4 ? j : depth - 1 - j;
            sweep_row(job, z, (y * depth + z) * (size_t)job->size[0], octant, cells);
        }
        uint8_t *done = job->level;
        job->level = job->level_ahead;
        job->level_ahead = done;
    }
}

void mark_empty_cubes(uint32_t *cells, const int size[3]) {
    size_t count = (size_t)size[0] * (size_t)size[1] * (size_t)size[2];
    size_t stride = (size_t)size[0] + 2;
    arena memory = {0};
    uint8_t *is_empty = arena_allocate(&memory, count, 1);
    for (size_t cell = 0; cell < count; cell++) {
        is_empty[cell] = cells[cell] == 0;
    }
    sweep job = {is_empty,
                 size,
                 stride,
                 arena_allocate(&memory, stride, (size_t)size[2] + 2),
                 arena_allocate(&memory, stride, (size_t)size[2] + 2),
                 arena_allocate(&memory, stride, 1)};
    for (unsigned side = 0; side < SIDES; side++) {
        job.codes[side] = code_of_side(side);
    }
    for (unsigned octant = 0; octant < OCTANTS; octant++) {
        sweep_octant(&job, octant, cells);
    }
    arena_free(&memory);
}
