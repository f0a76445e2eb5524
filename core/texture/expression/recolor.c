#include "texture/expression/recolor.h"

#include "skink/maths.h"
#include "texture/expression/hsl.h"

#include <math.h>

#define MID_GREY 127.5F

enum {
    ARCTANGENT_TERMS = 56 // each is at most half of the one before
};

// Euler's series, for x from 0 to 1.
static double arctangent(double x) {
    double ratio = x * x / (1 + x * x);
    double sum = 1;
    for (int term = ARCTANGENT_TERMS; term >= 1; term--) {
        sum = 1 + sum * (ratio * (2 * term) / (2 * term + 1));
    }
    return sum * x / (1 + x * x);
}

static double tangent(double radians) {
    double turns = radians / (2 * SKINK_PI);
    return skink_sin_turns(turns) / skink_cos_turns(turns);
}

contrast_line skink_contrast_line(int32_t contrast, int32_t brightness) {
    float tilt = (float)contrast / 128;
    float lift = (float)brightness * MID_GREY / 127;
    float angle = (float)arctangent(1 - fabsf((float)brightness / 127));
    angle = tilt <= 0 ? angle + tilt * angle : (float)(angle + tilt * (SKINK_PI / 2 - angle));
    float slope = (float)tangent(angle);
    float intercept =
        slope <= 1 ? -slope * MID_GREY + MID_GREY + lift : -slope * (MID_GREY - lift) + MID_GREY;
    return (contrast_line){slope, intercept + 0.5F};
}

IN_LOOP pixel inverted_color(pixel value) {
    return value ^ make_pixel(FULL, FULL, FULL, 0);
}

IN_LOOP pixel brighten(pixel value, const recoloring *how) {
    (void)how;
    return make_pixel((FULL + channel(value, RED)) / 2, (FULL + channel(value, GREEN)) / 2,
                      (FULL + channel(value, BLUE)) / 2, channel(value, ALPHA));
}

IN_LOOP pixel product(pixel value, pixel by) {
    return make_pixel(over_255(channel(value, RED) * channel(by, RED)),
                      over_255(channel(value, GREEN) * channel(by, GREEN)),
                      over_255(channel(value, BLUE) * channel(by, BLUE)), channel(value, ALPHA));
}

IN_LOOP pixel multiply(pixel value, const recoloring *how) {
    return product(value, how->color);
}

IN_LOOP pixel screen(pixel value, const recoloring *how) {
    return inverted_color(product(inverted_color(value), inverted_color(how->color)));
}

IN_LOOP uint32_t colorized(pixel value, const recoloring *how, unsigned index) {
    float share = (float)how->ratio / FULL;
    return rounded(channel_value(value, index) * (1 - share) +
                   channel_value(how->color, index) * share);
}

IN_LOOP pixel colorize(pixel value, const recoloring *how) {
    pixel mixed = make_pixel(colorized(value, how, RED), colorized(value, how, GREEN),
                             colorized(value, how, BLUE), colorized(value, how, ALPHA));
    pixel kept =
        channel(value, ALPHA) == 0 ? ~(pixel)0 : make_pixel(0, 0, 0, how->keeps_alpha * FULL);
    return (value & kept) | (mixed & ~kept);
}

IN_LOOP uint32_t on_line(pixel value, contrast_line line, unsigned index) {
    int32_t level = (int32_t)(line.slope * channel_value(value, index) + line.intercept);
    return (uint32_t)(level < 0 ? 0 : level > FULL ? FULL : level);
}

IN_LOOP pixel contrast(pixel value, const recoloring *how) {
    return make_pixel(on_line(value, how->line, RED), on_line(value, how->line, GREEN),
                      on_line(value, how->line, BLUE), channel(value, ALPHA));
}

IN_LOOP pixel opacity(pixel value, const recoloring *how) {
    return with_alpha(value, over_255(channel(value, ALPHA) * (uint32_t)how->ratio));
}

IN_LOOP pixel noalpha(pixel value, const recoloring *how) {
    (void)how;
    return with_alpha(value, FULL);
}

IN_LOOP pixel makealpha(pixel value, const recoloring *how) {
    return with_alpha(value, 0) == how->color ? how->color : value;
}

IN_LOOP pixel invert(pixel value, const recoloring *how) {
    return value ^ how->color;
}

typedef struct recolor_job {
    recoloring how;
    const uint8_t *source;
    uint8_t *result;
    size_t count;
} recolor_job;

IN_LOOP void each_pixel(recolor_job job, pixel (*change)(pixel, const recoloring *)) {
    for (size_t i = 0; i < job.count; i++) {
        store_pixel(job.result, i, change(load_pixel(job.source, i), &job.how));
    }
}

static void recolor_pixels(recolor_job job) {
    switch (job.how.kind) {
    case RECOLOR_BRIGHTEN:
        each_pixel(job, brighten);
        break;
    case RECOLOR_MULTIPLY:
        each_pixel(job, multiply);
        break;
    case RECOLOR_SCREEN:
        each_pixel(job, screen);
        break;
    case RECOLOR_COLORIZE:
        each_pixel(job, colorize);
        break;
    case RECOLOR_HSL:
        each_pixel(job, shift_hsl);
        break;
    case RECOLOR_COLORIZE_HSL:
        each_pixel(job, colorize_hsl);
        break;
    case RECOLOR_CONTRAST:
        each_pixel(job, contrast);
        break;
    case RECOLOR_OPACITY:
        each_pixel(job, opacity);
        break;
    case RECOLOR_NOALPHA:
        each_pixel(job, noalpha);
        break;
    case RECOLOR_MAKEALPHA:
        each_pixel(job, makealpha);
        break;
    case RECOLOR_INVERT:
        each_pixel(job, invert);
        break;
    }
}

VECTORISED(run_recolor, recolor_pixels, recolor_job)

void skink_recolor(const recoloring *how, const skink_image *source, skink_image *result) {
    run_recolor((recolor_job){*how, source->rgba, result->rgba, pixel_count(source)});
}
