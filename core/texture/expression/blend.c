#include "texture/expression/blend.h"

#define PAIR_MASK 0x00FF00FFU
#define PAIR_ONES 0x00010001U

enum {
    HALF_COVER = 128,
    // A flat normal is 128, or 127 once a transform has negated it.
    FLAT_LOW = 127,
    FLAT_HIGH = 128,
};

// Two channels at once, each in its own half of the word.
IN_LOOP uint32_t mix_pair(uint32_t base, uint32_t top, uint32_t share, uint32_t bias) {
    uint32_t sums =
        (base & PAIR_MASK) * (FULL - share) + (top & PAIR_MASK) * share + bias * PAIR_ONES;
    return (sums + PAIR_ONES + (sums >> 8 & PAIR_MASK)) >> 8 & PAIR_MASK; // as over_255
}

// Each channel is (base * (255 - share) + top * share + bias) / 255.
IN_LOOP pixel mix(pixel base, pixel top, uint32_t share, uint32_t bias) {
    return mix_pair(base, top, share, bias) | mix_pair(base >> 8, top >> 8, share, bias) << 8;
}

// Not true alpha compositing: Luanti keeps an old mistake where both pixels are translucent.
IN_LOOP pixel over(pixel base, pixel top) {
    uint32_t alpha = channel(top, ALPHA);
    uint32_t base_alpha = channel(base, ALPHA);
    // Below 2^24, a float's quotient truncates as an integer's does, and vectors divide only
    // floats.
    float gain = (float)(int32_t)((FULL - base_alpha) * alpha * alpha) / (FULL * FULL);
    pixel mixed = with_alpha(mix(base, top, alpha, 0), base_alpha + (uint32_t)(int32_t)gain);
    return base_alpha == 0 && alpha != 0 ? top : mixed;
}

IN_LOOP pixel over_clear(pixel base, pixel top) {
    return channel(top, ALPHA) == 0 ? base : top;
}

IN_LOOP pixel over_opaque(pixel base, pixel top) {
    return channel(base, ALPHA) == FULL ? over(base, top) : base;
}

IN_LOOP pixel mask(pixel base, pixel top) {
    return base & top;
}

IN_LOOP uint32_t overlaid(pixel base, pixel top, unsigned index) {
    float under = channel_value(base, index) / FULL;
    float above = channel_value(top, index) / FULL;
    float level = under < 0.5F ? 2 * under * above : 1 - 2 * (1 - under) * (1 - above);
    return (uint32_t)(int32_t)(level * FULL);
}

IN_LOOP pixel overlay(pixel base, pixel top) {
    return make_pixel(overlaid(base, top, RED), overlaid(base, top, GREEN),
                      overlaid(base, top, BLUE), channel(base, ALPHA));
}

IN_LOOP pixel hardlight(pixel base, pixel top) {
    return overlay(top, base);
}

IN_LOOP pixel mix_normal(pixel base, pixel top, uint32_t cover) {
    return mix(base, top, cover, FULL / 2);
}

// Only smoothness mixes: a value between two materials' codes would be a third material.
IN_LOOP pixel mix_specular(pixel base, pixel top, uint32_t cover) {
    pixel smoothness = make_pixel(FULL, 0, 0, 0);
    pixel material = cover >= HALF_COVER ? top : base;
    return (mix(base, top, cover, FULL / 2) & smoothness) | (material & ~smoothness);
}

IN_LOOP bool leans(pixel normal, unsigned index) {
    return channel(normal, index) - FLAT_LOW > FLAT_HIGH - FLAT_LOW;
}

// A cut acts only where nothing covers. Its lip stands at the face but slopes into it.
IN_LOOP pixel carve(pixel base, pixel cut, uint32_t cover) {
    bool is_lower = channel(cut, ALPHA) < channel(base, ALPHA);
    pixel slope = is_lower || leans(cut, RED) || leans(cut, GREEN) ? cut : base;
    pixel carved = make_pixel(channel(slope, RED), channel(slope, GREEN),
                              over_255(channel(base, BLUE) * channel(cut, BLUE) + FULL / 2),
                              channel(is_lower ? cut : base, ALPHA));
    return cover == 0 ? carved : base;
}

IN_LOOP void each_pair(blend_job job, pixel (*blend)(pixel, pixel)) {
    for (size_t i = 0; i < job.count; i++) {
        store_pixel(job.base, i, blend(load_pixel(job.base, i), load_pixel(job.top, i)));
    }
}

IN_LOOP void each_covered(blend_job job, pixel (*blend)(pixel, pixel, uint32_t)) {
    for (size_t i = 0; i < job.count; i++) {
        pixel blended = blend(load_pixel(job.base, i), load_pixel(job.top, i), job.cover[i]);
        store_pixel(job.base, i, blended);
    }
}

IN_LOOP bool has_one_alpha(const uint8_t *row, size_t count, uint32_t alpha) {
    if (row[ALPHA] != alpha) {
        return false;
    }
    pixel differences = 0;
    for (size_t i = 0; i < count; i++) {
        differences |= load_pixel(row, i) ^ make_pixel(0, 0, 0, alpha);
    }
    return channel(differences, ALPHA) == 0;
}

// Most art is opaque and most canvases are clear, and then there is nothing to mix.
IN_LOOP void blend_over(blend_job job) {
    if (has_one_alpha(job.top, job.count, FULL)) {
        memcpy(job.base, job.top, job.count * SKINK_PIXEL_BYTES);
    } else if (has_one_alpha(job.base, job.count, 0)) {
        each_pair(job, over_clear);
    } else {
        each_pair(job, over);
    }
}

static void blend_pixels(const blend_job *given) {
    blend_job job = *given; // which no store to a pixel can change
    switch (job.mode) {
    case BLEND_OVER:
        blend_over(job);
        break;
    case BLEND_OVER_OPAQUE:
        each_pair(job, over_opaque);
        break;
    case BLEND_MASK:
        each_pair(job, mask);
        break;
    case BLEND_OVERLAY:
        each_pair(job, overlay);
        break;
    case BLEND_HARDLIGHT:
        each_pair(job, hardlight);
        break;
    case BLEND_NORMAL:
        each_covered(job, mix_normal);
        break;
    case BLEND_SPECULAR:
        each_covered(job, mix_specular);
        break;
    case BLEND_CUT:
        each_covered(job, carve);
        break;
    }
}

VECTORISED(run_blend, blend_pixels, const blend_job *)

void skink_blend(const blend_job *job) {
    run_blend(job);
}
