#include "texture/expression/blend.h"

enum {
    HALF_COVER = 128,
    // A flat normal is 128, or 127 once a transform has negated it.
    FLAT_LOW = 127,
    FLAT_HIGH = 128,
};

IN_LOOP uint32_t weighted_sum(pixel base, pixel top, unsigned index, uint32_t share) {
    return channel(base, index) * (FULL - share) + channel(top, index) * share;
}

// Not true alpha compositing: Luanti keeps an old mistake where both pixels are translucent.
IN_LOOP pixel over(pixel base, pixel top) {
    uint32_t alpha = channel(top, ALPHA);
    uint32_t base_alpha = channel(base, ALPHA);
    pixel mixed = make_pixel(over_255(weighted_sum(base, top, RED, alpha)),
                             over_255(weighted_sum(base, top, GREEN, alpha)),
                             over_255(weighted_sum(base, top, BLUE, alpha)),
                             base_alpha + (FULL - base_alpha) * alpha * alpha / (FULL * FULL));
    return alpha == 0 ? base : base_alpha == 0 ? top : mixed;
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

IN_LOOP uint32_t mixed(pixel base, pixel top, unsigned index, uint32_t cover) {
    return over_255(weighted_sum(base, top, index, cover) + FULL / 2);
}

IN_LOOP pixel mix_normal(pixel base, pixel top, uint32_t cover) {
    return make_pixel(mixed(base, top, RED, cover), mixed(base, top, GREEN, cover),
                      mixed(base, top, BLUE, cover), mixed(base, top, ALPHA, cover));
}

// Only smoothness mixes: a value between two materials' codes would be a third material.
IN_LOOP pixel mix_specular(pixel base, pixel top, uint32_t cover) {
    pixel material = cover >= HALF_COVER ? top : base;
    return (material & make_pixel(0, FULL, FULL, FULL)) |
           make_pixel(mixed(base, top, RED, cover), 0, 0, 0);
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

// Most art is opaque, and then a row is only copied.
IN_LOOP void blend_over(blend_job job) {
    pixel in_all = ~(pixel)0;
    for (size_t i = 0; i < job.count; i++) {
        in_all &= load_pixel(job.top, i);
    }
    if (channel(in_all, ALPHA) == FULL) {
        memcpy(job.base, job.top, job.count * SKINK_PIXEL_BYTES);
    } else {
        each_pair(job, over);
    }
}

static void blend_pixels(blend_job job) {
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

VECTORISED(run_blend, blend_pixels, blend_job)

void skink_blend(blend_job job) {
    run_blend(job);
}
