// The functions of base/simd.h, on x86-64.
#ifndef SKINK_BASE_SIMD_AVX2_H
#define SKINK_BASE_SIMD_AVX2_H

#include <immintrin.h>

SIMD_INLINE ints select_bytes(ints mask, ints if_set, ints if_clear) {
    return (ints)_mm256_blendv_epi8((__m256i)if_clear, (__m256i)if_set, (__m256i)mask);
}

SIMD_INLINE bool is_zero(words value) {
    return _mm256_testz_si256((__m256i)value, (__m256i)value);
}

SIMD_INLINE bytes max_bytes(bytes a, bytes b) {
    return (bytes)_mm256_max_epu8((__m256i)a, (__m256i)b);
}

SIMD_INLINE ints max_ints(ints a, ints b) {
    return (ints)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

SIMD_INLINE floats max_floats(floats a, floats b) {
    return _mm256_max_ps(a, b);
}

SIMD_INLINE floats square_roots(floats values) {
    return _mm256_sqrt_ps(values);
}

SIMD_INLINE bytes saturating_subtract(bytes from, bytes amount) {
    return (bytes)_mm256_subs_epu8((__m256i)from, (__m256i)amount);
}

SIMD_INLINE ints multiply_add_pairs(ints a, ints b) {
    return (ints)_mm256_madd_epi16((__m256i)a, (__m256i)b);
}

SIMD_INLINE shorts join_shorts(words low, words high) {
    enum {
        ODD_HALVES = 0xAA
    };
    return (shorts)_mm256_blend_epi16((__m256i)low, (__m256i)high, ODD_HALVES);
}

SIMD_INLINE shorts widen_first_bytes(words from) {
    __m256i spread = _mm256_setr_epi8(0, -1, 1, -1, 4, -1, 5, -1, 8, -1, 9, -1, 12, -1, 13, -1, //
                                      0, -1, 1, -1, 4, -1, 5, -1, 8, -1, 9, -1, 12, -1, 13, -1);
    return (shorts)_mm256_shuffle_epi8((__m256i)from, spread);
}

enum {
    UNPACKED = 0xD8 // the order of quarters that undoes a pack's interleaving
};

SIMD_INLINE shorts load_low_shorts(const void *from) {
    words first = (words)load_bytes(from) & UINT16_MAX;
    words second = (words)load_bytes((const char *)from + SIMD_BYTES) & UINT16_MAX;
    return (shorts)_mm256_permute4x64_epi64(_mm256_packus_epi32((__m256i)first, (__m256i)second),
                                            UNPACKED);
}

SIMD_INLINE shorts shifted_in(shorts before, shorts own) {
    __m256i between = _mm256_permute2x128_si256((__m256i)before, (__m256i)own, 0x21);
    return (shorts)_mm256_alignr_epi8((__m256i)own, between, 14);
}

SIMD_INLINE uint64_t equal_shorts(const shorts *one, const shorts *other) {
    uint64_t bits = 0;
    for (int i = 0; i < 4; i += 2) {
        __m256i packed = _mm256_packs_epi16((__m256i)(one[i] == other[i]),
                                            (__m256i)(one[i + 1] == other[i + 1]));
        bits |= (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_permute4x64_epi64(packed, UNPACKED))
                << i * 16;
    }
    return bits;
}

SIMD_INLINE bytes look_up(const uint8_t *table, bytes nibbles) {
    __m256i twice = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
    return (bytes)_mm256_shuffle_epi8(twice, (__m256i)nibbles);
}

SIMD_INLINE void store_interleaved(shorts even, shorts odd, uint16_t *to) {
    __m256i low = _mm256_unpacklo_epi16((__m256i)even, (__m256i)odd);
    __m256i high = _mm256_unpackhi_epi16((__m256i)even, (__m256i)odd);
    _mm256_storeu_si256((__m256i *)to, _mm256_permute2x128_si256(low, high, 0x20));
    _mm256_storeu_si256((__m256i *)to + 1, _mm256_permute2x128_si256(low, high, 0x31));
}

// Four words from `low` and four from `high`.
SIMD_INLINE floats load_two_sides(const uint8_t *low, const uint8_t *high) {
    return _mm256_castsi256_ps(_mm256_loadu2_m128i((const void *)high, (const void *)low));
}

SIMD_INLINE void deinterleave(const uint8_t *row, int across, words *dealt) {
    size_t block_bytes = (size_t)across * sizeof(uint32_t);
    size_t half = LANES / 2 * block_bytes;
    if (across == 2) {
        floats left = load_two_sides(row, row + half);
        floats right = load_two_sides(row + 2 * block_bytes, row + 2 * block_bytes + half);
        dealt[0] = (words)_mm256_shuffle_ps(left, right, _MM_SHUFFLE(2, 0, 2, 0));
        dealt[1] = (words)_mm256_shuffle_ps(left, right, _MM_SHUFFLE(3, 1, 3, 1));
        return;
    }
    int x = 0;
    for (; x + 4 <= across; x += 4) { // a 4x4 transposition in each half
        floats blocks[4];
        for (int i = 0; i < 4; i++) {
            const uint8_t *start = row + i * block_bytes + x * sizeof(uint32_t);
            blocks[i] = load_two_sides(start, start + half);
        }
        floats low[] = {_mm256_unpacklo_ps(blocks[0], blocks[1]),
                        _mm256_unpacklo_ps(blocks[2], blocks[3])};
        floats high[] = {_mm256_unpackhi_ps(blocks[0], blocks[1]),
                         _mm256_unpackhi_ps(blocks[2], blocks[3])};
        dealt[x] = (words)_mm256_shuffle_ps(low[0], low[1], _MM_SHUFFLE(1, 0, 1, 0));
        dealt[x + 1] = (words)_mm256_shuffle_ps(low[0], low[1], _MM_SHUFFLE(3, 2, 3, 2));
        dealt[x + 2] = (words)_mm256_shuffle_ps(high[0], high[1], _MM_SHUFFLE(1, 0, 1, 0));
        dealt[x + 3] = (words)_mm256_shuffle_ps(high[0], high[1], _MM_SHUFFLE(3, 2, 3, 2));
    }
    for (; x < across; x++) {
        ints columns = (ints){0, 1, 2, 3, 4, 5, 6, 7} * across + x;
        dealt[x] =
            (words)_mm256_i32gather_epi32((const void *)row, (__m256i)columns, sizeof(uint32_t));
    }
}

#endif
