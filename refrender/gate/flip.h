// LDR-FLIP: how different two images look to someone who flips between them, from 0 to 1 a pixel.
// Andersson et al., "FLIP: A Difference Evaluator for Alternating Images", 2020,
// doi:10.1145/3406183. The result has the same bits on every CPU and at any thread count.
#ifndef GATE_FLIP_H
#define GATE_FLIP_H

#include <skink/image.h>

// The error of each pixel, row by row. The images have one size, and their alpha is ignored.
// Release it with free().
float *flip_errors(const skink_image *a, const skink_image *b);

#endif
