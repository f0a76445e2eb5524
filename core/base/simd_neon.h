// The functions of base/simd.h, on arm64.
#ifndef SKINK_BASE_SIMD_NEON_H
#define SKINK_BASE_SIMD_NEON_H

#include <arm_neon.h>

SIMD_INLINE ints select_bytes(ints mask, ints if_set, ints if_clear) {
    return (ints)vbslq_s32((uint32x4_t)mask, (int32x4_t)if_set, (int32x4_t)if_clear);
}

SIMD_INLINE bool is_zero(words value) {
    return vmaxvq_u32((uint32x4_t)value) == 0;
}

SIMD_INLINE bytes max_bytes(bytes a, bytes b) {
    return (bytes)vmaxq_u8((uint8x16_t)a, (uint8x16_t)b);
}

SIMD_INLINE ints max_ints(ints a, ints b) {
    return (ints)vmaxq_s32((int32x4_t)a, (int32x4_t)b);
}

SIMD_INLINE floats max_floats(floats a, floats b) {
    return (floats)vmaxq_f32((float32x4_t)a, (float32x4_t)b);
}

SIMD_INLINE floats square_roots(floats values) {
    return (floats)vsqrtq_f32((float32x4_t)values);
}

SIMD_INLINE bytes saturating_subtract(bytes from, bytes amount) {
    return (bytes)vqsubq_u8((uint8x16_t)from, (uint8x16_t)amount);
}

SIMD_INLINE ints multiply_add_pairs(ints a, ints b) {
    int16x8_t left = (int16x8_t)a;
    int16x8_t right = (int16x8_t)b;
    return (ints)vpaddq_s32(vmull_s16(vget_low_s16(left), vget_low_s16(right)),
                            vmull_high_s16(left, right));
}

SIMD_INLINE shorts join_shorts(words low, words high) {
    return (shorts)vbslq_u32(vdupq_n_u32(UINT16_MAX), (uint32x4_t)low, (uint32x4_t)high);
}

SIMD_INLINE shorts widen_first_bytes(words from) {
    return (shorts)vmovl_u8((uint8x8_t)vmovn_u32((uint32x4_t)from));
}

SIMD_INLINE shorts load_low_shorts(const void *from) {
    return (shorts)vld2q_u16(from).val[0];
}

SIMD_INLINE shorts shifted_in(shorts before, shorts own) {
    return (shorts)vextq_u16((uint16x8_t)before, (uint16x8_t)own, 7);
}

SIMD_INLINE uint64_t equal_shorts(const shorts *one, const shorts *other) {
    const shorts own_bits = {1, 2, 4, 8, 16, 32, 64, 128};
    uint64_t bits = 0;
    for (int i = 0; i < 8; i++) {
        bits |= (uint64_t)vaddvq_u16((uint16x8_t)((shorts)(one[i] == other[i]) & own_bits))
                << i * 8;
    }
    return bits;
}

SIMD_INLINE bytes look_up(const uint8_t *table, bytes nibbles) {
    return (bytes)vqtbl1q_u8(vld1q_u8(table), (uint8x16_t)nibbles);
}

SIMD_INLINE void store_interleaved(shorts even, shorts odd, uint16_t *to) {
    uint16x8x2_t both = {{(uint16x8_t)even, (uint16x8_t)odd}};
    vst2q_u16(to, both);
}

SIMD_INLINE void deinterleave(const uint8_t *row, int across, words *dealt) {
    if (across == 2) {
        uint32x4x2_t pairs = vld2q_u32((const void *)row);
        memcpy(dealt, pairs.val, sizeof pairs.val);
    } else if (across == 4) {
        uint32x4x4_t fours = vld4q_u32((const void *)row);
        memcpy(dealt, fours.val, sizeof fours.val);
    } else {
        for (int i = 0; i < across * LANES; i++) {
            uint32_t word;
            memcpy(&word, row + i * sizeof word, sizeof word);
            dealt[i % across][i / across] = word;
        }
    }
}

#endif
