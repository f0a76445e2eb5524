#include "mesh/hull/slices.h"

#include "base/simd.h"

enum {
    SIDE = SKINK_BLOCK_SIDE,
    WHOLE_ROW = (1 << SIDE) - 1,
};

// Rows of one slice that lie in the same blocks.
typedef struct row_run {
    const skink_voxel *voxels[SKINK_HULL_BLOCKS];
    uint16_t *contents;
    uint64_t *repeats[AXIS_COUNT];
    int count;
} row_run;

static void read_rows(const row_run *run) {
    uint16_t *contents = run->contents;
    for (int row = 0; row < run->count; row++) {
        uint64_t repeats[AXIS_COUNT] = {0};
        for (int x = 0; x < HULL_SIDE; x++, contents++) {
            uint16_t content = run->voxels[x / SIDE][row * SIDE + x % SIDE].content;
            repeats[AXIS_X] |= (uint64_t)(x > 0 && content == contents[-1]) << x;
            repeats[AXIS_Y] |= (uint64_t)(content == contents[-HULL_SIDE]) << x;
            repeats[AXIS_Z] |= (uint64_t)(content == *contents) << x;
            *contents = content;
        }
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            run->repeats[axis][row] = repeats[axis];
        }
    }
}

#if SKINK_VECTOR_PATHS

enum {
    VECTOR_VOXELS = SIMD_BYTES / sizeof(uint16_t),
    ROW_VECTORS = HULL_SIDE / VECTOR_VOXELS,
};

SIMD static void read_rows_in_vectors(const row_run *from) {
    const row_run run = *from;
    shorts *contents = (shorts *)run.contents;
    for (int row = 0; row < run.count; row++, contents += ROW_VECTORS) {
        shorts own[ROW_VECTORS];
        shorts left[ROW_VECTORS];
        for (int i = 0; i < ROW_VECTORS; i++) {
            int x = i * VECTOR_VOXELS;
            own[i] = load_low_shorts(run.voxels[x / SIDE] + (size_t)row * SIDE + x % SIDE);
            left[i] = shifted_in(own[i - (i > 0)], own[i]);
        }
        run.repeats[AXIS_X][row] = equal_shorts(own, left) & ~UINT64_C(1);
        run.repeats[AXIS_Y][row] = equal_shorts(own, contents - ROW_VECTORS);
        run.repeats[AXIS_Z][row] = equal_shorts(own, contents);
        for (int i = 0; i < ROW_VECTORS; i++) {
            contents[i] = own[i];
        }
    }
}

static void read_run(const row_run *run) {
    (has_simd() ? read_rows_in_vectors : read_rows)(run);
}

#else

static void read_run(const row_run *run) {
    read_rows(run);
}

#endif

void skink_hull_slice_read(const skink_hull_map *map, int z, hull_slice *slice,
                           uint64_t *const repeats[AXIS_COUNT]) {
    static const skink_voxel zeros[SIDE * SIDE];
    for (int row = 0; row < SLICE_ROWS;) {
        row_run run = {.contents = slice->contents[row],
                       {repeats[AXIS_X] + row, repeats[AXIS_Y] + row, repeats[AXIS_Z] + row},
                       row == 0 || row == SLICE_ROWS - 1 ? 1 : SIDE};
        uint64_t unknown = 0;
        for (int i = 0; i < SKINK_HULL_BLOCKS; i++) {
            const skink_voxel *voxels = hull_voxel(map, i * SIDE, row - 1, z);
            run.voxels[i] = voxels ? voxels : zeros;
            unknown |= voxels ? 0 : (uint64_t)WHOLE_ROW << i * SIDE;
        }
        read_run(&run);
        for (int end = row + run.count; row < end; row++) {
            slice->unknown[row] = unknown;
        }
    }
}
