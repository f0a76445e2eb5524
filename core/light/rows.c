// The tracer's inner loop: one table of paths, followed from each cell of two rows at once.
#include "light/paths.h"

#include "base/vectors.h"

#include <string.h>

// A ray that is still in the open trades its shade for the next cell's. Written as a wrapping sum,
// that needs no look-up, so compilers can vectorise it for any processor.
static void follow(const ray_path *path, int length, const uint8_t *cells, int row,
                   uint16_t *restrict sums) {
    uint8_t in_open[WINDOW_SIDE];
    uint8_t shade[WINDOW_SIDE];
    memset(in_open, 1 << row * ABOVE_SHIFT, sizeof in_open);
    memset(shade, path->shades[0], sizeof shade);
    for (int step = 0; step < length; step++) {
        const uint8_t *empty = cells + path->offsets[step];
        uint8_t change = (uint8_t)(path->shades[step + 1] - path->shades[step]);
        for (int x = 0; x < WINDOW_SIDE; x++) {
            in_open[x] &= empty[x];
            shade[x] += in_open[x] ? change : 0;
        }
    }
    for (int x = 0; x < WINDOW_SIDE; x++) {
        sums[x] += shade[x];
    }
}

void skink_trace_rows(const path_table *table, const uint8_t *cells, row_shades *shades) {
    *shades = (row_shades){0};
    for (const ray_path *path = table->paths; path < table->paths + table->path_count; path++) {
        for (int row = 0; row < PAIR_ROWS; row++) {
            follow(path, table->length, cells, row, shades->rows[row]);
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

// Each nibble counts the empty cells before its first solid, and a shuffle turns that into a shade.
AVX2 static void trace_rows_avx2(const path_table *table, const uint8_t *cells,
                                 row_shades *shades) {
    const __m256i nibble = _mm256_set1_epi8(0xF);
    byte_sums lower = {_mm256_setzero_si256(), _mm256_setzero_si256()};
    byte_sums upper = lower;
    const ray_path *end = table->paths + table->path_count;
    for (const ray_path *group = table->paths; group < end; group += PATH_GROUP) {
        __m256i in_open[PATH_GROUP];
        __m256i passed[PATH_GROUP];
        for (int i = 0; i < PATH_GROUP; i++) {
            passed[i] = _mm256_loadu_si256((const __m256i *)(cells + group[i].offsets[0]));
            in_open[i] = passed[i];
        }
        for (int step = 1; step < table->length; step++) {
            for (int i = 0; i < PATH_GROUP; i++) {
                const __m256i *empty = (const __m256i *)(cells + group[i].offsets[step]);
                in_open[i] = _mm256_and_si256(in_open[i], _mm256_loadu_si256(empty));
                passed[i] = _mm256_add_epi8(passed[i], in_open[i]);
            }
        }
        for (int i = 0; i < PATH_GROUP; i++) {
            __m256i by_count =
                _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)group[i].shades));
            __m256i above = _mm256_srli_epi16(passed[i], ABOVE_SHIFT);
            add_bytes(&lower, _mm256_shuffle_epi8(by_count, _mm256_and_si256(passed[i], nibble)));
            add_bytes(&upper, _mm256_shuffle_epi8(by_count, _mm256_and_si256(above, nibble)));
        }
    }
    store_sums(lower, shades->rows[0]);
    store_sums(upper, shades->rows[1]);
}

rows_tracer skink_choose_rows_tracer(void) {
    return __builtin_cpu_supports("avx2") ? trace_rows_avx2 : skink_trace_rows;
}

#else

rows_tracer skink_choose_rows_tracer(void) {
    return skink_trace_rows;
}

#endif
