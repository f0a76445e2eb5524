// Elementary functions built from IEEE 754's basic operations alone. Unlike libm's, they give the
// same bits on every platform, so stored results may depend on them. They are good to about 1e-14.
//
// Ownership: there is nothing to own.
// Threads: any, at once.
// Errors: no call fails.
#ifndef SKINK_MATHS_H
#define SKINK_MATHS_H

#include "skink/base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SKINK_PI 3.14159265358979323846

// Angles are in turns, so that right angles are exact.
SKINK_API double skink_sin_turns(double turns);
SKINK_API double skink_cos_turns(double turns);

SKINK_API double skink_exp(double x);

// 0 where `base` is not positive.
SKINK_API double skink_pow(double base, double exponent);

// The sRGB transfer function, on values from 0 to 1.
SKINK_API double skink_srgb_to_linear(double encoded);
SKINK_API double skink_linear_to_srgb(double linear);

#ifdef __cplusplus
}
#endif
#endif
