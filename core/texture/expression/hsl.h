// `[hsl` and `[colorizehsl` on one pixel. Each float operation is Luanti's, in its order, because
// the last bit decides some bytes. There are no branches, so that loops over these vectorise.
#ifndef SKINK_EXPRESSION_HSL_H
#define SKINK_EXPRESSION_HSL_H

#include "texture/expression/recolor.h"

#define WHOLE_TURN 360.0F // degrees
#define THIRD (1.0F / 3.0F)

typedef struct hsl_color {
    float hue;        // degrees
    float saturation; // per cent
    float lightness;  // per cent
} hsl_color;

// `value` must be above -0.5.
IN_LOOP uint32_t rounded(float value) {
    return (uint32_t)(int32_t)(value + 0.5F); // NOLINT(bugprone-incorrect-roundings): as Luanti
}

IN_LOOP float larger(float a, float b) {
    return a > b ? a : b;
}

IN_LOOP float smaller(float a, float b) {
    return a < b ? a : b;
}

IN_LOOP hsl_color hsl_of(pixel value) {
    float red = channel_value(value, RED) * (1.0F / FULL);
    float green = channel_value(value, GREEN) * (1.0F / FULL);
    float blue = channel_value(value, BLUE) * (1.0F / FULL);
    float high = larger(larger(red, green), blue);
    float low = smaller(smaller(red, green), blue);
    float lightness = (high + low) * 50;
    float chroma = high - low;
    bool is_grey = chroma == 0;
    float widest_chroma = lightness <= 50 ? high + low : 2 - high - low;
    float sixths = high == red ? 0.0F : high == green ? 2.0F : 4.0F;
    float lean = high == red ? green - blue : high == green ? blue - red : red - green;
    float hue = (sixths + lean / (is_grey ? 1 : chroma)) * 60;
    return (hsl_color){hue < 0 ? hue + WHOLE_TURN : hue,
                       chroma / (is_grey ? 1 : widest_chroma) * 100, lightness};
}

IN_LOOP uint32_t hue_channel(float low, float high, float turns) {
    turns = turns < 0 ? turns + 1 : turns;
    turns = turns > 1 ? turns - 1 : turns;
    bool rises = turns < 1.0F / 6.0F;
    float ramp = low + (high - low) * (rises ? turns : 2 * THIRD - turns) * 6;
    float past_rise = turns < 0.5F ? high : turns < 2 * THIRD ? ramp : low;
    return rounded((rises ? ramp : past_rise) * FULL);
}

// `color.hue` may be from half a turn below 0 to two turns above.
IN_LOOP pixel pixel_of(hsl_color color, uint32_t alpha) {
    float hue = color.hue >= WHOLE_TURN ? color.hue - WHOLE_TURN : color.hue;
    hue = hue >= WHOLE_TURN ? hue - WHOLE_TURN : hue;
    float turns = (hue < 0 ? hue + WHOLE_TURN : hue) / WHOLE_TURN;
    float middle = color.lightness / 100;
    float room = color.lightness <= 50 ? middle : 1 - middle;
    float high = middle + room * (color.saturation / 100);
    float low = 2 * middle - high;
    return make_pixel(hue_channel(low, high, turns + THIRD), hue_channel(low, high, turns),
                      hue_channel(low, high, turns - THIRD), alpha);
}

IN_LOOP pixel shift_hsl(pixel value, const recoloring *how) {
    hsl_color color = hsl_of(value);
    float lift = (float)how->hsl.lightness / 100;
    color.hue += (float)how->hsl.hue;
    color.saturation = smaller(color.saturation * ((float)how->hsl.saturation / 100 + 1), 100);
    color.lightness =
        lift < 0 ? color.lightness * (lift + 1) : color.lightness + lift * (100 - color.lightness);
    return pixel_of(color, channel(value, ALPHA));
}

IN_LOOP pixel colorize_hsl(pixel value, const recoloring *how) {
    float luma = (0.3F * channel_value(value, RED) + 0.59F * channel_value(value, GREEN) +
                  0.11F * channel_value(value, BLUE)) /
                 FULL;
    float lift = (float)how->hsl.lightness / 100;
    hsl_color color = {(float)how->hsl.hue, smaller(larger((float)how->hsl.saturation, 0), 100),
                       (lift < 0 ? luma * (lift + 1) : luma * (1 - lift) + lift) * 100};
    return pixel_of(color, channel(value, ALPHA) | (how->keeps_alpha ? 0 : FULL));
}

#endif
