// Whether this build has paths for AVX2. Each is taken only on a processor that has it, and gives
// the same bytes as its plain version.
#ifndef SKINK_BASE_VECTORS_H
#define SKINK_BASE_VECTORS_H

#if defined(__GNUC__) && defined(__x86_64__) && !defined(SKINK_PLAIN_PATHS)
#define SKINK_AVX2_PATHS 1
#else
#define SKINK_AVX2_PATHS 0
#endif

#endif
