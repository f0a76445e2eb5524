// A pixel as one word, and loops over pixels that the compiler turns into vector code.
#ifndef SKINK_EXPRESSION_PIXEL_H
#define SKINK_EXPRESSION_PIXEL_H

#include "base/image.h"
#include "base/vectors.h"

#include <string.h>

// The four bytes of a pixel, in memory order.
typedef uint32_t pixel;

enum {
    FULL = 255 // of a channel
};

static inline unsigned channel_shift(unsigned index) {
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return 8 * (ALPHA - index);
#else
    return 8 * index;
#endif
}

static inline uint32_t channel(pixel value, unsigned index) {
    return value >> channel_shift(index) & FULL;
}

static inline float channel_value(pixel value, unsigned index) {
    return (float)(int32_t)channel(value, index);
}

// The channels must be in range.
static inline pixel make_pixel(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha) {
    return red << channel_shift(RED) | green << channel_shift(GREEN) | blue << channel_shift(BLUE) |
           alpha << channel_shift(ALPHA);
}

static inline pixel with_alpha(pixel value, uint32_t alpha) {
    return (value & make_pixel(FULL, FULL, FULL, 0)) | make_pixel(0, 0, 0, alpha);
}

static inline pixel load_pixel(const uint8_t *row, size_t index) {
    pixel value;
    memcpy(&value, row + index * sizeof value, sizeof value);
    return value;
}

static inline void store_pixel(uint8_t *row, size_t index, pixel value) {
    memcpy(row + index * sizeof value, &value, sizeof value);
}

// x / 255, rounded down, for x below 65,535.
static inline uint32_t over_255(uint32_t x) {
    return (x + 1 + (x >> 8)) >> 8;
}

// Defines `name`, which calls `function` as compiled for the widest vectors that this CPU has.
#if SKINK_AVX2_PATHS
#define VECTORISED(name, function, job_type)                                                       \
    SIMD __attribute__((flatten)) static void name##_simd(job_type job) {                          \
        function(job);                                                                             \
    }                                                                                              \
    static void name(job_type job) {                                                               \
        (has_simd() ? name##_simd : (function))(job);                                              \
    }
#else
#define VECTORISED(name, function, job_type)                                                       \
    static void name(job_type job) {                                                               \
        function(job);                                                                             \
    }
#endif

// For a loop's body, which cannot be vectorised as a call.
#if defined(__GNUC__)
#define IN_LOOP static inline __attribute__((always_inline))
#else
#define IN_LOOP static inline
#endif

#endif
