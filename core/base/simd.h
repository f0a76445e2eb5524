// The vectors of AVX2 or of NEON, so that a vector path is written once for both. C's operators
// work on them, lane by lane. What those cannot say is a function here, or in the processor's file.
#ifndef SKINK_BASE_SIMD_H
#define SKINK_BASE_SIMD_H

#include "base/vectors.h"

#if SKINK_VECTOR_PATHS

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define SIMD_BYTES (SKINK_AVX2_PATHS ? 32 : 16)
#define SIMD_INLINE SIMD static inline __attribute__((always_inline))

typedef uint8_t bytes __attribute__((vector_size(SIMD_BYTES)));
typedef uint16_t shorts __attribute__((vector_size(SIMD_BYTES)));
typedef uint32_t words __attribute__((vector_size(SIMD_BYTES)));
typedef int32_t ints __attribute__((vector_size(SIMD_BYTES)));
typedef float floats __attribute__((vector_size(SIMD_BYTES)));

enum {
    LANES = SIMD_BYTES / sizeof(uint32_t)
};

SIMD_INLINE bytes load_bytes(const void *from) {
    bytes loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

SIMD_INLINE floats to_floats(ints values) {
    return __builtin_convertvector(values, floats);
}

SIMD_INLINE ints truncated(floats values) {
    return __builtin_convertvector(values, ints);
}

// `mask` is all ones or all zeros in each byte.
SIMD_INLINE ints select_bytes(ints mask, ints if_set, ints if_clear);
SIMD_INLINE bool is_zero(words value);

SIMD_INLINE bytes max_bytes(bytes a, bytes b);
SIMD_INLINE ints max_ints(ints a, ints b);
SIMD_INLINE floats max_floats(floats a, floats b);
SIMD_INLINE floats square_roots(floats values);

// Stops at 0.
SIMD_INLINE bytes saturating_subtract(bytes from, bytes amount);

// Each lane's two signed halves times the other's, added.
SIMD_INLINE ints multiply_add_pairs(ints a, ints b);

// The low half of each lane from one, and the high half from the other.
SIMD_INLINE shorts join_shorts(words low, words high);

// Each lane's first two bytes, one in each half.
SIMD_INLINE shorts widen_first_bytes(words from);

// The low halves of two vectors of words.
SIMD_INLINE shorts load_low_shorts(const void *from);

// The lanes of `own`, moved up by one, with the last of `before` coming in.
SIMD_INLINE shorts shifted_in(shorts before, shorts own);

// A bit for each of 64 lanes, set where the two agree.
SIMD_INLINE uint64_t equal_shorts(const shorts *one, const shorts *other);

// The entry of a table of 16 for each byte.
SIMD_INLINE bytes look_up(const uint8_t *table, bytes nibbles);

// Writes the lanes of both, in turn.
SIMD_INLINE void store_interleaved(shorts even, shorts odd, uint16_t *to);

// Deals a row of LANES blocks, each of `across` words, into `across` vectors with a lane a block.
SIMD_INLINE void deinterleave(const uint8_t *row, int across, words *dealt);

#if SKINK_AVX2_PATHS
#include "base/simd_avx2.h"
#else
#include "base/simd_neon.h"
#endif

#endif

#endif
