// Luanti's rules. Sunlight falls undimmed, in the day bank, until a node stops it. A light source
// shines in both banks. From there light spreads to the six neighbours that are lit, one level less
// at each step.
#include "base/error.h"
#include "base/memory.h"
#include "light/levels.h"

#include <string.h>

// A cell of the work grid is a level and these flags. The grid has a border that light cannot
// enter, so no step needs a bounds check.
enum {
    PASSES_LIGHT = 0x10,
};

typedef struct light_grid {
    const skink_light_table *traits;
    const skink_voxel_box *box;
    uint8_t *cells;
    size_t strides[3];
    size_t count;
} light_grid;

static uint8_t *row_of(const light_grid *grid, size_t y, size_t z) {
    return grid->cells + (z + 1) * grid->strides[2] + (y + 1) * grid->strides[1] + 1;
}

static skink_voxel *voxel_row(const skink_voxel_box *box, size_t y, size_t z) {
    return box->voxels + (z * box->size[1] + y) * box->size[0];
}

// `sunlit` has room for a row.
static void place_sources(const light_grid *grid, bool has_sun, bool *sunlit) {
    const uint32_t *size = grid->box->size;
    for (size_t z = 0; z < size[2]; z++) {
        memset(sunlit, has_sun, size[0]);
        for (size_t y = size[1]; y-- > 0;) {
            const skink_voxel *voxels = voxel_row(grid->box, y, z);
            uint8_t *cells = row_of(grid, y, z);
            skink_light_traits traits = {0};
            for (size_t x = 0; x < size[0]; x++) {
                if (x == 0 || voxels[x].content != voxels[x - 1].content) {
                    traits = skink_traits_of(grid->traits, voxels[x].content);
                }
                sunlit[x] &= traits.sunlight_propagates || traits.absent;
                uint8_t level = sunlit[x] && traits.lit ? SKINK_SUN_LEVEL : traits.light_source;
                cells[x] = level | (traits.lit ? PASSES_LIGHT : 0);
            }
        }
    }
}

static void brighten(uint8_t *cell, int level) {
    if (*cell >= PASSES_LIGHT && *cell < PASSES_LIGHT + level) {
        *cell = (uint8_t)(PASSES_LIGHT + level);
    }
}

static void spread_from(const light_grid *grid, int value) {
    const size_t strides[] = {grid->strides[0], grid->strides[1], grid->strides[2]};
    const int dimmed = (value & LEVEL_MASK) - 1;
    uint8_t *const end = grid->cells + grid->count;
    for (uint8_t *cell = grid->cells; (cell = memchr(cell, value, (size_t)(end - cell)));) {
        for (; *cell == value; cell++) { // the border ends every run
            for (int axis = 0; axis < 3; axis++) {
                brighten(cell - strides[axis], dimmed);
                brighten(cell + strides[axis], dimmed);
            }
        }
    }
}

// Brightest first, so that each cell has its last level by the time that it passes light on.
static void spread(const light_grid *grid) {
    for (int level = SKINK_SUN_LEVEL; level > 1; level--) {
        spread_from(grid, level);
        spread_from(grid, level | PASSES_LIGHT);
    }
}

static void store_bank(const light_grid *grid, int shift) {
    const uint32_t *size = grid->box->size;
    for (size_t z = 0; z < size[2]; z++) {
        for (size_t y = 0; y < size[1]; y++) {
            skink_voxel *voxels = voxel_row(grid->box, y, z);
            const uint8_t *cells = row_of(grid, y, z);
            for (size_t x = 0; x < size[0]; x++) {
                if (cells[x] & PASSES_LIGHT) {
                    int other_bank = voxels[x].param1 & ~(LEVEL_MASK << shift);
                    voxels[x].param1 = (uint8_t)(other_bank | (cells[x] & LEVEL_MASK) << shift);
                }
            }
        }
    }
}

skink_status skink_light_propagate(const skink_host *host, const skink_light_table *traits,
                                   const skink_propagation_options *options,
                                   const skink_voxel_box *box, skink_error *error) {
    const uint32_t *size = box->size;
    if (size[0] == 0 || size[1] == 0 || size[2] == 0) {
        return SKINK_OK;
    }
    if (!box->voxels || (traits->count > 0 && !traits->items)) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "propagation needs voxels and their traits");
    }
    if ((size[0] + 2.0) * (size[1] + 2.0) * (size[2] + 2.0) > INT32_MAX) {
        return SKINK_FAIL(error, SKINK_ERROR_LIMIT, "light spreads through fewer than 2^31 nodes");
    }
    size_t row = (size_t)size[0] + 2;
    size_t plane = row * (size[1] + 2);
    light_grid grid = {traits, box, .strides = {1, row, plane}, .count = plane * (size[2] + 2)};
    grid.cells = skink_allocate_zeroed(host, grid.count + size[0], 1, error);
    if (!grid.cells) {
        return SKINK_ERROR_MEMORY;
    }
    for (int shift = 0; shift <= NIGHT_SHIFT; shift += NIGHT_SHIFT) {
        bool has_sun = shift == 0 && !(options && options->underground);
        place_sources(&grid, has_sun, (bool *)(grid.cells + grid.count));
        spread(&grid);
        store_bank(&grid, shift);
    }
    skink_release(host, grid.cells);
    return SKINK_OK;
}
