// Greedy merging on bits, for hulls and far tiers: a face grows into a level run, and the run into
// a rectangle. It is inline so that each caller's constants and `content_at` are too.
#ifndef SKINK_MESH_GREEDY_H
#define SKINK_MESH_GREEDY_H

#include "base/bits.h"
#include "base/vec3.h"
#include "skink/hull.h"

#if defined(__GNUC__)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE static inline
#endif

enum {
    GREEDY_SIDE = 64,             // cells
    SLICE_ROWS = GREEDY_SIDE + 2, // with the rows under and over the cube
};

// A bit for each cell of a cube, in a word for each row along x. See row_index().
typedef struct cell_bits {
    uint64_t rows[SLICE_ROWS * SLICE_ROWS];
} cell_bits;

static inline int row_index(int y, int z) {
    return (z + 1) * SLICE_ROWS + y + 1;
}

// Faces that look one way. The rows around the cube have none, which ends each merge.
typedef struct face_grid {
    cell_bits cells;
    uint64_t rows_in_use[GREEDY_SIDE]; // bit y of [z]
} face_grid;

typedef struct greedy_job {
    face_grid *grid;
    // A cell is in one if its face may join the one before it along that axis.
    const cell_bits *joins;
    bool joins_are_transitive; // so a row that joins a run is a run too
    skink_face face;
    uint16_t (*content_at)(const void *map, int x, int y, int z); // may be NULL
    const void *map;
} greedy_job;

// Takes the same run from each following row along `axis` that has it, and returns the length that
// they reach.
static inline uint8_t extend_run(greedy_job job, ptrdiff_t row, int axis, uint64_t run) {
    uint64_t *faces = job.grid->cells.rows;
    const ptrdiff_t stride = axis == AXIS_Y ? 1 : SLICE_ROWS;
    const uint64_t inner = job.joins_are_transitive ? 0 : run & (run - 1);
    uint8_t length = 1;
    for (row += stride; (faces[row] & job.joins[axis].rows[row] & run) == run &&
                        (job.joins[AXIS_X].rows[row] & inner) == inner;
         row += stride) {
        faces[row] ^= run;
        length++;
    }
    return length;
}

// The same along y, for a run along z, which is one bit of several rows.
static inline uint8_t heighten_run(greedy_job job, ptrdiff_t row, int width, uint64_t cell) {
    uint64_t *faces = job.grid->cells.rows;
    const ptrdiff_t span = (ptrdiff_t)width * SLICE_ROWS;
    for (uint8_t height = 1;; height++) {
        row++;
        for (ptrdiff_t at = row; at < row + span; at += SLICE_ROWS) {
            if (!(faces[at] & job.joins[AXIS_Y].rows[at] & cell) ||
                !(job.joins_are_transitive || at == row || job.joins[AXIS_Z].rows[at] & cell)) {
                return height;
            }
        }
        for (ptrdiff_t at = row; at < row + span; at += SLICE_ROWS) {
            faces[at] ^= cell;
        }
    }
}

ALWAYS_INLINE skink_hull_quad *merge_facing(greedy_job job, int normal, int z,
                                            skink_hull_quad *restrict quad) {
    uint64_t *faces = job.grid->cells.rows;
    for (uint64_t rows = job.grid->rows_in_use[z]; rows; rows &= rows - 1) {
        const int y = lowest_bit(rows);
        const ptrdiff_t row = row_index(y, z);
        const uint64_t joining = normal == AXIS_X ? 0 : job.joins[AXIS_X].rows[row];
        for (uint64_t left = faces[row]; left; quad++) {
            int x = lowest_bit(left);
            uint64_t run = first_run(left, joining);
            left ^= run;
            *quad = (skink_hull_quad){{(uint8_t)x, (uint8_t)y, (uint8_t)z},
                                      {1, 1, 1},
                                      (uint8_t)job.face,
                                      job.content_at ? job.content_at(job.map, x, y, z) : 0};
            int along = normal == AXIS_Z ? AXIS_Y : AXIS_Z;
            quad->size[along] = extend_run(job, row, along, run);
            if (normal == AXIS_X) {
                quad->size[AXIS_Y] = heighten_run(job, row, quad->size[along], run);
            } else {
                quad->size[AXIS_X] = (uint8_t)(1 + lowest_bit(~(run >> x >> 1)));
            }
        }
        faces[row] = 0;
    }
    job.grid->rows_in_use[z] = 0;
    return quad;
}

// Merges the faces that start in the slice at `z`, once the slices before it are done, and takes
// them out of the grid. `quads` has room for a slice's cells. Returns their end.
ALWAYS_INLINE skink_hull_quad *merge_slice(greedy_job job, int z, skink_hull_quad *quads) {
    return job.face <= SKINK_FACE_BOTTOM ? merge_facing(job, AXIS_Y, z, quads)
           : job.face <= SKINK_FACE_LEFT ? merge_facing(job, AXIS_X, z, quads)
                                         : merge_facing(job, AXIS_Z, z, quads);
}

#endif
