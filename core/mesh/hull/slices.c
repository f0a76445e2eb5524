#include "mesh/hull/slices.h"

#include "base/vectors.h"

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

#if SKINK_AVX2_PATHS

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

enum {
    UNPACKED = 0xD8 // the order of quarters that undoes a pack's interleaving
};

AVX2 static inline __m256i contents_of(const skink_voxel *row) {
    const __m256i content = _mm256_set1_epi32(UINT16_MAX);
    const __m256i *halves = (const __m256i *)row;
    return _mm256_permute4x64_epi64(_mm256_packus_epi32(_mm256_loadu_si256(halves) & content,
                                                        _mm256_loadu_si256(halves + 1) & content),
                                    UNPACKED);
}

AVX2 static inline uint64_t equal_lanes(const __m256i *one, const __m256i *other) {
    uint64_t bits = 0;
    for (int i = 0; i < SKINK_HULL_BLOCKS; i += 2) {
        __m256i bytes = _mm256_packs_epi16(_mm256_cmpeq_epi16(one[i], other[i]),
                                           _mm256_cmpeq_epi16(one[i + 1], other[i + 1]));
        bits |= (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_permute4x64_epi64(bytes, UNPACKED))
                << i * SIDE;
    }
    return bits;
}

// The lanes of `own`, moved up by one, with the last of `before` coming in.
AVX2 static inline __m256i shifted_in(__m256i before, __m256i own) {
    return _mm256_alignr_epi8(own, _mm256_permute2x128_si256(before, own, 0x21), 14);
}

AVX2 static void read_rows_avx2(const row_run *from) {
    const row_run run = *from;
    __m256i *contents = (__m256i *)run.contents;
    for (int row = 0; row < run.count; row++, contents += SKINK_HULL_BLOCKS) {
        __m256i own[SKINK_HULL_BLOCKS];
        __m256i left[SKINK_HULL_BLOCKS];
        for (int i = 0; i < SKINK_HULL_BLOCKS; i++) {
            own[i] = contents_of(run.voxels[i] + (size_t)row * SIDE);
            left[i] = shifted_in(own[i - (i > 0)], own[i]);
        }
        run.repeats[AXIS_X][row] = equal_lanes(own, left) & ~UINT64_C(1);
        run.repeats[AXIS_Y][row] = equal_lanes(own, contents - SKINK_HULL_BLOCKS);
        run.repeats[AXIS_Z][row] = equal_lanes(own, contents);
        for (int i = 0; i < SKINK_HULL_BLOCKS; i++) {
            contents[i] = own[i];
        }
    }
}

static void read_run(const row_run *run) {
    (__builtin_cpu_supports("avx2") ? read_rows_avx2 : read_rows)(run);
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
