// Arithmetic on the sky's colours.
#ifndef SKINK_SHADING_COLORS_H
#define SKINK_SHADING_COLORS_H

#include "skink/maths.h"
#include "skink/shading.h"

static inline skink_vector grey(double value) {
    return (skink_vector){value, value, value};
}

static inline skink_vector scaled(skink_vector v, double scale) {
    return (skink_vector){v.x * scale, v.y * scale, v.z * scale};
}

// The first, and `share` of the second.
static inline skink_vector added(skink_vector a, skink_vector b, double share) {
    return (skink_vector){a.x + b.x * share, a.y + b.y * share, a.z + b.z * share};
}

static inline skink_vector between(skink_vector from, skink_vector to, double share) {
    return added(from, added(to, from, -1), share);
}

static inline skink_vector linear_of(skink_vector encoded) {
    return (skink_vector){skink_srgb_to_linear(encoded.x), skink_srgb_to_linear(encoded.y),
                          skink_srgb_to_linear(encoded.z)};
}

#endif
