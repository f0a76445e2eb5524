// Luanti's arithmetic a byte at a time: the oracle and the baseline for the composer's vector
// loops.
#ifndef TESTS_SUPPORT_PLAIN_PIXELS_H
#define TESTS_SUPPORT_PLAIN_PIXELS_H

#include <skink/image.h>

// `top` must lie wholly inside `base`.
void plain_lay(skink_image *base, const skink_image *top, uint32_t left, uint32_t upper);

void plain_colorize(skink_image *image, const uint8_t colour[4], int ratio);

// The two are the same size.
void plain_overlay(skink_image *base, const skink_image *top);

#endif
