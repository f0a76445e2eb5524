#include "support/plain_pixels.h"

#include "base/image.h"

#include <math.h>
#include <string.h>

static void lay_pixel(uint8_t *base, const uint8_t *top) {
    int alpha = top[ALPHA];
    if (alpha == 0) {
        return;
    }
    if (alpha == 255 || base[ALPHA] == 0) {
        memcpy(base, top, SKINK_PIXEL_BYTES);
        return;
    }
    for (int c = RED; c <= BLUE; c++) {
        base[c] = (uint8_t)((base[c] * (255 - alpha) + top[c] * alpha) / 255);
    }
    base[ALPHA] += (255 - base[ALPHA]) * alpha * alpha / (255 * 255);
}

void plain_lay(skink_image *base, const skink_image *top, uint32_t left, uint32_t upper) {
    for (uint32_t y = 0; y < top->height; y++) {
        for (uint32_t x = 0; x < top->width; x++) {
            lay_pixel(pixel_at(base, left + x, upper + y), pixel_at(top, x, y));
        }
    }
}

void plain_colorize(skink_image *image, const uint8_t colour[4], int ratio) {
    float share = (float)ratio / 255;
    for (size_t i = 0; i < pixel_count(image); i++) {
        uint8_t *pixel = image->rgba + i * SKINK_PIXEL_BYTES;
        for (int c = pixel[ALPHA] > 0 ? RED : ALPHA + 1; c <= ALPHA; c++) {
            pixel[c] =
                (uint8_t)floorf((float)pixel[c] * (1 - share) + (float)colour[c] * share + 0.5F);
        }
    }
}

void plain_overlay(skink_image *base, const skink_image *top) {
    for (size_t i = 0; i < pixel_count(base) * SKINK_PIXEL_BYTES; i++) {
        float under = (float)base->rgba[i] / 255;
        float above = (float)top->rgba[i] / 255;
        float level = under < 0.5F ? 2 * under * above : 1 - 2 * (1 - under) * (1 - above);
        if (i % SKINK_PIXEL_BYTES != ALPHA) {
            base->rgba[i] = (uint8_t)(level * 255);
        }
    }
}
