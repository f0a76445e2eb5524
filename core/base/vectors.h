// Which vector paths this build has. Each gives the same bytes as its plain version.
#ifndef SKINK_BASE_VECTORS_H
#define SKINK_BASE_VECTORS_H

// Not on Windows, where GCC does not align the stack for 32-byte vectors.
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32) && !defined(SKINK_PLAIN_PATHS)
#define SKINK_AVX2_PATHS 1
#else
#define SKINK_AVX2_PATHS 0
#endif

#if defined(__GNUC__) && defined(__AARCH64EL__) && !defined(SKINK_PLAIN_PATHS)
#define SKINK_NEON_PATHS 1
#else
#define SKINK_NEON_PATHS 0
#endif

#define SKINK_VECTOR_PATHS (SKINK_AVX2_PATHS || SKINK_NEON_PATHS)

// A SIMD function may be called only where has_simd().
#if SKINK_AVX2_PATHS
#define SIMD __attribute__((target("avx2")))
#define has_simd() __builtin_cpu_supports("avx2")
#else
#define SIMD
#define has_simd() SKINK_NEON_PATHS
#endif

#endif
