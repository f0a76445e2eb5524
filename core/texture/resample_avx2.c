// The filters of resample.c for whole factors, eight new pixels at a time. A block's texels are
// first dealt out so that each lane holds one new pixel's; the filters then read as the plain ones.
#include "texture/resample.h"

#include "base/vectors.h"

#if SKINK_AVX2_PATHS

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
    FEW_VALUES = 8,          // of a category in one block, as real maps have
    BYTE_BITS = 8,
    EVEN_BYTES = 0x00FF00FF,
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

// A shift where the count is known to be a power of two.
AVX2_INLINE ints mean_of(ints sum, int count) {
    return __builtin_constant_p(count) ? (ints)((texels)(sum + count / 2) / (uint32_t)count)
                                       : rounded_mean(sum, (ints){0} + count);
}

// The sum of each channel over a block. Two channels share a lane, in 16 bits each.
AVX2_INLINE void sum_channels(const texels *block, int count, ints sums[SKINK_PIXEL_BYTES]) {
    texels red_blue = {0};
    texels green_alpha = {0};
    for (int i = 0; i < count; i++) {
        red_blue += block[i] & EVEN_BYTES;
        green_alpha += block[i] >> BYTE_BITS & EVEN_BYTES;
    }
    sums[RED] = (ints)(red_blue & UINT16_MAX);
    sums[GREEN] = (ints)(green_alpha & UINT16_MAX);
    sums[BLUE] = (ints)(red_blue >> 2 * BYTE_BITS);
    sums[ALPHA] = (ints)(green_alpha >> 2 * BYTE_BITS);
}

// Each channel of two texels, in the 16-bit halves of a lane.
AVX2_INLINE void pair_channels(texels a, texels b, ints pairs[SKINK_PIXEL_BYTES]) {
    enum {
        ODD_HALVES = 0xAA
    };
    __m256i low = _mm256_blend_epi16((__m256i)a, (__m256i)(b << 2 * BYTE_BITS), ODD_HALVES);
    __m256i high = _mm256_blend_epi16((__m256i)(a >> 2 * BYTE_BITS), (__m256i)b, ODD_HALVES);
    pairs[RED] = (ints)low & EVEN_BYTES;
    pairs[GREEN] = (ints)_mm256_srli_epi16(low, BYTE_BITS);
    pairs[BLUE] = (ints)high & EVEN_BYTES;
    pairs[ALPHA] = (ints)_mm256_srli_epi16(high, BYTE_BITS);
}

// A block that shows nothing weighs its texels alike.
AVX2_INLINE texels weigh_by_alpha(const texels *block, int count, ints alpha) {
    const int32_t both_halves = 0x00010001;
    ints is_clear = alpha == 0;
    ints sums[ALPHA] = {0};
#pragma GCC unroll 8
    for (int i = 0; i < count; i += 2) {
        ints pairs[SKINK_PIXEL_BYTES];
        pair_channels(block[i], i + 1 < count ? block[i + 1] : (texels){0}, pairs);
        ints weights = pairs[ALPHA] | (is_clear & both_halves);
        sums[RED] += dot_halves(pairs[RED], weights);
        sums[GREEN] += dot_halves(pairs[GREEN], weights);
        sums[BLUE] += dot_halves(pairs[BLUE], weights);
    }
    ints weight = alpha | (is_clear & count);
    return pack(rounded_mean(sums[RED], weight), rounded_mean(sums[GREEN], weight),
                rounded_mean(sums[BLUE], weight), mean_of(alpha, count));
}

AVX2_INLINE texels filter_albedo(const texels *block, int count) {
    ints alpha = {0};
#pragma GCC unroll 16
    for (int i = 0; i < count; i++) {
        alpha += channel(block[i], ALPHA);
    }
    if (_mm256_movemask_epi8((__m256i)(alpha == count * UINT8_MAX)) != -1) {
        return weigh_by_alpha(block, count, alpha);
    }
    ints sums[SKINK_PIXEL_BYTES];
    sum_channels(block, count, sums);
    return pack(mean_of(sums[RED], count), mean_of(sums[GREEN], count), mean_of(sums[BLUE], count),
                (ints){0} + UINT8_MAX);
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
                choose(one_direction, channel(block[0], GREEN), green), mean_of(sums[BLUE], count),
                mean_of(sums[ALPHA], count));
}

// The value that leads each byte's vote, and its count less one: a whole block fits a byte so.
typedef struct lead {
    bytes value;
    bytes repeats;
} lead;

// Stops at 0.
AVX2_INLINE bytes less(bytes from, bytes amount) {
    return (bytes)_mm256_subs_epu8((__m256i)from, (__m256i)amount);
}

// A tie stays with the leader.
AVX2_INLINE lead challenge(lead leader, bytes value, bytes repeats) {
    bytes most = (bytes)_mm256_max_epu8((__m256i)leader.repeats, (__m256i)repeats);
    return (lead){(bytes)choose((ints)(most == leader.repeats), (ints)leader.value, (ints)value),
                  most};
}

// Whether no value with `repeats` could still win a category.
AVX2_INLINE bool is_decided(lead leader, bytes repeats) {
    texels open = (texels)(leader.repeats < repeats) >> BYTE_BITS; // red is no category
    return _mm256_testz_si256((__m256i)open, (__m256i)open);
}

// Two counts, so that no addition waits for the one before it.
AVX2_INLINE bytes count_later_repeats(const texels *block, int count, int index) {
    bytes value = (bytes)block[index];
    bytes even = {0};
    bytes odd = {0};
    int later = index + 1;
#pragma GCC unroll 8
    for (; later + 1 < count; later += 2) {
        even -= (bytes)(value == (bytes)block[later]);
        odd -= (bytes)(value == (bytes)block[later + 1]);
    }
    return later < count ? even + odd - (bytes)(value == (bytes)block[later]) : even + odd;
}

// Each texel counts its repeats later in the block, so a value's first texel has its whole vote.
AVX2_INLINE bytes vote_by_texel(const texels *block, int count) {
    lead leader = {(bytes)block[0]};
#pragma GCC unroll 16
    for (int i = 0; i < count; i++) {
        leader = challenge(leader, (bytes)block[i], count_later_repeats(block, count, i));
        if (count > SMALL_BLOCK_TEXELS &&
            is_decided(leader, (bytes){0} + (uint8_t)(count - 2 - i))) {
            break;
        }
    }
    return leader.value;
}

// One pass for each value, in the order of their first texels. False if there are too many.
AVX2_INLINE bool vote_by_value(const texels *block, int count, bytes *winner) {
    bytes counted[MAX_BLOCK_TEXELS];
    bytes value = (bytes)block[0];
    bytes uncounted = (bytes){0} + (uint8_t)(count - 1); // less one, as repeats are
    lead leader = {value};
    for (int pass = 0; pass < FEW_VALUES; pass++) {
        bytes repeats = (bytes){0} + UINT8_MAX;
        bytes next = value;
        for (int i = count - 1; i >= 0; i--) {
            bytes same = (bytes)((bytes)block[i] == value);
            repeats -= same;
            counted[i] = pass == 0 ? same : counted[i] | same;
            next = (bytes)choose((ints)counted[i], (ints)next, (ints)block[i]);
        }
        leader = challenge(leader, value, repeats);
        uncounted = less(less(uncounted, repeats), (bytes){0} + 1);
        if (is_decided(leader, uncounted)) {
            *winner = leader.value;
            return true;
        }
        value = next;
    }
    return false;
}

AVX2_INLINE texels filter_specular(const texels *block, int count) {
    bytes winner;
    if (count <= SMALL_BLOCK_TEXELS || !vote_by_value(block, count, &winner)) {
        winner = vote_by_texel(block, count);
    }
    ints sums[SKINK_PIXEL_BYTES];
    sum_channels(block, count, sums);
    return ((texels)winner & ~(uint32_t)UINT8_MAX) | (texels)mean_of(sums[RED], count);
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

// The images are copies, which the compiler need not read again after every store.
AVX2_INLINE void reduce_blocks(skink_image source, skink_image_kind kind, int across, int down,
                               skink_image result) {
    texels block[MAX_BLOCK_TEXELS];
    int count = across * down;
    size_t row_bytes = (size_t)source.width * SKINK_PIXEL_BYTES;
    for (uint32_t y = 0; y < result.height; y++) {
        const uint8_t *from = pixel_at(&source, 0, y * down);
        uint8_t *to = pixel_at(&result, 0, y);
        size_t next_rows = y + 1 < result.height ? down * row_bytes : 0;
        for (uint32_t left = result.width / LANES; left > 0; left--) {
            for (int row = 0; row < down; row++) {
                if (across == 2) { // halving waits on memory, and reads a cache line a row
                    __builtin_prefetch(from + row * row_bytes + next_rows);
                }
                deal_row(from + row * row_bytes, across, block + row * across);
            }
            texels filtered = kind == SKINK_IMAGE_ALBEDO   ? filter_albedo(block, count)
                              : kind == SKINK_IMAGE_NORMAL ? filter_normal(block, count)
                                                           : filter_specular(block, count);
            _mm256_storeu_si256((void *)to, (__m256i)filtered);
            from += across * sizeof filtered;
            to += sizeof filtered;
        }
    }
}

// Mips and the steps between texture sizes get copies of their own, with the loops unrolled.
AVX2 static void reduce(const skink_image *source, skink_image_kind kind, int across, int down,
                        skink_image *result) {
    if (across == 2 && down == 2) {
        reduce_blocks(*source, kind, 2, 2, *result);
    } else if (across == 4 && down == 4) {
        reduce_blocks(*source, kind, 4, 4, *result);
    } else {
        reduce_blocks(*source, kind, across, down, *result);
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
