// Whether this build has paths for AVX2. Each is taken only on a processor that has it, and gives
// the same bytes as its plain version.
#ifndef SKINK_BASE_VECTORS_H
#define SKINK_BASE_VECTORS_H

// Not on Windows, where GCC does not align the stack for 32-byte vectors.
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32) && !defined(SKINK_PLAIN_PATHS)
#define SKINK_AVX2_PATHS 1
#else
#define SKINK_AVX2_PATHS 0
#endif

#endif
