// The filters of resample.c for whole factors, eight new pixels at a time. A block's texels are
// first dealt out so that each lane holds one new pixel's; the filters then read as the plain ones.
#include "texture/resample.h"

#if defined(__GNUC__) && defined(__x86_64__)

#include "base/image.h"
#include "texture/normal_map.h"

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define AVX2_INLINE static inline __attribute__((target("avx2"), always_inline))

enum {
    LANES = 8,
    // Keeps sums below 2^24, where a float's quotient truncates as an integer's, and votes in a
    // byte.
    MAX_BLOCK_TEXELS = 256,
    SMALL_BLOCK_TEXELS = 16, // counted in full sooner than checked for a winner
    BYTE_BITS = 8,
};

typedef int32_t ints __attribute__((vector_size(32)));
typedef uint32_t texels __attribute__((vector_size(32)));
typedef uint8_t bytes __attribute__((vector_size(32)));
typedef __m256 floats;

AVX2_INLINE ints channel(texels from, int index) {
    return (ints)(from >> (index * BYTE_BITS) & UINT8_MAX);
}

AVX2_INLINE texels pack(ints red, ints green, ints blue, ints alpha) {
    return (texels)red | (texels)green << BYTE_BITS | (texels)blue << 2 * BYTE_BITS |
           (texels)alpha << 3 * BYTE_BITS;
}

AVX2_INLINE floats to_floats(ints values) {
    return _mm256_cvtepi32_ps((__m256i)values);
}

AVX2_INLINE ints truncated(floats values) {
    return (ints)_mm256_cvttps_epi32(values);
}

// `mask` is all ones or all zeros in each byte.
AVX2_INLINE ints choose(ints mask, ints if_set, ints if_clear) {
    return (ints)_mm256_blendv_epi8((__m256i)if_clear, (__m256i)if_set, (__m256i)mask);
}

// Each lane's two 16-bit halves times the other's, added.
AVX2_INLINE ints dot_halves(ints a, ints b) {
    return (ints)_mm256_madd_epi16((__m256i)a, (__m256i)b);
}

AVX2_INLINE ints rounded_mean(ints sum, ints weight) {
    return truncated(to_floats(sum + (weight >> 1)) / to_floats(weight));
}

// The sum of each channel over a block. Two channels share a lane, in 16 bits each.
AVX2_INLINE void sum_channels(const texels *block, int count, ints sums[SKINK_PIXEL_BYTES]) {
    const uint32_t even_bytes = 0x00FF00FF;
    texels red_blue = {0};
    texels green_alpha = {0};
    for (int i = 0; i < count; i++) {
        red_blue += block[i] & even_bytes;
        green_alpha += block[i] >> BYTE_BITS & even_bytes;
    }
    sums[RED] = (ints)(red_blue & UINT16_MAX);
    sums[GREEN] = (ints)(green_alpha & UINT16_MAX);
    sums[BLUE] = (ints)(red_blue >> 2 * BYTE_BITS);
    sums[ALPHA] = (ints)(green_alpha >> 2 * BYTE_BITS);
}

AVX2_INLINE texels filter_albedo(const texels *block, int count) {
    ints weight = (ints){0} + count;
    ints plain[SKINK_PIXEL_BYTES];
    sum_channels(block, count, plain);
    ints alpha = plain[ALPHA];
    ints uniform = (alpha == 0) | (alpha == count * UINT8_MAX);
    ints shown[ALPHA] = {0};
    if (_mm256_movemask_epi8((__m256i)~uniform) != 0) {
        for (int i = 0; i < count; i++) {
            for (int c = RED; c <= BLUE; c++) {
                shown[c] += dot_halves(channel(block[i], c), channel(block[i], ALPHA));
            }
        }
    }
    ints colour[ALPHA];
    for (int c = RED; c <= BLUE; c++) {
        colour[c] =
            rounded_mean(choose(uniform, plain[c], shown[c]), choose(uniform, weight, alpha));
    }
    return pack(colour[RED], colour[GREEN], colour[BLUE], rounded_mean(alpha, weight));
}

AVX2_INLINE ints normal_z(texels texel) {
    __m256i spread = _mm256_setr_epi8(0, -1, 1, -1, 4, -1, 5, -1, 8, -1, 9, -1, 12, -1, 13, -1, //
                                      0, -1, 1, -1, 4, -1, 5, -1, 8, -1, 9, -1, 12, -1, 13, -1);
    __m256i red_green = _mm256_shuffle_epi8((__m256i)texel, spread);
    ints xy =
        (ints)_mm256_sub_epi16(_mm256_slli_epi16(red_green, 1), _mm256_set1_epi16(NORMAL_UNIT));
    ints rest = NORMAL_UNIT * NORMAL_UNIT - dot_halves(xy, xy);
    rest = (ints)_mm256_max_epi32((__m256i)rest, _mm256_setzero_si256());
    return truncated(_mm256_sqrt_ps(to_floats(rest * (NORMAL_Z_STEPS * NORMAL_Z_STEPS))));
}

AVX2_INLINE texels filter_normal(const texels *block, int count) {
    ints weight = (ints){0} + count;
    ints sums[SKINK_PIXEL_BYTES];
    sum_channels(block, count, sums);
    ints z_sum = {0};
    texels differences = {0};
    for (int i = 0; i < count; i++) {
        z_sum += normal_z(block[i]);
        differences |= block[i] ^ block[0];
    }
    floats x = to_floats((2 * sums[RED] - count * NORMAL_UNIT) * NORMAL_Z_STEPS);
    floats y = to_floats((2 * sums[GREEN] - count * NORMAL_UNIT) * NORMAL_Z_STEPS);
    floats z = to_floats(z_sum);
    floats length = _mm256_sqrt_ps(x * x + y * y + z * z);
    floats scale = (NORMAL_UNIT / 2.0F) / _mm256_max_ps(length, _mm256_set1_ps(1));
    ints one_direction = (differences & UINT16_MAX) == 0;
    ints red = truncated(x * scale + (float)FLAT_NORMAL_BYTE);
    ints green = truncated(y * scale + (float)FLAT_NORMAL_BYTE);
    return pack(choose(one_direction, channel(block[0], RED), red),
                choose(one_direction, channel(block[0], GREEN), green),
                rounded_mean(sums[BLUE], weight), rounded_mean(sums[ALPHA], weight));
}

// Whether no value that first appears among the last `left` texels could still win a category.
AVX2_INLINE bool is_decided(bytes most_repeats, int left) {
    texels open = (texels)(most_repeats < (uint8_t)(left - 1)) >> BYTE_BITS; // red is no category
    return _mm256_testz_si256((__m256i)open, (__m256i)open);
}

// Each texel counts its repeats later in the block, so a value's first texel has its whole vote.
AVX2_INLINE texels filter_specular(const texels *block, int count) {
    bytes winner = (bytes)block[0];
    bytes most = {0};
#pragma GCC unroll 16
    for (int i = 0; i < count; i++) {
        bytes repeats = {0};
#pragma GCC unroll 16
        for (int later = i + 1; later < count; later++) {
            repeats -= (bytes)((bytes)block[i] == (bytes)block[later]);
        }
        bytes leader = (bytes)_mm256_max_epu8((__m256i)most, (__m256i)repeats);
        winner = (bytes)choose((ints)(leader == most), (ints)winner, (ints)block[i]);
        most = leader;
        if (count > SMALL_BLOCK_TEXELS && is_decided(most, count - 1 - i)) {
            break;
        }
    }
    ints sums[SKINK_PIXEL_BYTES];
    sum_channels(block, count, sums);
    return ((texels)winner & ~(uint32_t)UINT8_MAX) |
           (texels)rounded_mean(sums[RED], (ints){0} + count);
}

// Four pixels from `low` and four from `high`.
AVX2_INLINE floats load_halves(const uint8_t *low, const uint8_t *high) {
    return _mm256_castsi256_ps(_mm256_loadu2_m128i((const void *)high, (const void *)low));
}

// Deals one row of eight blocks, each `across` wide, into `across` vectors.
AVX2_INLINE void deal_row(const uint8_t *row, int across, texels *dealt) {
    size_t block_bytes = (size_t)across * SKINK_PIXEL_BYTES;
    size_t half = LANES / 2 * block_bytes;
    if (across == 2) {
        floats left = load_halves(row, row + half);
        floats right = load_halves(row + 2 * block_bytes, row + 2 * block_bytes + half);
        dealt[0] = (texels)_mm256_shuffle_ps(left, right, _MM_SHUFFLE(2, 0, 2, 0));
        dealt[1] = (texels)_mm256_shuffle_ps(left, right, _MM_SHUFFLE(3, 1, 3, 1));
        return;
    }
    int x = 0;
    for (; x + 4 <= across; x += 4) { // a 4x4 transposition in each half
        floats blocks[4];
        for (int i = 0; i < 4; i++) {
            const uint8_t *start = row + i * block_bytes + x * SKINK_PIXEL_BYTES;
            blocks[i] = load_halves(start, start + half);
        }
        floats low[] = {_mm256_unpacklo_ps(blocks[0], blocks[1]),
                        _mm256_unpacklo_ps(blocks[2], blocks[3])};
        floats high[] = {_mm256_unpackhi_ps(blocks[0], blocks[1]),
                         _mm256_unpackhi_ps(blocks[2], blocks[3])};
        dealt[x] = (texels)_mm256_shuffle_ps(low[0], low[1], _MM_SHUFFLE(1, 0, 1, 0));
        dealt[x + 1] = (texels)_mm256_shuffle_ps(low[0], low[1], _MM_SHUFFLE(3, 2, 3, 2));
        dealt[x + 2] = (texels)_mm256_shuffle_ps(high[0], high[1], _MM_SHUFFLE(1, 0, 1, 0));
        dealt[x + 3] = (texels)_mm256_shuffle_ps(high[0], high[1], _MM_SHUFFLE(3, 2, 3, 2));
    }
    for (; x < across; x++) {
        ints columns = (ints){0, 1, 2, 3, 4, 5, 6, 7} * across + x;
        dealt[x] =
            (texels)_mm256_i32gather_epi32((const void *)row, (__m256i)columns, SKINK_PIXEL_BYTES);
    }
}

AVX2_INLINE void reduce_blocks(const skink_image *source, skink_image_kind kind, int across,
                               int down, skink_image *result) {
    texels block[MAX_BLOCK_TEXELS];
    int count = across * down;
    for (uint32_t y = 0; y < result->height; y++) {
        for (uint32_t x = 0; x + LANES <= result->width; x += LANES) {
            for (int row = 0; row < down; row++) {
                deal_row(pixel_at(source, x * across, y * down + row), across,
                         block + row * across);
            }
            texels filtered = kind == SKINK_IMAGE_ALBEDO   ? filter_albedo(block, count)
                              : kind == SKINK_IMAGE_NORMAL ? filter_normal(block, count)
                                                           : filter_specular(block, count);
            _mm256_storeu_si256((void *)pixel_at(result, x, y), (__m256i)filtered);
        }
    }
}

// Mips and the steps between texture sizes get copies of their own, with the loops unrolled.
AVX2 static void reduce(const skink_image *source, skink_image_kind kind, int across, int down,
                        skink_image *result) {
    if (across == 2 && down == 2) {
        reduce_blocks(source, kind, 2, 2, result);
    } else if (across == 4 && down == 4) {
        reduce_blocks(source, kind, 4, 4, result);
    } else {
        reduce_blocks(source, kind, across, down, result);
    }
}

uint32_t skink_reduce_columns(const skink_image *source, skink_image_kind kind,
                              skink_image *result) {
    uint32_t across = source->width / result->width;
    uint32_t down = source->height / result->height;
    bool whole = source->width % result->width == 0 && source->height % result->height == 0;
    if (!whole || (uint64_t)across * down > MAX_BLOCK_TEXELS || !__builtin_cpu_supports("avx2")) {
        return 0;
    }
    reduce(source, kind, (int)across, (int)down, result);
    return result->width - result->width % LANES;
}

#else

uint32_t skink_reduce_columns(const skink_image *source, skink_image_kind kind,
                              skink_image *result) {
    (void)source;
    (void)kind;
    (void)result;
    return 0;
}

#endif
