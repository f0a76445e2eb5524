// LDR-FLIP as the paper states it: square kernels, double precision and libm.
#ifndef TESTS_SUPPORT_PLAIN_FLIP_H
#define TESTS_SUPPORT_PLAIN_FLIP_H

#include <skink/image.h>

// The error of each pixel, row by row. Release it with free().
double *plain_flip(const skink_image *a, const skink_image *b);

#endif
