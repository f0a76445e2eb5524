// The tracer's inner loop: one table of paths, followed from each cell of a tile at once.
#include "base/bits.h"
#include "base/simd.h"
#include "light/paths.h"

#include <string.h>

// A ray that is still in the open trades its shade for the next cell's. Written as a wrapping sum,
// that needs no look-up, so compilers can vectorise it for any processor.
static void follow(const ray_path *path, int length, const uint8_t *tile, int bit,
                   uint16_t *restrict sums) {
    uint8_t in_open[WINDOW_SIDE];
    uint8_t shade[WINDOW_SIDE];
    memset(in_open, 1 << bit, sizeof in_open);
    memset(shade, path->shades[0], sizeof shade);
    for (int step = 0; step < length; step++) {
        const uint8_t *empty = tile + path->offsets[step];
        uint8_t change =
            (uint8_t)(path->shades[gray_code(step + 1)] - path->shades[gray_code(step)]);
        for (int x = 0; x < WINDOW_SIDE; x++) {
            in_open[x] &= empty[x];
            shade[x] += in_open[x] ? change : 0;
        }
    }
    for (int x = 0; x < WINDOW_SIDE; x++) {
        sums[x] += shade[x];
    }
}

void skink_trace_tile(const path_table *table, const uint8_t *tile, uint32_t slices,
                      slice_shades *shades) {
    for (; slices; slices &= slices - 1) {
        int slice = lowest_bit(slices);
        shades[slice] = (slice_shades){0};
        for (int ray = 0; ray < table->path_count; ray++) {
            for (int row = 0; row < TILE_ROWS; row++) {
                follow(&table->paths[ray], table->length, tile, row * TILE_SLICES + slice,
                       shades[slice].rows[row]);
            }
        }
    }
}

#if SKINK_VECTOR_PATHS

// Sums of bytes, kept as 16-bit lanes: of each pair of bytes as one number, which may wrap, and of
// the pairs' high bytes alone. That takes one shift where widening would take two shuffles.
typedef struct byte_sums {
    shorts pairs;
    shorts odd;
} byte_sums;

SIMD_INLINE void add_bytes(byte_sums *sums, bytes added) {
    sums->pairs += (shorts)added;
    sums->odd += (shorts)added >> 8;
}

SIMD_INLINE void store_sums(byte_sums sums, uint16_t *row) {
    store_interleaved(sums.pairs - (sums.odd << 8), sums.odd, row);
}

// Trades the bits of `low` that lie `distance` above those of `mask` for the mask's in `high`.
SIMD_INLINE void trade_bits(shorts *low, shorts *high, int distance, uint16_t mask) {
    shorts differing = (*low >> distance ^ *high) & mask;
    *low ^= differing << distance;
    *high ^= differing;
}

// Counts the empty cells before the first solid one, for all eight bits of each byte at once: as a
// Gray code with a vector for each digit, a step is one AND and one XOR. The digits are then dealt
// out, so that counts[slice] has a nibble for each row.
SIMD_INLINE void count_empty_cells(const ray_path *path, int length, const uint8_t *tile,
                                   shorts counts[TILE_SLICES]) {
    shorts digits[TILE_SLICES] = {0};
    shorts in_open = ~(shorts){0};
#pragma GCC unroll 16
    for (int step = 0; step < MAX_PATH_CELLS; step++) {
        if (step == length) {
            break;
        }
        in_open &= (shorts)load_bytes(tile + path->offsets[step]);
        digits[lowest_bit((uint32_t)step + 1)] ^= in_open;
    }
    trade_bits(&digits[0], &digits[1], 1, 0x5555);
    trade_bits(&digits[2], &digits[3], 1, 0x5555);
    trade_bits(&digits[0], &digits[2], 2, 0x3333);
    trade_bits(&digits[1], &digits[3], 2, 0x3333);
    for (int slice = 0; slice < TILE_SLICES; slice++) {
        counts[slice] = digits[slice];
    }
}

// The columns from `x` that one vector holds. A look-up turns each count into a shade.
SIMD_INLINE void trace_columns(const path_table *table, const uint8_t *tile, int x, uint32_t slices,
                               slice_shades *shades) {
    const uint8_t nibble = 0xF;
    shorts counts[FAN_MAX_RAYS][TILE_SLICES];
    for (int ray = 0; ray < table->path_count; ray++) {
        count_empty_cells(&table->paths[ray], table->length, tile + x, counts[ray]);
    }
    for (; slices; slices &= slices - 1) {
        int slice = lowest_bit(slices);
        byte_sums lower = {0};
        byte_sums upper = {0};
        for (int ray = 0; ray < table->path_count; ray++) {
            const uint8_t *by_count = table->paths[ray].shades;
            shorts both = counts[ray][slice];
            add_bytes(&lower, look_up(by_count, (bytes)both & nibble));
            add_bytes(&upper, look_up(by_count, (bytes)(both >> TILE_SLICES) & nibble));
        }
        store_sums(lower, shades[slice].rows[0] + x);
        store_sums(upper, shades[slice].rows[1] + x);
    }
}

SIMD static void trace_tile_in_vectors(const path_table *table, const uint8_t *tile,
                                       uint32_t slices, slice_shades *shades) {
    for (int x = 0; x < WINDOW_SIDE; x += SIMD_BYTES) {
        trace_columns(table, tile, x, slices, shades);
    }
}

tile_tracer skink_choose_tile_tracer(void) {
    return has_simd() ? trace_tile_in_vectors : skink_trace_tile;
}

#else

tile_tracer skink_choose_tile_tracer(void) {
    return skink_trace_tile;
}

#endif
