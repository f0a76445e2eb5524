// The filters of resample.c for whole factors, a vector of new pixels at a time. A block's texels
// are first dealt out so that each lane holds one new pixel's; the filters then read as the plain
// ones.
#include "texture/resample.h"

#include "base/simd.h"

#if SKINK_VECTOR_PATHS

#include "base/image.h"
#include "texture/normal_map.h"

enum {
    // Keeps sums below 2^24, where a float's quotient truncates as an integer's, and votes in a
    // byte.
    MAX_BLOCK_TEXELS = 256,
    SMALL_BLOCK_TEXELS = 16, // counted in full sooner than checked for a winner
    FEW_VALUES = 8,          // of a category in one block, as real maps have
    BYTE_BITS = 8,
    EVEN_BYTES = 0x00FF00FF,
};

typedef words texels;

SIMD_INLINE ints channel(texels from, int index) {
    return (ints)(from >> (index * BYTE_BITS) & UINT8_MAX);
}

SIMD_INLINE texels pack(ints red, ints green, ints blue, ints alpha) {
    return (texels)red | (texels)green << BYTE_BITS | (texels)blue << 2 * BYTE_BITS |
           (texels)alpha << 3 * BYTE_BITS;
}

SIMD_INLINE ints rounded_mean(ints sum, ints weight) {
    return truncated(to_floats(sum + (weight >> 1)) / to_floats(weight));
}

// A shift where the count is known to be a power of two.
SIMD_INLINE ints mean_of(ints sum, int count) {
    return __builtin_constant_p(count) ? (ints)((texels)(sum + count / 2) / (uint32_t)count)
                                       : rounded_mean(sum, (ints){0} + count);
}

// The sum of each channel over a block. Two channels share a lane, in 16 bits each.
SIMD_INLINE void sum_channels(const texels *block, int count, ints sums[SKINK_PIXEL_BYTES]) {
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
SIMD_INLINE void pair_channels(texels a, texels b, ints pairs[SKINK_PIXEL_BYTES]) {
    shorts low = join_shorts(a, b << 2 * BYTE_BITS);
    shorts high = join_shorts(a >> 2 * BYTE_BITS, b);
    pairs[RED] = (ints)low & EVEN_BYTES;
    pairs[GREEN] = (ints)(low >> BYTE_BITS);
    pairs[BLUE] = (ints)high & EVEN_BYTES;
    pairs[ALPHA] = (ints)(high >> BYTE_BITS);
}

// A block that shows nothing weighs its texels alike.
SIMD_INLINE texels weigh_by_alpha(const texels *block, int count, ints alpha) {
    const int32_t both_halves = 0x00010001;
    ints is_clear = alpha == 0;
    ints sums[ALPHA] = {0};
#pragma GCC unroll 8
    for (int i = 0; i < count; i += 2) {
        ints pairs[SKINK_PIXEL_BYTES];
        pair_channels(block[i], i + 1 < count ? block[i + 1] : (texels){0}, pairs);
        ints weights = pairs[ALPHA] | (is_clear & both_halves);
        sums[RED] += multiply_add_pairs(pairs[RED], weights);
        sums[GREEN] += multiply_add_pairs(pairs[GREEN], weights);
        sums[BLUE] += multiply_add_pairs(pairs[BLUE], weights);
    }
    ints weight = alpha | (is_clear & count);
    return pack(rounded_mean(sums[RED], weight), rounded_mean(sums[GREEN], weight),
                rounded_mean(sums[BLUE], weight), mean_of(alpha, count));
}

SIMD_INLINE texels filter_albedo(const texels *block, int count) {
    ints alpha = {0};
#pragma GCC unroll 16
    for (int i = 0; i < count; i++) {
        alpha += channel(block[i], ALPHA);
    }
    if (!is_zero((words)(alpha ^ count * UINT8_MAX))) {
        return weigh_by_alpha(block, count, alpha);
    }
    ints sums[SKINK_PIXEL_BYTES];
    sum_channels(block, count, sums);
    return pack(mean_of(sums[RED], count), mean_of(sums[GREEN], count), mean_of(sums[BLUE], count),
                (ints){0} + UINT8_MAX);
}

SIMD_INLINE ints normal_z(texels texel) {
    ints xy = (ints)((widen_first_bytes(texel) << 1) - NORMAL_UNIT);
    ints rest = max_ints(NORMAL_UNIT * NORMAL_UNIT - multiply_add_pairs(xy, xy), (ints){0});
    return truncated(square_roots(to_floats(rest * (NORMAL_Z_STEPS * NORMAL_Z_STEPS))));
}

SIMD_INLINE texels filter_normal(const texels *block, int count) {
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
    floats length = square_roots(x * x + y * y + z * z);
    floats scale = (NORMAL_UNIT / 2.0F) / max_floats(length, (floats){0} + 1);
    ints one_direction = (differences & UINT16_MAX) == 0;
    ints red = truncated(x * scale + (float)FLAT_NORMAL_BYTE);
    ints green = truncated(y * scale + (float)FLAT_NORMAL_BYTE);
    return pack(select_bytes(one_direction, channel(block[0], RED), red),
                select_bytes(one_direction, channel(block[0], GREEN), green),
                mean_of(sums[BLUE], count), mean_of(sums[ALPHA], count));
}

// The value that leads each byte's vote, and its count less one: a whole block fits a byte so.
typedef struct lead {
    bytes value;
    bytes repeats;
} lead;

// A tie stays with the leader.
SIMD_INLINE lead challenge(lead leader, bytes value, bytes repeats) {
    bytes most = max_bytes(leader.repeats, repeats);
    return (lead){
        (bytes)select_bytes((ints)(most == leader.repeats), (ints)leader.value, (ints)value), most};
}

// Whether no value with `repeats` could still win a category.
SIMD_INLINE bool is_decided(lead leader, bytes repeats) {
    texels open = (texels)(leader.repeats < repeats) >> BYTE_BITS; // red is no category
    return is_zero(open);
}

// Two counts, so that no addition waits for the one before it.
SIMD_INLINE bytes count_later_repeats(const texels *block, int count, int index) {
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
SIMD_INLINE bytes vote_by_texel(const texels *block, int count) {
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
SIMD_INLINE bool vote_by_value(const texels *block, int count, bytes *winner) {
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
            next = (bytes)select_bytes((ints)counted[i], (ints)next, (ints)block[i]);
        }
        leader = challenge(leader, value, repeats);
        uncounted = saturating_subtract(saturating_subtract(uncounted, repeats), (bytes){0} + 1);
        if (is_decided(leader, uncounted)) {
            *winner = leader.value;
            return true;
        }
        value = next;
    }
    return false;
}

SIMD_INLINE texels filter_specular(const texels *block, int count) {
    bytes winner;
    if (count <= SMALL_BLOCK_TEXELS || !vote_by_value(block, count, &winner)) {
        winner = vote_by_texel(block, count);
    }
    ints sums[SKINK_PIXEL_BYTES];
    sum_channels(block, count, sums);
    return ((texels)winner & ~(uint32_t)UINT8_MAX) | (texels)mean_of(sums[RED], count);
}

// The images are copies, which the compiler need not read again after every store.
SIMD_INLINE void reduce_blocks(skink_image source, skink_image_kind kind, int across, int down,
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
                deinterleave(from + row * row_bytes, across, block + row * across);
            }
            texels filtered = kind == SKINK_IMAGE_ALBEDO   ? filter_albedo(block, count)
                              : kind == SKINK_IMAGE_NORMAL ? filter_normal(block, count)
                                                           : filter_specular(block, count);
            memcpy(to, &filtered, sizeof filtered);
            from += across * sizeof filtered;
            to += sizeof filtered;
        }
    }
}

// Mips and the steps between texture sizes get copies of their own, with the loops unrolled.
SIMD static void reduce(const skink_image *source, skink_image_kind kind, int across, int down,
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
    if (!whole || (uint64_t)across * down > MAX_BLOCK_TEXELS || !has_simd()) {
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
