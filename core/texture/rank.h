// Medians and percentiles without sorting.
#ifndef SKINK_TEXTURE_RANK_H
#define SKINK_TEXTURE_RANK_H

#include "skink/base.h"

// The value that sorting would put at index `rank`. None may be negative or NaN.
float skink_value_of_rank(const float *values, size_t count, size_t rank);

#endif
