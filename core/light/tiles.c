// The tracer's inner loop: one table of paths, followed from each cell of a tile at once.
#include "base/bits.h"
#include "base/vectors.h"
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

#if SKINK_AVX2_PATHS

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

// Sums of bytes, kept as 16-bit lanes: of each pair of bytes as one number, which may wrap, and of
// the pairs' high bytes alone. That takes one shift where widening would take two shuffles.
typedef struct byte_sums {
    __m256i pairs;
    __m256i odd;
} byte_sums;

AVX2 static inline void add_bytes(byte_sums *sums, __m256i bytes) {
    sums->pairs = _mm256_add_epi16(sums->pairs, bytes);
    sums->odd = _mm256_add_epi16(sums->odd, _mm256_srli_epi16(bytes, 8));
}

AVX2 static inline void store_sums(byte_sums sums, uint16_t row[WINDOW_SIDE]) {
    __m256i even = _mm256_sub_epi16(sums.pairs, _mm256_slli_epi16(sums.odd, 8));
    __m256i low = _mm256_unpacklo_epi16(even, sums.odd);
    __m256i high = _mm256_unpackhi_epi16(even, sums.odd);
    _mm256_storeu_si256((__m256i *)row, _mm256_permute2x128_si256(low, high, 0x20));
    _mm256_storeu_si256((__m256i *)row + 1, _mm256_permute2x128_si256(low, high, 0x31));
}

// Trades the bits of `low` that lie `distance` above those of `mask` for the mask's in `high`.
AVX2 static inline void trade_bits(__m256i *low, __m256i *high, int distance, char mask) {
    __m256i differing = (_mm256_srli_epi16(*low, distance) ^ *high) & _mm256_set1_epi8(mask);
    *low ^= _mm256_slli_epi16(differing, distance);
    *high ^= differing;
}

// Counts the empty cells before the first solid one, for all eight bits of each byte at once: as a
// Gray code with a vector for each digit, a step is one AND and one XOR. The digits are then dealt
// out, so that counts[slice] has a nibble for each row.
AVX2 static inline void count_empty_cells(const ray_path *path, int length, const uint8_t *tile,
                                          __m256i counts[TILE_SLICES]) {
    __m256i digits[TILE_SLICES] = {0};
    __m256i in_open = _mm256_set1_epi8(-1);
#pragma GCC unroll 16
    for (int step = 0; step < MAX_PATH_CELLS; step++) {
        if (step == length) {
            break;
        }
        in_open &= _mm256_loadu_si256((const __m256i *)(tile + path->offsets[step]));
        digits[lowest_bit((uint32_t)step + 1)] ^= in_open;
    }
    trade_bits(&digits[0], &digits[1], 1, 0x55);
    trade_bits(&digits[2], &digits[3], 1, 0x55);
    trade_bits(&digits[0], &digits[2], 2, 0x33);
    trade_bits(&digits[1], &digits[3], 2, 0x33);
    for (int slice = 0; slice < TILE_SLICES; slice++) {
        counts[slice] = digits[slice];
    }
}

// A shuffle turns each count into a shade.
AVX2 static void trace_tile_avx2(const path_table *table, const uint8_t *tile, uint32_t slices,
                                 slice_shades *shades) {
    __m256i counts[FAN_MAX_RAYS][TILE_SLICES];
    for (int ray = 0; ray < table->path_count; ray++) {
        count_empty_cells(&table->paths[ray], table->length, tile, counts[ray]);
    }
    const __m256i nibble = _mm256_set1_epi8(0xF);
    for (; slices; slices &= slices - 1) {
        int slice = lowest_bit(slices);
        byte_sums lower = {_mm256_setzero_si256(), _mm256_setzero_si256()};
        byte_sums upper = lower;
        for (int ray = 0; ray < table->path_count; ray++) {
            __m256i by_count = _mm256_broadcastsi128_si256(
                _mm_loadu_si128((const __m128i *)table->paths[ray].shades));
            __m256i above = _mm256_srli_epi16(counts[ray][slice], TILE_SLICES);
            add_bytes(&lower, _mm256_shuffle_epi8(by_count, counts[ray][slice] & nibble));
            add_bytes(&upper, _mm256_shuffle_epi8(by_count, above & nibble));
        }
        store_sums(lower, shades[slice].rows[0]);
        store_sums(upper, shades[slice].rows[1]);
    }
}

tile_tracer skink_choose_tile_tracer(void) {
    return __builtin_cpu_supports("avx2") ? trace_tile_avx2 : skink_trace_tile;
}

#else

tile_tracer skink_choose_tile_tracer(void) {
    return skink_trace_tile;
}

#endif
